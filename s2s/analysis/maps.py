"""Many words, or many sentences, on one plane."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from s2s.analysis.projection import principal_plane
from s2s.analysis.words import look_up, unit_rows, word_space
from s2s.config import Side
from s2s.errors import InputError
from s2s.tables import Tables

_BACKGROUND_WORDS = 700
_LABELLED_WORDS = 30
_ITSELF = 1 - 1e-5  # the cosine of a sentence with itself, however it was typed


def vocabulary_map(tables: Tables, words: Sequence[str], side: Side = "source") -> pd.DataFrame:
    """Columns `word`, `x`, `y`, `role` (typed, near or other) and `group`, the typed word it is near.

    No one plane suits a whole vocabulary, so this is the PCA of the typed words and their
    neighbours, with the commonest words behind. `attrs["variance_kept"]` is of the former.
    """
    space = word_space(tables, side)
    if space.units is None:
        raise InputError("One-hot vectors all lie equally far apart, so there is no map of them.")
    typed = {w.text: w for w in (look_up(tables, text, side) for text in words) if w.vector is not None}
    vectors = unit_rows(np.reshape([np.asarray(w.vector) for w in typed.values()], (len(typed), space.units.shape[1])))
    shown = {text.lower(): (text, "typed", text, vector) for text, vector in zip(typed, vectors, strict=True)}
    each = min(9, _LABELLED_WORDS // max(1, len(typed)))
    for group, nearest in zip(typed, space.nearest(vectors, [w.tokens for w in typed.values()], each), strict=True):
        for token, _ in nearest:
            shown.setdefault(
                token.text.lower(), (token.spelling, "near", group, unit_rows(tables.vectors(side, [token.id]))[0])
            )
    focus = len(shown) or _BACKGROUND_WORDS
    for token, vector in zip(space.tokens[:_BACKGROUND_WORDS], space.units, strict=False):
        shown.setdefault(token.text.lower(), (token.spelling, "other", "", vector))
    points = np.array([row[3] for row in shown.values()])
    if not len(points):
        raise InputError("This side's vocabulary has no words to map.")
    plane = principal_plane(points[:focus])
    table = pd.DataFrame([row[:3] for row in shown.values()], columns=["word", "role", "group"])
    table[["x", "y"]] = plane(points)
    table.attrs["variance_kept"] = plane.variance_kept.tolist()
    return table


class SentenceMap:
    """The PCA of some sentences' context vectors, each at length 1. Added ones leave the axes alone."""

    def __init__(self, texts: Sequence[str], contexts: np.ndarray) -> None:
        self.texts = list(texts)
        self._centre = contexts.mean(axis=0)
        self._units = unit_rows(contexts - self._centre)
        self.plane = principal_plane(self._units)

    def table(self) -> pd.DataFrame:
        x, y = self.plane(self._units).T
        return pd.DataFrame({"text": self.texts, "x": x, "y": y})

    def place(self, texts: Sequence[str], contexts: np.ndarray, k: int = 3) -> pd.DataFrame:
        """Where other sentences fall, and their `nearest` ones, by cosine about the map's mean."""
        units = unit_rows(contexts - self._centre)
        x, y = self.plane(units).T
        nearest = [
            [(self.texts[n], float(row[n])) for n in np.argsort(-row) if row[n] < _ITSELF][:k]
            for row in units @ self._units.T
        ]
        return pd.DataFrame({"text": texts, "x": x, "y": y, "nearest": nearest})
