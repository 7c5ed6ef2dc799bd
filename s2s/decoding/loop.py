"""The decoding loop: step, choose a token, feed it back in, until the end token comes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from s2s.decoding.choosers import Chooser
from s2s.decoding.stepper import Reading, Step, Stepper


class Written(NamedTuple):
    rows: np.ndarray  # the sentences of the batch that were still being written
    tokens: np.ndarray  # what each of them wrote
    step: Step


def decode(stepper: Stepper, reading: Reading, choose: Chooser, limits: np.ndarray) -> Iterator[Written]:
    """Yields every step. `limits` [batch] is the most tokens that each sentence may get."""
    rows = np.arange(len(limits))
    tokens = np.full(len(limits), stepper.start)
    state = reading.context
    for time in range(limits.max()):
        step = stepper.step(tokens, state, reading, rows)
        tokens = choose(time, rows, step.logits)
        yield Written(rows, tokens, step)
        goes_on = (tokens != stepper.end) & (time + 1 < limits[rows])
        if not goes_on.any():
            return
        rows, tokens, state = rows[goes_on], tokens[goes_on], step.state[goes_on]


def written_ids(steps: Iterator[Written], batch: int) -> list[list[int]]:
    """Each sentence's tokens, with all else forgotten."""
    ids: list[list[int]] = [[] for _ in range(batch)]
    for rows, tokens, _ in steps:
        for row, token in zip(rows.tolist(), tokens.tolist(), strict=True):
            ids[row].append(token)
    return ids
