"""Finding an encoder-decoder in a Keras model, by walking back from its output. Names play no part."""

from dataclasses import dataclass
from typing import Any

import keras
from keras import layers

from s2s.errors import InputError

Symbol = Any  # a KerasTensor

CELLS = {layers.SimpleRNN: "rnn", layers.GRU: "gru", layers.LSTM: "lstm"}
_IDLE_AFTER_TRAINING = (
    layers.Dropout,
    layers.SpatialDropout1D,
    layers.GaussianNoise,
    layers.GaussianDropout,
    layers.Identity,
)


@dataclass(frozen=True)
class Half:
    input: Symbol
    embedding: layers.Embedding | None
    stack: list[layers.RNN]  # from the bottom up
    masked: bool

    @property
    def vocabulary_size(self) -> int:
        return int(self.embedding.input_dim if self.embedding else self.input.shape[-1])


@dataclass(frozen=True)
class Found:
    encoder: Half
    decoder: Half
    output: layers.Dense
    gives_logits: bool


@dataclass(frozen=True)
class _Call:
    """The call of a layer that made a tensor, and which of its outputs that was."""

    layer: keras.Operation
    inputs: list[Symbol]  # without masks
    output: int


def find_parts(model: keras.Model) -> Found:
    inputs, outputs = getattr(model, "inputs", None) or [], getattr(model, "outputs", None) or []
    if len(inputs) != 2 or len(outputs) != 1:
        raise InputError(
            f"This model has {len(inputs)} inputs and {len(outputs)} outputs. Import the functional model that "
            "was trained: it takes the source and the shifted target, and gives the softmax."
        )
    call, has_softmax = _made(outputs[0]), False
    if isinstance(_inner(call.layer), layers.Softmax | layers.Activation):
        activation = getattr(_inner(call.layer), "activation", keras.activations.softmax)
        if activation is not keras.activations.softmax:
            raise _unsupported(call.layer)
        call, has_softmax = _made(call.inputs[0]), True
    dense = _inner(call.layer)
    if type(dense) is not layers.Dense or dense.activation.__name__ not in ("linear", "softmax")[: 2 - has_softmax]:
        raise _unsupported(call.layer)
    decoder, decoder_calls = _half(call.inputs[0])
    if any(len(each.inputs) < 2 for each in decoder_calls):
        raise InputError(
            "Each of the decoder's layers must get an `initial_state` from the encoder, and one gets none."
        )
    handed = [[_made(state) for state in each.inputs[1:]] for each in decoder_calls]
    top = handed[-1][0]
    if type(top.layer) not in CELLS:
        raise _unsupported(top.layer)
    encoder, encoder_calls = _stack_under(top)
    wanted = [[(layer, n + 1) for n in range(1 + isinstance(layer, layers.LSTM))] for layer in encoder.stack]
    if [[(state.layer, state.output) for state in states] for states in handed] != wanted:
        raise InputError(
            f"The encoder has {len(encoder.stack)} recurrent layers and the decoder {len(decoder.stack)}. "
            "Each decoder layer must start from the state of the encoder layer at the same height."
        )
    if encoder.input is decoder.input or any(len(each.inputs) > 1 for each in encoder_calls):
        raise InputError("The encoder must have an input of its own, and no `initial_state`.")
    return Found(encoder, decoder, dense, gives_logits=not has_softmax and dense.activation.__name__ == "linear")


def _half(sequence: Symbol) -> tuple[Half, list[_Call]]:
    call = _made(sequence)
    if type(call.layer) not in CELLS or call.output:
        raise _unsupported(call.layer)
    return _stack_under(call)


def _stack_under(call: _Call) -> tuple[Half, list[_Call]]:
    calls: list[_Call] = []
    while type(call.layer) in CELLS:
        _check_cell(call.layer)
        calls.insert(0, call)
        call = _made(call.inputs[0])
    embedding, masked = None, False
    if type(call.layer) is layers.Embedding:
        embedding, masked, call = call.layer, call.layer.mask_zero, _made(call.inputs[0])
    elif type(call.layer) is layers.Masking:
        masked, call = True, _made(call.inputs[0])
    if not isinstance(call.layer, layers.InputLayer):
        raise _unsupported(call.layer)
    return Half(call.layer.output, embedding, [each.layer for each in calls], masked), calls


def _check_cell(layer: layers.RNN) -> None:
    usual = {"activation": "tanh", "recurrent_activation": "sigmoid", "go_backwards": False, "stateful": False}
    for option, value in usual.items():
        if (given := layer.get_config().get(option, value)) != value:
            raise InputError(f"The layer {layer.name!r} has {option}={given!r}. Only {value!r} is supported.")


def _made(tensor: Symbol) -> _Call:
    layer, node, output = tensor._keras_history
    inputs = [each for each in layer._inbound_nodes[node].input_tensors if each.dtype != "bool"]
    return _made(inputs[0]) if isinstance(layer, _IDLE_AFTER_TRAINING) else _Call(layer, inputs, output)


def _inner(layer: keras.Operation) -> keras.Operation:
    return layer.layer if isinstance(layer, layers.TimeDistributed) else layer


def _unsupported(layer: keras.Operation) -> InputError:
    return InputError(
        f"The layer {layer.name!r} ({type(_inner(layer)).__name__}) is not supported where it stands. s2s imports "
        "one-hot or Embedding inputs, then SimpleRNN, GRU or LSTM layers, then one Dense softmax."
    )
