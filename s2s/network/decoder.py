"""The decoder starts from the encoder's state. Each step reads one token and predicts the next."""

import keras
from keras import ops

from s2s.config import ModelConfig
from s2s.network.attention import Attention, Look
from s2s.network.layers import State, Tensor, dense, recurrent_stack, sequence_dropout, step_stack, token_vectors


class Decoder(keras.Layer):
    def __init__(self, config: ModelConfig, vocabulary_size: int, dropout: float) -> None:
        super().__init__(name="decoder")
        self.vectors = token_vectors(vocabulary_size, config.target.embedding)
        self.dropout = sequence_dropout(dropout)
        self.stack = recurrent_stack(config, self.vectors.output_dim)
        width = config.units[-1]
        self.attention = None
        if config.attention:
            self.attention = Attention(width)
            width *= 2
        self.hidden = None
        if config.output_hidden:
            self.hidden = dense(width, config.output_hidden, activation="relu", name="hidden")
            width = config.output_hidden
        self.tied = config.tie_output
        self.columns: Tensor | None = None  # the embeddings, transposed ahead by a caller who needs speed
        if self.tied:
            self.output_layer = dense(width, self.vectors.output_dim, name="output")
            self.bias = self.add_weight((vocabulary_size,), "zeros", name="bias")
        else:
            self.output_layer = dense(width, vocabulary_size, name="output")
        self.built = True

    def call(
        self,
        tokens: Tensor,
        initial_state: State,
        encoder_states: Tensor,
        source_mask: Tensor,
        training: bool = False,
    ) -> Tensor:
        """All steps at once, for training: ids [batch, time] -> features [batch, time, width].

        No target mask is needed: padding comes last, and no step sees a later token.
        """
        outputs = self.dropout(self.vectors(tokens), training=training)
        for layer, state in zip(self.stack, initial_state, strict=True):
            outputs, *_ = layer(outputs, initial_state=state)
            outputs = self.dropout(outputs, training=training)
        return self.attend(outputs, encoder_states, source_mask)[0]

    def step(
        self, token: Tensor, state: State, encoder_states: Tensor, source_mask: Tensor
    ) -> tuple[Tensor, State, Look | None]:
        """One step, for decoding: ids [batch] -> logits [batch, vocabulary] and the next state."""
        next_state = step_stack(self.stack, self.vectors(token), state)
        top_h = next_state[-1][0]
        features, look = self.attend(top_h[:, None], encoder_states, source_mask)
        return self.logits(features[:, 0]), next_state, look

    def attend(self, outputs: Tensor, encoder_states: Tensor, source_mask: Tensor) -> tuple[Tensor, Look | None]:
        """Puts attention's read-out, if there is one, beside the top layer's outputs."""
        if self.attention is None:
            return outputs, None
        look = self.attention(outputs, encoder_states, source_mask)
        return ops.concatenate([outputs, look.readout], axis=-1), look

    def logits(self, features: Tensor) -> Tensor:
        """A score for every target token: [tokens, width] -> [tokens, vocabulary]."""
        if self.hidden is not None:
            features = self.hidden(features)
        outputs = self.output_layer(features)
        if not self.tied:
            return outputs
        # A tied model writes a point in the embedding space, and scores each token against it.
        columns = self.columns
        if columns is None:
            columns = ops.transpose(ops.cast(self.vectors.embeddings, outputs.dtype))
        return ops.add(ops.matmul(outputs, columns), ops.cast(self.bias, outputs.dtype))
