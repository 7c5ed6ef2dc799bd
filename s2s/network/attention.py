"""Attention lets each decoder step look back at every encoder step (Luong et al., 2015)."""

from typing import NamedTuple

import keras
from keras import ops

from s2s.network.layers import Tensor, dense


class Look(NamedTuple):
    scores: Tensor  # [batch, target time, source time]
    weights: Tensor  # the softmax of the scores
    readout: Tensor  # [batch, target time, units]: the encoder's states, weighted and summed


class Attention(keras.Layer):
    def __init__(self, units: int) -> None:
        super().__init__(name="attention")
        self.query = dense(units, units, use_bias=False, name="query")
        self.scale = units**-0.5
        self.built = True

    def call(self, decoder_states: Tensor, encoder_states: Tensor, source_mask: Tensor) -> Look:
        queries = self.query(decoder_states) * self.scale
        scores = ops.matmul(queries, ops.swapaxes(encoder_states, 1, 2))  # each query · each state
        weights = ops.softmax(ops.where(source_mask[:, None, :], scores, -1e4))  # 0 on padding
        return Look(scores, weights, ops.matmul(weights, encoder_states))
