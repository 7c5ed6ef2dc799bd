"""Two traces side by side."""

import numpy as np
import pandas as pd

from s2s.analysis.forcing import first_difference
from s2s.errors import InputError
from s2s.text.words import tidy
from s2s.trace import Trace


def parting_steps(first: Trace, second: Trace) -> tuple[int, int] | None:
    """The target step of each at which the translations first differ.

    Two models may cut the same text into different tokens, so theirs are compared as text.
    """
    if first.tables is second.tables:
        step = first_difference(first.target_ids, second.target_ids)
        return None if step is None else _clipped(first, step, second, step)
    place = first_difference(_letters(first.text), _letters(second.text))
    if place is None:
        return None
    a, b = (
        sum(len(_letters(t.tables.target.decode(t.target_ids[: n + 1]))) <= place for n in range(len(t.target_ids)))
        for t in (first, second)
    )
    return _clipped(first, a, second, b)


def _letters(text: str) -> str:
    return tidy(text).lower().replace(" ", "")


def _clipped(first: Trace, a: int, second: Trace, b: int) -> tuple[int, int]:
    return min(a, len(first.target_ids) - 1), min(b, len(second.target_ids) - 1)


def distances(first: Trace, second: Trace) -> pd.DataFrame:
    """The Euclidean distance of the top layer's h, in all its units, at each step that both have."""
    if first.tables is not second.tables:
        raise InputError("Two models' states lie in different spaces, and have no distance.")
    top = first.tables.config.state_slice(-1)
    read = [[trace.source[place].spelling for place in trace.reading_order] for trace in (first, second)]
    halves = {
        "encoder": (read, [trace.history("encoder")[1:, top] for trace in (first, second)]),
        "context": ([["context"]] * 2, [trace.context[None, top] for trace in (first, second)]),
        "decoder": (
            [[t.spelling for t in trace.target] for trace in (first, second)],
            [first.decoder_states, second.decoder_states],
        ),
    }
    rows = [
        (half, step, a, b, float(np.linalg.norm(one - other)))
        for half, (tokens, states) in halves.items()
        for step, (a, b, one, other) in enumerate(zip(*tokens, *states, strict=False), 1)
    ]
    return pd.DataFrame(rows, columns=["half", "step", "first", "second", "distance"])
