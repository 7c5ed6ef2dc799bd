"""The encoder reads the source, token by token, into a state."""

import keras
from keras import ops

from s2s.config import ModelConfig
from s2s.network.layers import State, Tensor, recurrent, recurrent_stack, sequence_dropout, token_vectors


class Encoder(keras.Layer):
    def __init__(self, config: ModelConfig, vocabulary_size: int, dropout: float) -> None:
        super().__init__(name="encoder")
        self.vectors = token_vectors(vocabulary_size, config.source.embedding)
        self.dropout = sequence_dropout(dropout)
        width = self.vectors.output_dim
        self.lookahead = None
        if config.lookahead:
            self.lookahead = recurrent(config, width, config.lookahead, go_backwards=True, name="lookahead")
            width += config.lookahead
        self.stack = recurrent_stack(config, width)
        self.built = True

    def inputs(self, source: Tensor, source_mask: Tensor, training: bool = False) -> Tensor:
        """What the first layer reads: ids [batch, time] -> vectors [batch, time, width]."""
        vectors = self.dropout(self.vectors(source), training=training)
        if self.lookahead is None:
            return vectors
        # Beside each token goes a summary of the tokens from there to the end.
        ahead, *_ = self.lookahead(vectors, mask=source_mask)
        ahead = self.dropout(ops.flip(ahead, axis=1), training=training)
        return ops.concatenate([vectors, ahead], axis=-1)

    def call(self, source: Tensor, source_mask: Tensor, training: bool = False) -> tuple[Tensor, State]:
        """Gives the top layer's h at every step [batch, time, units], and the last state.

        Where `source_mask` [batch, time] is false the token is padding, and the state stays put.
        """
        outputs = self.inputs(source, source_mask, training)
        last_state = []
        for layer in self.stack:
            outputs, *state = layer(outputs, mask=source_mask)
            outputs = self.dropout(outputs, training=training)
            last_state.append(state)
        return outputs, last_state
