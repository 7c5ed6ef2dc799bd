"""The parts that the encoder and the decoder are both made of."""

from typing import Any, Literal

import keras
from keras import ops

from s2s.config import ModelConfig

Tensor = Any  # keras.ops takes and gives the backend's own tensors
type State = list[list[Tensor]]  # for each layer [h], or [h, c] in an LSTM; each [batch, units]


def token_vectors(vocabulary_size: int, width: int | Literal["one-hot"]) -> keras.Layer:
    """A layer that turns token ids [batch, time] into vectors [batch, time, output_dim]."""
    if width == "one-hot":
        return OneHot(vocabulary_size)
    # Starting near zero leaves little noise in the cosines of rare words.
    small = keras.initializers.RandomNormal(stddev=0.02)
    layer = keras.layers.Embedding(vocabulary_size, width, small, name="embedding")
    layer.build()
    return layer


class OneHot(keras.Layer):
    """A 1 at the token's id and 0 elsewhere. The id -1 gives all zeros."""

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__(name="one_hot")
        self.output_dim = vocabulary_size

    def call(self, ids: Tensor) -> Tensor:
        return ops.one_hot(ids, self.output_dim, dtype=self.compute_dtype)


def recurrent(config: ModelConfig, width: int, units: int, **options: Any) -> keras.layers.RNN:
    """A layer that reads vectors of `width`, and gives its h at every step, then its last state."""
    if config.cell == "gru":
        options["reset_after"] = config.reset_after
    kind = {"rnn": keras.layers.SimpleRNN, "gru": keras.layers.GRU, "lstm": keras.layers.LSTM}
    layer = kind[config.cell](units, return_sequences=True, return_state=True, **options)
    layer.supports_masking = True  # it does; without this Keras warns of every mask we pass
    layer.build((None, None, width))
    return layer


def recurrent_stack(config: ModelConfig, width: int) -> list[keras.layers.RNN]:
    """The first layer reads vectors of `width`; each other reads the h of the layer below."""
    widths = [width, *config.units]
    return [recurrent(config, widths[n], units, name=f"layer_{n}") for n, units in enumerate(config.units)]


def step_stack(stack: list[keras.layers.RNN], vector: Tensor, state: State) -> State:
    """One time step: a token's vector [batch, width] goes up through the layers' cells."""
    next_state = []
    for layer, layer_state in zip(stack, state, strict=True):
        vector, layer_state = layer.cell(vector, layer_state)
        next_state.append(layer_state)
    return next_state


def dense(width: int, units: int, **options: Any) -> keras.layers.Dense:
    layer = keras.layers.Dense(units, **options)
    layer.build((None, width))
    return layer


def sequence_dropout(rate: float) -> keras.Layer:
    """Drops the same features at every step of a sentence. It acts only in training."""
    return keras.layers.Dropout(rate, noise_shape=(None, 1, None))
