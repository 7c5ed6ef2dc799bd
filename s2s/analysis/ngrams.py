"""A language model that only counts: what followed these n − 1 tokens in the training targets?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from s2s.errors import InputError
from s2s.tables import Tables, kept_with_tables
from s2s.trace import top_indices

LONGEST = 4


class NgramModel:
    """Counts over the target side of a model's sample of its training pairs, in the model's tokens."""

    def __init__(self, tables: Tables) -> None:
        self.tokenizer = tokenizer = tables.target
        self.sentences = len(tables.sample.training)
        self._ids = np.array([id for _, text in tables.sample.training for id in self._framed(text)], "int32")
        self._predictable = np.ones(len(tokenizer), bool)
        self._predictable[[id for id in (tokenizer.special.padding, tokenizer.special.start) if id is not None]] = False
        self._places = np.flatnonzero(self._predictable[self._ids])
        self.vocabulary = int(self._predictable.sum())

    def _framed(self, text: str) -> list[int]:
        start, end = self.tokenizer.special.start, self.tokenizer.special.end
        assert start is not None and end is not None
        return [*[start] * (LONGEST - 1), *self.tokenizer.encode(text), end]

    def counts(self, history: Sequence[int]) -> np.ndarray:
        """[vocabulary]: how often each token came right after these."""
        places = self._places
        for back, id in enumerate(reversed(history), 1):
            places = places[self._ids[places - back] == id]
        return np.bincount(self._ids[places], minlength=len(self.tokenizer))

    def probabilities(self, counts: np.ndarray, smoothed: bool) -> np.ndarray:
        """Smoothing adds 1 to every count. Without it, a history never seen gives 0 to everything."""
        weights = counts + self._predictable * smoothed
        return np.asarray(weights / max(1, weights.sum()))

    def factors(self, text: str, n: int = 2, smoothed: bool = False) -> pd.DataFrame:
        """One row a token: the counts behind its probability, and the three likeliest `guesses`."""
        if n not in range(1, LONGEST + 1):
            raise InputError(f"n runs from 1 to {LONGEST}, not to {n!r}.")
        ids, rows = self._framed(text), []
        for place in range(LONGEST - 1, len(ids)):
            history, id = ids[place - n + 1 : place], ids[place]
            counts = self.counts(history)
            [commonest] = top_indices(counts[None], 3)
            guesses = [(self._spelling(best), int(counts[best])) for best in commonest if counts[best]]
            probability = self.probabilities(counts, smoothed)[id]
            said = " ".join(map(self._spelling, history))
            rows.append((said, self._spelling(id), counts[id], counts.sum(), probability, guesses))
        return pd.DataFrame(rows, columns=["history", "token", "together", "history_count", "probability", "guesses"])

    def _spelling(self, id: int) -> str:
        return self.tokenizer.token(id).spelling


@kept_with_tables
def ngram_model(tables: Tables) -> NgramModel:
    return NgramModel(tables)
