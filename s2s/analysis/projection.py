"""Choosing the plane on which a model's hidden states are drawn.

Plain PCA spends its axes on "encoder or decoder" and on position, and draws every sentence alike.
So what all sentences share at a step is taken away first, and the axes follow what is left of each
sentence on average: they are the directions in which whole sentences differ most.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from s2s.analysis.timeline import path_states
from s2s.tables import Projection
from s2s.trace import Trace

_PLAIN_SHARE = 0.01  # of plain PCA, which decides where a handful of sentences cannot


def fit_projection(traces: Sequence[Trace]) -> Projection:
    paths = [path_states(trace)[1:] for trace in traces]
    states = np.vstack(paths).astype("float64")
    if states.shape[1] <= 2:
        return Projection.first_two(states.shape[1])
    sentence = np.repeat(np.arange(len(paths)), [len(path) for path in paths])
    position = np.concatenate([[*range(-len(t.source), 0)[::-1], *range(len(t.target_ids))] for t in traces])
    particular = states - pd.DataFrame(states).groupby(position).transform("mean")
    between = np.cov(particular.groupby(sentence).transform("mean"), rowvar=False)
    return plane_through(states, between + _PLAIN_SHARE * np.cov(states, rowvar=False))


def plane_through(points: np.ndarray, spread: np.ndarray) -> Projection:
    """The plane through the points' mean, along the two main directions of a covariance matrix."""
    axes = np.linalg.eigh(spread)[1][:, :-3:-1].T
    return _along(points, axes)


def principal_plane(points: np.ndarray) -> Projection:
    """Plain PCA. Few points or few dimensions leave the second axis at zero."""
    directions = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[2][:2]
    return _along(points, np.pad(directions, [(0, 2 - len(directions)), (0, 0)]))


def _along(points: np.ndarray, axes: np.ndarray) -> Projection:
    axes = axes * np.sign(axes[[0, 1], np.abs(axes).argmax(axis=1)])[:, None]  # a sign that never flips
    centre = points.mean(axis=0)
    flat = (points - centre) @ axes.T
    kept = flat.var(axis=0) / max(points.var(axis=0).sum(), 1e-12)
    extent = np.percentile(flat, [0.5, 99.5], axis=0)
    return Projection(*(np.ascontiguousarray(part, "float32") for part in (centre, axes, kept, extent)))
