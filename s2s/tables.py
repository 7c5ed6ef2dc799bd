"""Everything in a model folder, as read-only NumPy. Views read this and never run the network."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Concatenate

import numpy as np

from s2s.card import Card
from s2s.config import ModelConfig, Settings, Side
from s2s.errors import InputError
from s2s.text.tokenizer import Tokenizer
from s2s.text.words import tidy


@dataclass(frozen=True, eq=False)
class Projection:
    """One fixed plane through the top layer's state space, for encoder and decoder alike."""

    centre: np.ndarray  # [units]
    axes: np.ndarray  # [2, units], orthonormal
    variance_kept: np.ndarray  # [2]: each axis's share of the variance of all states
    extent: np.ndarray  # [low and high, 2]: where 99% of the states fall on each axis

    @classmethod
    def first_two(cls, units: int) -> Projection:
        """The first two units as they are: no projection at all for a state of two numbers."""
        parts = np.zeros(units), np.eye(2, units), np.zeros(2), [[-1, -1], [1, 1]]
        return cls(*(np.array(part, "float32") for part in parts))

    def __call__(self, states: np.ndarray) -> np.ndarray:
        return np.asarray((states - self.centre) @ self.axes.T)


class Sample(Settings):
    """Some of the pairs that the model was trained on, and some that it never saw."""

    training: tuple[tuple[str, str], ...] = ()
    unseen: tuple[tuple[str, str], ...] = ()
    showcase: dict[str, tuple[str, str]] = {}  # an unseen pair under "beam wins", "snowballs", "recovers"

    def references(self, text: str) -> list[str]:
        """The corpus's translations of an unseen sentence."""
        return list(self._targets.get(tidy(text), ()))

    @cached_property
    def _targets(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = {}
        for source, target in self.unseen:
            found.setdefault(tidy(source), {})[target] = None
        return found


@dataclass(frozen=True, eq=False, repr=False)
class Tables:
    name: str
    config: ModelConfig
    source: Tokenizer
    target: Tokenizer
    weights: Mapping[str, np.ndarray]  # float32
    projection: Projection
    card: Card = field(default_factory=Card)
    sample: Sample = field(default_factory=Sample)
    derived: dict[object, Any] = field(default_factory=dict, init=False)  # see `kept_with_tables`

    def __post_init__(self) -> None:
        for array in (*self.weights.values(), *vars(self.projection).values()):
            array.flags.writeable = False

    def tokenizer(self, side: Side) -> Tokenizer:
        if side not in ("source", "target"):
            raise InputError(f'The side is "source" or "target", not {side!r}.')
        return self.source if side == "source" else self.target

    def embeddings(self, side: Side) -> np.ndarray | None:
        """[vocabulary, width], or None where the input is one-hot."""
        half = "encoder" if side == "source" else "decoder"
        return self.weights.get(f"{half}/embedding/embeddings")

    def vectors(self, side: Side, ids: Sequence[int]) -> np.ndarray:
        """[tokens, width]: what the network gets for these ids, embedded or one-hot."""
        table = self.embeddings(side)
        if table is None:
            return np.equal.outer(ids, np.arange(len(self.tokenizer(side)))).astype("float32")
        return table[list(ids)]


def kept_with_tables[**Arguments, Derived](
    make: Callable[Concatenate[Tables, Arguments], Derived],
) -> Callable[Concatenate[Tables, Arguments], Derived]:
    """For what is slow to work out from a model alone: it is made once, and dropped with the model."""

    @functools.wraps(make)
    def kept(tables: Tables, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
        key = (make, *args, *kwargs.values())
        if key not in tables.derived:
            tables.derived[key] = make(tables, *args, **kwargs)
        return tables.derived[key]

    return kept
