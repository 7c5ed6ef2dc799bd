"""An encoder-decoder in plain NumPy, from the papers' formulas. It shares no code with s2s."""

import numpy as np


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    powers = np.exp(x - x.max())
    return powers / powers.sum()


def cell(config, weights, name, x, h, c):
    kernel, recurrent, bias = (
        weights[f"{name}/{part}"].astype(float) for part in ("kernel", "recurrent_kernel", "bias")
    )
    if config.cell == "rnn":
        return np.tanh(x @ kernel + h @ recurrent + bias), c
    if config.cell == "lstm":
        i, f, g, o = np.split(x @ kernel + h @ recurrent + bias, 4)
        c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        return sigmoid(o) * np.tanh(c), c
    input_bias, state_bias = bias if config.reset_after else (bias, 0 * bias)
    (xz, xr, xn), (hz, hr, hn) = np.split(x @ kernel + input_bias, 3), np.split(h @ recurrent + state_bias, 3)
    z, r = sigmoid(xz + hz), sigmoid(xr + hr)
    new = np.tanh(xn + (r * hn if config.reset_after else (r * h) @ np.split(recurrent, 3, axis=1)[2]))
    return z * h + (1 - z) * new, c


def probabilities(tables, source_ids, fed_ids):
    """[step, vocabulary], for source ids in typed order and the ids that the decoder is fed."""
    config, weights = tables.config, tables.weights

    def vector(half, id, size):
        table = weights.get(f"{half}/embedding/embeddings")
        return np.eye(size)[id] if table is None else table[id]

    def climb(half, x, states):
        for n in range(len(states)):
            states[n] = cell(config, weights, f"{half}/layer_{n}", x, *states[n])
            x = states[n][0]
        return x

    inputs = [vector("encoder", id, len(tables.source)) for id in source_ids[:: -1 if config.reverse_source else 1]]
    if config.lookahead:
        h = c = np.zeros(config.lookahead)
        for n in reversed(range(len(inputs))):
            h, c = cell(config, weights, "encoder/lookahead", inputs[n], h, c)
            inputs[n] = np.concatenate([inputs[n], h])
    states = [(np.zeros(units), np.zeros(units)) for units in config.units]
    read = np.array([climb("encoder", x, states) for x in inputs])
    rows = []
    for id in fed_ids:
        y = climb("decoder", vector("decoder", id, len(tables.target)), states)
        if config.attention:
            y = np.concatenate([y, softmax(read @ (y @ weights["decoder/query/kernel"]) / np.sqrt(len(y))) @ read])
        if config.output_hidden:
            y = np.maximum(0, y @ weights["decoder/hidden/kernel"] + weights["decoder/hidden/bias"])
        y = y @ weights["decoder/output/kernel"] + weights["decoder/output/bias"]
        if config.tie_output:
            y = weights["decoder/embedding/embeddings"] @ y + weights["decoder/bias"]
        rows.append(softmax(y))
    return np.array(rows)
