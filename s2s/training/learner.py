"""The network with its loss, ready for Keras's `fit`."""

import keras
import tensorflow as tf

from s2s.backend import has_fast_bfloat16
from s2s.network.layers import Tensor
from s2s.network.seq2seq import Batch, Seq2Seq
from s2s.training.batches import BATCH_SIGNATURE, LabelledBatch
from s2s.training.corpus import Corpus
from s2s.training.loss import cross_entropy, twice
from s2s.training.optimizer import Optimizer


class Learner(keras.Model):
    """Each step reports its own loss, accuracy and size, so that callers can weigh by tokens."""

    def __init__(self, corpus: Corpus, network: type[keras.Layer] = Seq2Seq) -> None:
        super().__init__()
        model, training = corpus.recipe.model, corpus.recipe.training
        keras.utils.set_random_seed(training.seed)
        policy = keras.config.dtype_policy()
        try:
            if min(model.units) >= 128 and has_fast_bfloat16():
                keras.config.set_dtype_policy("mixed_bfloat16")
            self.network = network(model, len(corpus.source), len(corpus.target), training.dropout)
        finally:
            keras.config.set_dtype_policy(policy)
        if corpus.start:
            self.network.assign(corpus.start.weights)
        self.consistency = training.consistency
        self.built = True
        # The steps compile themselves, once. Left to Keras they would, for several batch shapes.
        optimizer = Optimizer(training, self.network.compute_dtype)
        self.compile(optimizer, run_eagerly=True, jit_compile=False)
        optimizer.build(self.network.trainable_weights)
        self._train = tf.function(self._learn, input_signature=BATCH_SIGNATURE, autograph=False)
        self._test = tf.function(self._check, input_signature=BATCH_SIGNATURE, autograph=False)

    def train_step(self, data: LabelledBatch) -> dict[str, Tensor]:
        return dict(self._train(*data))

    def test_step(self, data: LabelledBatch) -> dict[str, Tensor]:
        return dict(self._test(*data))

    def _learn(self, batch: Batch, labels: Tensor) -> dict[str, Tensor]:
        if self.consistency:
            batch, labels = twice(batch, labels)
        with tf.GradientTape() as tape:
            logits = self.network(batch, training=True)
            loss = cross_entropy(logits, labels, self.consistency) / tf.cast(tf.size(labels), "float32")
        weights = self.network.trainable_weights
        self.optimizer.apply(tape.gradient(loss, weights), weights)
        return _report(loss, logits, labels)

    def _check(self, batch: Batch, labels: Tensor) -> dict[str, Tensor]:
        logits = tf.cast(self.network(batch), "float32")
        loss = cross_entropy(logits, labels) / tf.cast(tf.size(labels), "float32")
        return _report(loss, logits, labels)


def _report(loss: Tensor, logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    right = tf.cast(tf.argmax(logits, axis=1, output_type="int32") == labels, "float32")
    return {"loss": loss, "accuracy": tf.reduce_mean(right), "tokens": tf.size(labels)}
