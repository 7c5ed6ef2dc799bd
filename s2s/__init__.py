"""s2s: see a sequence-to-sequence translator think. Nothing heavy is imported until it is used."""

from __future__ import annotations  # or inspect.signature would look up names that only mypy imports

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from os import PathLike

    import pandas as pd

    from s2s.model import Model
    from s2s.trace import Trace
    from s2s.viewer.standalone import NotebookView

__all__ = ["load", "show", "train"]


def load(model: str | PathLike[str] | None = None) -> Model:
    """A shipped model by name, or a model folder or zip by path. With neither, the default model."""
    from s2s.catalog import DEFAULT_MODEL, locate
    from s2s.store import read_model

    tables = read_model(locate(DEFAULT_MODEL if model is None else model))
    from s2s.model import Model

    return Model(tables)


def show(trace: Trace | Sequence[Trace]) -> NotebookView:
    """The linked panels, for a notebook. Make it the last line of a cell, or `display` it."""
    from s2s.viewer.standalone import NotebookView

    return NotebookView(trace)


def train(
    pairs: Iterable[Sequence[str]] | pd.DataFrame,
    out: str | PathLike[str] | None = None,
    recipe: str | PathLike[str] | None = None,
    *,
    valid: Iterable[Sequence[str]] | pd.DataFrame | None = None,
    minutes: float | None = None,
    resume: bool = False,
) -> Model:
    """Trains on (source, target) pairs, as `s2s train` does. With `out`, keeps the model there."""
    from s2s.training.in_python import train_in_python

    return train_in_python(pairs, out, recipe, valid, minutes, resume)
