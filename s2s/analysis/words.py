"""Cosines between words' vectors. Source and target are separate spaces."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from s2s.config import Side
from s2s.errors import InputError
from s2s.tables import Tables, kept_with_tables
from s2s.text.source import check_text
from s2s.text.tokenizer import Token
from s2s.text.words import is_word
from s2s.trace import top_indices


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1, so that a dot product is a cosine. A row of zeros stays so."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


@dataclass(frozen=True, eq=False)
class Word:
    """A typed word. One of several pieces gets the mean of their vectors; an unknown one, none."""

    text: str
    tokens: tuple[Token, ...]
    vector: np.ndarray | None
    count: int | None  # how often training saw it; None for a word of several pieces

    @property
    def is_whole(self) -> bool:
        return self.vector is not None and len(self.tokens) == 1


def look_up(tables: Tables, text: str, side: Side) -> Word:
    tokenizer = tables.tokenizer(side)
    tokens = tuple(tokenizer.tokenize_word(check_text(text).strip()))
    if not tokens or any(token.unknown for token in tokens):
        return Word(text, tokens, None, 0)
    vector = tables.vectors(side, [token.id for token in tokens]).mean(axis=0)
    return Word(text, tokens, vector, tokenizer.vocabulary.counts[tokens[0].id] if len(tokens) == 1 else None)


def _known_vector(word: Word, side: Side) -> np.ndarray:
    if word.vector is None:
        raise InputError(f"{word.text!r} is unknown on this model's {side} side, so it has no vector.")
    return word.vector


def cosines(vectors: np.ndarray) -> np.ndarray:
    units = unit_rows(vectors.astype("float64"))
    return np.asarray(np.clip(units @ units.T, -1, 1))


def cosine_matrix(tables: Tables, words: Sequence[str], side: Side = "source") -> pd.DataFrame:
    vectors = np.array([_known_vector(look_up(tables, word, side), side) for word in words])
    return pd.DataFrame(cosines(vectors), index=list(words), columns=list(words))


def neighbors(tables: Tables, text: str, k: int = 5, side: Side = "source") -> pd.DataFrame:
    if not isinstance(k, int) or k < 0:
        raise InputError(f"k must be a whole number from 0 up, not {k!r}.")
    word = look_up(tables, text, side)
    [nearest] = word_space(tables, side).nearest(_known_vector(word, side)[None], [word.tokens], k)
    rows = [(token.text, cosine) for token, cosine in nearest]
    return pd.DataFrame(rows, columns=["word", "cosine"])


class WordSpace:
    """The vocabulary's words, one entry each whatever the letter case, without pieces of words."""

    def __init__(self, tables: Tables, side: Side) -> None:
        tokenizer = tables.tokenizer(side)
        beginnings = set(tokenizer.vocabulary.beginnings)
        by_spelling: dict[str, Token] = {}
        for id in np.argsort(-np.array(tokenizer.vocabulary.counts), kind="stable").tolist():
            token, entry = tokenizer.token(id), tokenizer.vocabulary.tokens[id]
            if not token.special and entry not in beginnings and (tokenizer.side.tokens == "char" or is_word(entry)):
                by_spelling.setdefault(token.text.lower(), token)
        self._places = {spelling: place for place, spelling in enumerate(by_spelling)}
        self._tokenizer = tokenizer
        self.tokens = list(by_spelling.values())  # the most frequent first
        self._ids = [token.id for token in self.tokens]
        table = tables.embeddings(side)
        self.units = None if table is None else unit_rows(table[self._ids])

    def nearest(self, vectors: np.ndarray, own: Sequence[Sequence[Token]], k: int) -> list[list[tuple[Token, float]]]:
        """For each vector its `k` nearest words, but for the word that its `own` tokens spell."""
        queries = unit_rows(vectors)
        similarities = queries[:, self._ids] if self.units is None else queries @ self.units.T
        found = []
        for row, best, tokens in zip(similarities, top_indices(similarities, k + 1).tolist(), own, strict=True):
            # As the vocabulary spells it, which may not be as it was typed.
            spelling = "".join(self._tokenizer.token(token.id).text for token in tokens).lower()
            itself = None if tokens[0].continues else self._places.get(spelling)
            found.append([(self.tokens[place], float(row[place])) for place in best if place != itself][:k])
        return found

    @cached_property
    def chance_range(self) -> tuple[float, float]:
        """The cosines between which 95% of random pairs of words fall."""
        if self.units is None or len(self.units) < 2:
            return 0.0, 0.0
        first, second = np.random.default_rng(0).integers(len(self.units), size=(2, 5_000))
        products = (self.units[first] * self.units[second]).sum(axis=1)[first != second]
        low, high = np.percentile(products, [2.5, 97.5])
        return float(low), float(high)


@kept_with_tables
def word_space(tables: Tables, side: Side) -> WordSpace:
    return WordSpace(tables, side)
