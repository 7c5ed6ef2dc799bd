"""Examples of about the same length, padded into batches for `fit`."""

from collections.abc import Iterator, Sequence

import numpy as np
import tensorflow as tf

from s2s.network.seq2seq import Batch
from s2s.text.padding import pad
from s2s.training.corpus import Example

type LabelledBatch = tuple[Batch, np.ndarray]

# Sizes are left open, so that one compiled step serves every batch.
_IDS, _FLAT = tf.TensorSpec((None, None), "int32"), tf.TensorSpec((None,), "int32")
BATCH_SIGNATURE = Batch(_IDS, tf.TensorSpec((None, None), "bool"), _IDS, _FLAT), _FLAT


def bucket(examples: Sequence[Example], tokens: int, rng: np.random.Generator) -> list[list[Example]]:
    """Groups of about `tokens` target tokens each, in random order, that need little padding."""
    source = np.array([len(example.source) for example in examples])
    target = np.array([len(example.target) - 1 for example in examples])
    order = rng.permutation(len(examples))
    snake = np.where(target % 2, source, -source)
    order = order[np.lexsort((snake[order], target[order]))]
    filled = np.cumsum(np.maximum(target, source)[order]) // tokens
    groups = np.split(order, np.flatnonzero(np.diff(filled)) + 1)
    return [[examples[i] for i in groups[n]] for n in rng.permutation(len(groups))]


def make_batch(examples: Sequence[Example]) -> LabelledBatch:
    """The network's input, and the token that should follow at each real step."""
    source, source_mask = pad([example.source for example in examples])
    target, target_mask = pad([example.target for example in examples])
    real = target_mask[:, 1:]
    batch = Batch(source, source_mask, target[:, :-1], np.flatnonzero(real).astype("int32"))
    return batch, target[:, 1:][real]


def as_dataset(batches: Iterator[LabelledBatch]) -> tf.data.Dataset:
    """Of endless batches. `from_generator` would retune malloc, and slow all else that the process does."""
    specs = tf.nest.flatten(BATCH_SIGNATURE)

    def take(_: tf.Tensor) -> LabelledBatch:
        parts = tf.numpy_function(lambda: tf.nest.flatten(next(batches)), [], [spec.dtype for spec in specs])
        shaped = [tf.ensure_shape(part, spec.shape) for part, spec in zip(parts, specs, strict=True)]
        batch, labels = tf.nest.pack_sequence_as(BATCH_SIGNATURE, shaped)
        return batch, labels

    return tf.data.Dataset.counter().map(tf.autograph.experimental.do_not_convert(take))
