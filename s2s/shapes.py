"""The weights that a config implies, known without building anything."""

import math

from s2s.config import ModelConfig

GATES = {"rnn": 1, "gru": 3, "lstm": 4}


def weight_shapes(config: ModelConfig, source_size: int, target_size: int) -> dict[str, tuple[int, ...]]:
    shapes: dict[str, tuple[int, ...]] = {}

    def vectors(half: str, size: int, width: int | str) -> int:
        if isinstance(width, str):
            return size
        shapes[f"{half}/embedding/embeddings"] = (size, width)
        return width

    def recurrent(name: str, width: int, units: int) -> int:
        columns = GATES[config.cell] * units
        shapes[f"{name}/kernel"] = (width, columns)
        shapes[f"{name}/recurrent_kernel"] = (units, columns)
        two_biases = config.cell == "gru" and config.reset_after
        shapes[f"{name}/bias"] = (2, columns) if two_biases else (columns,)
        return units

    def stack(half: str, width: int) -> int:
        for number, units in enumerate(config.units):
            width = recurrent(f"{half}/layer_{number}", width, units)
        return width

    def dense(name: str, width: int, units: int) -> int:
        shapes[f"{name}/kernel"], shapes[f"{name}/bias"] = (width, units), (units,)
        return units

    width = vectors("encoder", source_size, config.source.embedding)
    if config.lookahead:
        width += recurrent("encoder/lookahead", width, config.lookahead)
    stack("encoder", width)
    target_width = vectors("decoder", target_size, config.target.embedding)
    width = stack("decoder", target_width)
    if config.attention:
        shapes["decoder/query/kernel"] = (width, width)
        width *= 2
    if config.output_hidden:
        width = dense("decoder/hidden", width, config.output_hidden)
    dense("decoder/output", width, target_width if config.tie_output else target_size)
    if config.tie_output:
        shapes["decoder/bias"] = (target_size,)
    return shapes


def parameter_count(config: ModelConfig, source_size: int, target_size: int) -> int:
    return sum(map(math.prod, weight_shapes(config, source_size, target_size).values()))
