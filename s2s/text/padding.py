"""Sentences of different lengths as one rectangular batch."""

from collections.abc import Sequence
from itertools import chain

import numpy as np


def pad(rows: Sequence[Sequence[int]]) -> tuple[np.ndarray, np.ndarray]:
    """Ids [batch, time], and a mask that is true on real tokens. Masked ids are never used."""
    lengths = np.array([len(row) for row in rows])
    mask = np.arange(lengths.max()) < lengths[:, None]
    ids = np.zeros(mask.shape, "int32")
    ids[mask] = np.fromiter(chain.from_iterable(rows), "int32")
    return ids, mask
