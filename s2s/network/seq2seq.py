"""An encoder and a decoder, joined by one line: the encoder's last state is the decoder's first."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import keras
import numpy as np
from keras import ops

from s2s.config import ModelConfig
from s2s.network.decoder import Decoder
from s2s.network.encoder import Encoder
from s2s.network.layers import Tensor


class Batch(NamedTuple):
    source: Tensor  # [batch, source time]: ids in reading order
    source_mask: Tensor  # [batch, source time]: false on padding
    decoder_input: Tensor  # [batch, target time]: the start token, then the true target
    real_steps: Tensor  # [tokens]: which of the batch x time steps are not padding


class Seq2Seq(keras.Layer):
    def __init__(self, config: ModelConfig, source_size: int, target_size: int, dropout: float = 0.0) -> None:
        super().__init__(name="seq2seq")
        self.encoder = Encoder(config, source_size, dropout)
        self.decoder = Decoder(config, target_size, dropout)
        self.built = True

    def call(self, batch: Batch, training: bool = False) -> Tensor:
        """Teacher forcing: logits [tokens, vocabulary] for every real target token of the batch."""
        encoder_states, context = self.encoder(batch.source, batch.source_mask, training=training)
        features = self.decoder(batch.decoder_input, context, encoder_states, batch.source_mask, training=training)
        # Padding is dropped here, so it costs no softmax and counts in no loss or accuracy.
        features = ops.reshape(features, (-1, features.shape[-1]))
        return self.decoder.logits(ops.take(features, batch.real_steps, axis=0))

    def named_weights(self) -> dict[str, keras.Variable]:
        """The weights under their names in a model folder, such as `encoder/layer_0/kernel`."""
        return {
            f"{half.name}/{re.sub(r'[a-z_]+_cell/', '', weight.path.removeprefix('decoder/'))}": weight
            for half in (self.encoder, self.decoder)
            for weight in half.trainable_weights
        }

    def assign(self, weights: Mapping[str, np.ndarray]) -> None:
        for name, weight in self.named_weights().items():
            weight.assign(weights[name])
