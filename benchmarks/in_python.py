"""The Python interface, and the textbook's decoding loop beside it."""

from collections.abc import Callable, Iterator

import numpy as np

import s2s
from benchmarks.measuring import Data, Row, median_seconds, shown
from s2s.export import export
from s2s.model import Model


def textbook_loop(model: Model) -> Callable[[str], list[int]]:
    """As in Keras's lstm_seq2seq: an encoder model, a decoder model, and one `predict` a token."""
    import keras

    network = model.stepper.network

    class Reader(keras.Model):
        def call(self, ids):
            return network.encoder(ids, keras.ops.ones_like(ids, "bool"))

    class Writer(keras.Model):
        def call(self, inputs):
            token, state, states = inputs
            logits, state, _ = network.decoder.step(token, state, states, keras.ops.ones_like(states[..., 0], "bool"))
            return keras.ops.softmax(logits), state

    reader, writer = Reader(), Writer()

    def translate(text: str) -> list[int]:
        states, state = reader.predict(np.array([model.source(text).ids]), verbose=0)
        ids = [model.stepper.start]
        while ids[-1] != model.stepper.end:
            probabilities, state = writer.predict((np.array(ids[-1:]), state, states), verbose=0)
            ids.append(int(probabilities.argmax()))
        return ids[1:]

    return translate


def rows(data: Data) -> Iterator[Row]:
    model = s2s.load()
    candidates = (text for text in data.sentences if 7 < len(text.split()) < 12)
    twelve = [
        text
        for text, _ in zip((t for t in candidates if len(model.trace(t).target_ids) == 12), range(11), strict=False)
    ]
    loop = textbook_loop(model)
    assert all(loop(text) == model.trace(text).target_ids for text in twelve)  # and warms it up on every shape
    ours = median_seconds(lambda text: model.trace(text).probabilities, twelve)
    theirs = median_seconds(loop, twelve)
    yield Row(
        "Python: `trace` of 12 tokens",
        shown(ours),
        f"{shown(theirs)}, one `predict` a token",
        f"{theirs / ours:.0f}×",
        "40×",
    )
    long = " and ".join(text.rstrip(".?!") for text in data.sentences[:18])
    trace = model.trace(twelve[0])
    for what, work in {
        "`trace`, beam of 5": lambda text: model.trace(text, beam=5),
        f"`trace` of {len(model.source(long).ids)} source tokens": lambda text: model.trace(long),
        "`score` of 20 candidates": lambda text: model.score(text, [trace.text] * 20),
        "`neighbors`": lambda text: model.neighbors(text.split()[1]),
        "`show`": lambda text: s2s.show(trace),
        "export as CSV": lambda text: export([trace], "csv"),
    }.items():
        yield Row(f"Python: {what}", shown(median_seconds(work, twelve[:6])))
