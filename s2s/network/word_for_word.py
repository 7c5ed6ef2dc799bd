"""The baseline that came before the encoder-decoder: one RNN writes a word for each word it reads."""

import keras
from keras import ops

from s2s.config import ModelConfig
from s2s.network.encoder import Encoder
from s2s.network.layers import Tensor, dense
from s2s.network.seq2seq import Batch


class WordForWord(keras.Layer):
    """It may stop early, by writing the end token. It cannot wait for a later word, nor write more."""

    def __init__(self, config: ModelConfig, source_size: int, target_size: int, dropout: float = 0.0) -> None:
        super().__init__(name="word_for_word")
        self.reader = Encoder(config, source_size, dropout)
        self.output_layer = dense(config.units[-1], target_size, name="output")
        self.built = True

    def write(self, source: Tensor, source_mask: Tensor, training: bool = False) -> Tensor:
        """Logits [batch, source time, vocabulary], all zeros where there is nothing to read."""
        states, _ = self.reader(source, source_mask, training=training)
        return self.output_layer(states) * ops.cast(source_mask, states.dtype)[..., None]

    def call(self, batch: Batch, training: bool = False) -> Tensor:
        """As `Seq2Seq.call`. Target tokens past the source's end get zeros, which teach it nothing."""
        logits = self.write(batch.source, batch.source_mask, training)
        steps = ops.shape(batch.decoder_input)[1]
        logits = ops.pad(logits, [[0, 0], [0, steps], [0, 0]])[:, :steps]
        return ops.take(ops.reshape(logits, (-1, self.output_layer.units)), batch.real_steps, axis=0)
