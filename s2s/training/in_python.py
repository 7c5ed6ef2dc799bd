"""`s2s.train`: pairs from a list or a DataFrame, and a `Model` back."""

import sys
import tempfile
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from s2s.errors import InputError
from s2s.model import Model
from s2s.text.files import HEADER_ROW
from s2s.text.pairs import Pair, PairFile, pairs_from_rows
from s2s.training.progress_bar import progress_bar
from s2s.training.recipe import read_recipe
from s2s.training.train import train_to_folder

Pairs = Iterable[Sequence[str]] | pd.DataFrame


def train_in_python(
    pairs: Pairs,
    out: str | PathLike[str] | None,
    recipe: str | PathLike[str] | None,
    valid: Pairs | None,
    minutes: float | None,
    resume: bool,
) -> Model:
    training, validation = _as_pairs(pairs), None if valid is None else _as_pairs(valid)
    with tempfile.TemporaryDirectory() as scratch, progress_bar() as watch:
        tables = train_to_folder(
            training,
            Path(scratch, "model") if out is None else Path(out),
            None if recipe is None else read_recipe(recipe),
            valid=validation,
            minutes=minutes,
            resume=resume,
            watch=watch,
            remark=_remark,
        )
    return Model(tables)


def _as_pairs(given: Pairs) -> list[Pair]:
    if isinstance(given, pd.DataFrame):
        cells = given.astype("string").fillna("").to_numpy().tolist()
        rows = [(HEADER_ROW, list(map(str, given.columns))), *enumerate(cells, 1)]
        read = pairs_from_rows(rows, "The DataFrame")
    else:
        read = PairFile()
        for number, pair in enumerate(given, 1):
            if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(s, str) for s in pair):
                raise InputError(f"Pair {number} is not two strings, a source and a target: {pair!r:.80}")
            read.add(number, *pair)
    for remark in read.remarks:
        _remark(remark)
    return read.pairs


def _remark(text: str) -> None:
    print(text, file=sys.stderr)
