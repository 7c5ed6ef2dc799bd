"""The network's two moves, read and step, each compiled once for all lengths and batch sizes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import keras
import numpy as np
import tensorflow as tf

from s2s.decoding.compiling import compile_once
from s2s.network.layers import State, Tensor, step_stack
from s2s.network.seq2seq import Seq2Seq
from s2s.tables import Tables
from s2s.text.padding import pad


class Reading(NamedTuple):
    """What the encoder made of a batch of sources. Time runs in reading order."""

    inputs: np.ndarray  # [batch, time, width]: what its first layer read
    memory: np.ndarray  # [batch, time, context size]: its whole state after each token
    states: Tensor  # [batch, time, units]: the top layer's h, which attention looks at in every step
    mask: np.ndarray  # [batch, time]: false on padding
    context: np.ndarray  # [batch, context size]: its last state


class Step(NamedTuple):
    logits: np.ndarray  # [batch, vocabulary]
    state: np.ndarray  # [batch, context size]
    attention: tuple[np.ndarray, ...]  # scores, weights and read-out; empty without attention


class Stepper:
    """NumPy in and out. Between steps a state travels as one vector: h then c, by layer."""

    def __init__(self, tables: Tables) -> None:
        self.config = config = tables.config
        start, end = tables.target.special.start, tables.target.special.end
        assert start is not None and end is not None
        self.start, self.end = start, end
        with keras.StatelessScope():  # Keras fills the weights at its end; random ones would take long, for nothing
            self.network = Seq2Seq(config, len(tables.source), len(tables.target))
            for weight in self.network.trainable_weights:
                weight._initializer = keras.initializers.Zeros()
        if config.tie_output:  # transposing the embeddings at every step would slow each by milliseconds
            self.network.decoder.columns = tf.Variable(tf.zeros((config.target.embedding, len(tables.target))))
        self.assign(tables.weights)
        mask, numbers = tf.TensorSpec((None, None), "bool"), tf.TensorSpec((None,), "int32")
        self._read = compile_once(self._read_graph, tf.TensorSpec((None, None), "int32"), mask)
        self._step = compile_once(
            self._step_graph,
            numbers,
            tf.TensorSpec((None, sum(config.state_sizes)), "float32"),
            tf.TensorSpec((None, None, config.units[-1]), "float32"),
            mask,
            numbers,
            in_line=True,
        )

    def assign(self, weights: Mapping[str, np.ndarray]) -> None:
        self.network.assign(weights)
        if (columns := self.network.decoder.columns) is not None:
            columns.assign(weights["decoder/embedding/embeddings"].T)

    def read(self, sources: Sequence[Sequence[int]]) -> Reading:
        ids, mask = pad(sources)
        inputs, memory = self._read(ids, mask)
        states = tf.constant(memory[..., self.config.state_slice(-1)])
        return Reading(inputs, memory, states, mask, memory[:, -1])

    def step(self, tokens: np.ndarray, state: np.ndarray, reading: Reading, rows: np.ndarray) -> Step:
        """One decoder step. `rows` says which source of the reading each token belongs to."""
        logits, state, *attention = self._step(
            tokens.astype("int32"), state, reading.states, reading.mask, rows.astype("int32")
        )
        return Step(logits, state, tuple(attention))

    def _read_graph(self, ids: Tensor, mask: Tensor) -> list[Tensor]:
        # A Keras layer reports only its last c, so step its cell and keep every state.
        def read_token(state: Tensor, token: tuple[Tensor, Tensor]) -> Tensor:
            vector, real = token
            stepped = step_stack(self.network.encoder.stack, vector, self._unpack(state))
            return tf.where(real[:, None], _pack(stepped), state)

        inputs = self.network.encoder.inputs(ids, mask)
        blank = tf.zeros((tf.shape(ids)[0], sum(self.config.state_sizes)))
        memory = tf.scan(read_token, (tf.transpose(inputs, (1, 0, 2)), tf.transpose(mask)), blank)
        return [inputs, tf.transpose(memory, (1, 0, 2))]

    def _step_graph(self, tokens: Tensor, state: Tensor, states: Tensor, mask: Tensor, rows: Tensor) -> list[Tensor]:
        states, mask = tf.gather(states, rows), tf.gather(mask, rows)
        logits, stepped, look = self.network.decoder.step(tokens, self._unpack(state), states, mask)
        return [logits, _pack(stepped), *(part[:, 0] for part in look or ())]

    def _unpack(self, vector: Tensor) -> State:
        parts = tf.split(vector, self.config.state_sizes, axis=1)
        per_layer = len(parts) // len(self.config.units)
        return [parts[start : start + per_layer] for start in range(0, len(parts), per_layer)]


def _pack(state: State) -> Tensor:
    return tf.concat([part for layer in state for part in layer], axis=1)
