"""The way from text to softmax, stage by stage, with this trace's real shapes and values.

Run in order, the stages' lines of Keras rebuild the network. Each layer has its weights' name.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from s2s.trace import Half, Trace

IMPORTS = "import numpy as np\nfrom keras import layers, ops"

_CELLS = {"rnn": "SimpleRNN", "gru": "GRU", "lstm": "LSTM"}


class Stage(NamedTuple):
    half: Half
    stage: str
    axes: str
    variable: str  # the name that `code` gives its result
    shape: tuple[int, ...]
    parameters: int
    code: str
    values: np.ndarray | None  # without the batch axis; None where a trace does not keep them


def pipeline(trace: Trace) -> pd.DataFrame:
    return pd.DataFrame([*_Stages(trace).encoder(), *_Stages(trace).decoder()])


class _Stages:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.tables, self.config = trace, trace.tables, trace.tables.config
        self.half: Half = "encoder"

    def stage(self, name: str, axes: str, code: str, values: np.ndarray | tuple[int, ...], weights: str = "") -> Stage:
        """Given a shape in place of values, there are none to show."""
        own = [w.size for key, w in self.tables.weights.items() if weights and key.startswith(f"{self.half}/{weights}")]
        variable = code.splitlines()[-1].split(" =")[0].split(",")[0]
        shape, kept = (values, None) if isinstance(values, tuple) else (values.shape, values)
        return Stage(self.half, name, f"batch, {axes}", variable, (1, *shape), sum(own), code, kept)

    def encoder(self) -> Iterator[Stage]:
        trace, config = self.trace, self.config
        ids = np.array([token.id for token in trace.source])
        yield self.stage("Token ids", "time", f"ids = np.array([{ids.tolist()}])", ids)
        ids = ids[list(trace.reading_order)]
        if config.reverse_source:
            real = sum(not token.special for token in trace.source)
            code = "ids = np.flip(ids, 1)" if real == len(ids) else f"ids = ids[:, {list(trace.reading_order)}]"
            yield self.stage("Reversed", "time", code, ids)
        yield self.vectors("x", "ids", ids)
        if config.lookahead:
            code = f"ahead, *_ = {self.cell(config.lookahead, 'lookahead', 'go_backwards=True, ')}(x)\n"
            code += "x = ops.concatenate([x, ops.flip(ahead, 1)], -1)"
            inputs = trace.layer_inputs("encoder", 0)
            yield self.stage("A backward skim, beside each token", "time, features", code, inputs, "lookahead/")
        for n, units in enumerate(config.units):
            yield self.layer(n, f"x, *state_{n + 1} = {self.cell(units, f'layer_{n}')}(x)")
        states = " + ".join(f"state_{n + 1}" for n in range(len(config.units)))
        parts = "h and c" if config.cell == "lstm" else "h"
        handed = trace.history("encoder")[-1]
        yield self.stage(
            f"return_state: the last {parts}", "features", f"context = ops.concatenate({states}, -1)", handed
        )

    def decoder(self) -> Iterator[Stage]:
        self.half = "decoder"
        trace, config = self.trace, self.config
        ids = np.array([token.id for token in trace.decoder_input])
        yield self.stage("Input: start, then what it wrote", "time", f"fed = np.array([{ids.tolist()}])", ids)
        yield self.vectors("y", "fed", ids)
        for n, units in enumerate(config.units):
            yield self.layer(n, f"y, *_ = {self.cell(units, f'layer_{n}')}(y, initial_state=state_{n + 1})")
        if trace.attention:
            units = config.units[-1]
            code = f'query = layers.Dense({units}, use_bias=False, name="decoder_query")(y) / {units}**0.5\n'
            code += "y = ops.concatenate([y, layers.Attention()([query, x])], -1)"
            both = np.hstack([trace.decoder_states, trace.attention.readouts])
            yield self.stage("Attention's read-out, beside h", "time, features", code, both, "query/")
        if config.output_hidden:
            code = f'y = layers.Dense({config.output_hidden}, "relu", name="decoder_hidden")(y)'
            yield self.stage("A dense layer", "time, features", code, (len(ids), config.output_hidden), "hidden/")
        size = len(self.tables.target)
        if config.tie_output:
            code = f'y = layers.Dense({config.target.embedding}, name="decoder_output")(y)'
            shape = (len(ids), int(config.target.embedding))
            yield self.stage("A point among the embeddings", "time, features", code, shape, "output/")
            code = f'bias = np.zeros({size}, "float32")  # trained like any weight\n'
            code += "logits = y @ ops.transpose(y_table.embeddings) + bias"
            yield self.stage("Logits", "time, vocabulary", code, trace.logits, "bias")
        else:
            code = f'logits = layers.Dense({size}, name="decoder_output")(y)'
            yield self.stage("Logits", "time, vocabulary", code, trace.logits, "output/")
        yield self.stage("Softmax", "time, vocabulary", "probabilities = ops.softmax(logits)", trace.probabilities)

    def vectors(self, name: str, source: str, ids: np.ndarray) -> Stage:
        side = self.tables.source if self.half == "encoder" else self.tables.target
        values = self.tables.vectors("source" if self.half == "encoder" else "target", ids.tolist())
        if side.side.embedding == "one-hot":
            return self.stage("One-hot", "time, features", f"{name} = ops.one_hot({source}, {len(side)})", values)
        code = f'{name}_table = layers.Embedding({len(side)}, {side.side.embedding}, name="{self.half}_embedding")\n'
        return self.stage(
            "Embedding", "time, features", code + f"{name} = {name}_table({source})", values, "embedding/"
        )

    def layer(self, n: int, code: str) -> Stage:
        values = self.trace.history(self.half)[1:, self.config.state_slice(n)]
        name = f"{_CELLS[self.config.cell]}{f' {n + 1}' * (len(self.config.units) > 1)}, return_sequences: every h"
        return self.stage(name, "time, features", code, values, f"layer_{n}/")

    def cell(self, units: int, name: str, options: str = "") -> str:
        options += "reset_after=False, " * (self.config.cell == "gru" and not self.config.reset_after)
        options += f'return_sequences=True, return_state=True, name="{self.half}_{name}"'
        return f"layers.{_CELLS[self.config.cell]}({units}, {options})"
