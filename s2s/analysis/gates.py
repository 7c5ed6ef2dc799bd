"""A cell's gates. Keras does not expose them, so they are recomputed here, from the weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from s2s.errors import InputError
from s2s.trace import Half, Trace


@dataclass(frozen=True, eq=False)
class Gate:
    """activation(x @ kernel + memory @ recurrent_kernel + bias). Values are [steps, units]."""

    activation: str
    kernel: np.ndarray
    recurrent_kernel: np.ndarray
    bias: np.ndarray
    memory: np.ndarray  # what the recurrent kernel multiplies
    total: np.ndarray  # what goes into the activation
    value: np.ndarray


@dataclass(frozen=True, eq=False)
class CellRun:
    """One layer's cell over one half of a trace, in the order the steps ran."""

    x: np.ndarray
    gates: dict[str, Gate]
    states: dict[str, np.ndarray]  # h_before and h; in an LSTM also c_before and c

    @property
    def signals(self) -> dict[str, np.ndarray]:
        return {name: gate.value for name, gate in self.gates.items()} | self.states


def _sigmoid(total: np.ndarray) -> np.ndarray:
    return np.asarray((1 + np.tanh(total / 2)) / 2)


_ACTIVATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {"σ": _sigmoid, "tanh": np.tanh}


def run_cell(trace: Trace, half: Half, layer: int) -> CellRun:
    """Only the states before each step come from the trace. `h` and `c` are made from the gates."""
    config = trace.tables.config
    if half not in ("encoder", "decoder") or layer not in range(len(config.units)):
        raise InputError(f"Choose the encoder or the decoder, and a layer from 0 to {len(config.units) - 1}.")
    x, before = trace.layer_inputs(half, layer).astype("float64"), trace.history(half)[:-1].astype("float64")
    h = before[:, config.state_slice(layer)]
    kernel, recurrent, biases = (
        trace.tables.weights[f"{half}/layer_{layer}/{name}"] for name in ("kernel", "recurrent_kernel", "bias")
    )
    biases, units = np.atleast_2d(biases), h.shape[1]  # a GRU that resets after has two rows

    def gate(number: int, activation: str, memory: np.ndarray = h, scale: np.ndarray | float = 1.0) -> Gate:
        own = slice(number * units, (number + 1) * units)
        remembered = memory.astype("float32") @ recurrent[:, own] + biases[1:, own].sum(axis=0)
        total = x.astype("float32") @ kernel[:, own] + biases[0, own] + scale * remembered
        parts = kernel[:, own], recurrent[:, own], biases[:, own].sum(axis=0), memory
        return Gate(activation, *parts, total, _ACTIVATIONS[activation](total))

    if config.cell == "rnn":
        new = gate(0, "tanh")
        return CellRun(x, {"candidate": new}, {"h_before": h, "h": new.value})
    if config.cell == "gru":
        update, reset = gate(0, "σ"), gate(1, "σ")
        new = gate(2, "tanh", scale=reset.value) if config.reset_after else gate(2, "tanh", reset.value * h)
        after = update.value * h + (1 - update.value) * new.value
        return CellRun(x, {"reset": reset, "update": update, "candidate": new}, {"h_before": h, "h": after})
    admit, forget, new, output = gate(0, "σ"), gate(1, "σ"), gate(2, "tanh"), gate(3, "σ")
    c_before = before[:, config.state_slice(layer, "c")]
    c = forget.value * c_before + admit.value * new.value
    states = {"c_before": c_before, "c": c, "h_before": h, "h": output.value * np.tanh(c)}
    return CellRun(x, {"forget": forget, "input": admit, "candidate": new, "output": output}, states)


def gates(trace: Trace, half: Half = "decoder", layer: int = 0) -> pd.DataFrame:
    """One row for each step and unit, and one column for each gate and state."""
    signals = run_cell(trace, half, layer).signals
    index = pd.MultiIndex.from_product(list(map(range, signals["h"].shape)), names=["step", "unit"])
    return pd.DataFrame({name: values.ravel() for name, values in signals.items()}, index)
