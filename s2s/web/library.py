"""The models that everyone may use. They are found by name, never by a visitor's path."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from s2s.card import Card
from s2s.catalog import locate, shipped_models
from s2s.config import ModelConfig
from s2s.model import Model
from s2s.store import read_card, read_model
from s2s.tables import Tables, kept_with_tables


class Entry:
    """A model for the picker. Its network is built when it is first needed."""

    def __init__(self, name: str, source: Path | Tables) -> None:
        self.name, self._source = name, source
        config, card = read_card(source) if isinstance(source, Path) else (source.config, source.card)
        self.config: ModelConfig = config
        self.card: Card = card
        self._model: Model | None = None
        self._building = threading.Lock()

    @property
    def model(self) -> Model:
        with self._building:
            if self._model is None:
                self._model = Model(read_model(self._source) if isinstance(self._source, Path) else self._source)
            return self._model

    @property
    def example(self) -> str:
        return next(iter(self.card.about.examples), "")

    def shares_languages_with(self, other: Entry) -> bool:
        languages = [(each.config.source.language, each.config.target.language) for each in (self, other)]
        return languages[0] == languages[1] and all(languages[0])


def public_models(extra: Sequence[Path] = ()) -> dict[str, Entry]:
    """Those given on the command line come first. They are read at once, so that a fault shows."""
    entries: dict[str, Entry] = {}
    shipped = shipped_models()
    for path in extra:
        tables = read_model(locate(path))
        names = (tables.name + f"-{n}" * (n > 1) for n in range(1, len(extra) + len(shipped) + 2))
        name = next(name for name in names if name not in entries and name not in shipped)
        entries[name] = Entry(name, replace(tables, name=name))
    return entries | {name: Entry(name, folder) for name, folder in shipped.items()}


@kept_with_tables
def with_fresh_output(tables: Tables) -> Model:
    """The classic slip: an inference model built around a new Dense layer, not the trained one."""
    kernel, bias = (tables.weights[f"decoder/output/{part}"] for part in ("kernel", "bias"))
    reach = np.sqrt(6 / sum(kernel.shape))  # Keras's default, Glorot uniform
    fresh = {
        "decoder/output/kernel": np.random.default_rng(0).uniform(-reach, reach, kernel.shape).astype("float32"),
        "decoder/output/bias": np.zeros_like(bias),
    }
    return Model(replace(tables, weights={**tables.weights, **fresh}))
