"""Beam search: follow the few likeliest beginnings at once, since the best word may lead nowhere."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from s2s.decoding.stepper import Reading, Stepper
from s2s.trace import Branch, log_softmax, top_indices

_CACHED_ROWS = 48  # so many softmaxes fit in the processor's cache, which makes them far faster


class Level(NamedTuple):
    """The candidates of one step, for all sentences of a batch."""

    rows: np.ndarray  # [candidates]: the sentence that each belongs to
    ids: np.ndarray  # [candidates, time]: its tokens so far
    scores: np.ndarray  # [candidates]: its log probability
    kept: np.ndarray  # [candidates]: whether it found room in the beam
    ended: np.ndarray  # [candidates]: whether its last token is the end token


def search(
    stepper: Stepper, reading: Reading, width: int, limits: np.ndarray, prefix: Sequence[int] = ()
) -> Iterator[Level]:
    """A hypothesis that ends keeps its place, so the beam narrows until all `width` have ended."""
    rows = np.arange(len(limits))
    ids = np.full((len(limits), 1), stepper.start)
    scores, state = np.zeros(len(limits)), reading.context
    room = np.full(len(limits), width)
    for time in range(limits.max()):
        step = stepper.step(ids[:, -1], state, reading, rows)

        # Extend every hypothesis by its likeliest tokens.
        if time < len(prefix):
            tokens = np.full((len(rows), 1), prefix[time])
            gains = log_softmax(step.logits)[:, [prefix[time]]]
        else:
            found = [_likeliest(step.logits[n : n + _CACHED_ROWS], width) for n in range(0, len(rows), _CACHED_ROWS)]
            tokens, gains = map(np.vstack, zip(*found, strict=True))
        parents = np.repeat(np.arange(len(rows)), tokens.shape[1])
        totals = scores[parents] + gains.ravel()

        # Rank each sentence's candidates, and keep as many as it has room for.
        order = np.lexsort((-totals, rows[parents]))
        parents, tokens, scores = parents[order], tokens.ravel()[order], totals[order]
        rows, ids = rows[parents], np.column_stack([ids[parents], tokens])
        rank = np.arange(len(rows)) - np.searchsorted(rows, rows)
        kept, ended = rank < room[rows], tokens == stepper.end
        yield Level(rows, ids[:, 1:], scores, kept, ended)

        room -= np.bincount(rows[kept & ended], minlength=len(room))
        goes_on = kept & ~ended & (time + 1 < limits[rows])
        if not goes_on.any():
            return
        rows, ids, scores = rows[goes_on], ids[goes_on], scores[goes_on]
        state = step.state[parents[goes_on]]


def _likeliest(logits: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's best tokens, and their log probabilities."""
    tokens = top_indices(logits, count)
    return tokens, np.take_along_axis(log_softmax(logits), tokens, axis=1)


def winners(levels: Iterable[Level], limits: np.ndarray, length_penalty: float) -> list[list[int]]:
    """Each sentence's best hypothesis. One cut off at the limit wins only if none has ended."""
    found: list[list[tuple[bool, float, list[int]]]] = [[] for _ in limits]
    for length, level in enumerate(levels, 1):
        for n in np.flatnonzero(level.kept & (level.ended | (limits[level.rows] == length))):
            merit = level.scores[n] / length**length_penalty
            found[level.rows[n]].append((level.ended[n], merit, level.ids[n].tolist()))
    return [max(hypotheses)[2] for hypotheses in found]


def search_tree(levels: Iterable[Level]) -> tuple[Branch, ...]:
    """One sentence's search, step by step and best first."""
    return tuple(
        Branch(tuple(ids.tolist()), float(score), "pruned" if not kept else "finished" if ended else "kept")
        for level in levels
        for _, ids, score, kept, ended in zip(*level, strict=True)
    )
