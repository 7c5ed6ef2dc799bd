"""What an experiment measured, as it is kept in `assets/experiments`."""

from functools import cache

import pandas as pd

from s2s.assets import asset
from s2s.config import Settings


class Measurement(Settings):
    """One trained network on one group of unseen pairs, running free."""

    variant: str
    seed: int
    group: str
    sentences: int
    exact_match: float
    tokens_right: float  # of the target's tokens, those written in their right place


class Example(Settings):
    group: str
    source: str
    target: str
    written: dict[str, str]  # by variant, with the first seed


class Results(Settings):
    steps: int
    training_pairs: dict[str, int]  # by group
    measurements: tuple[Measurement, ...]
    examples: tuple[Example, ...]

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame([each.model_dump() for each in self.measurements])

    def by_seed(self, variant: str, group: str | None = None, measure: str = "tokens_right") -> list[float]:
        """For one group, or over all sentences."""
        own = [m for m in self.measurements if m.variant == variant and group in (None, m.group)]
        seeds = [[m for m in own if m.seed == seed] for seed in sorted({m.seed for m in own})]
        return [sum(getattr(m, measure) * m.sentences for m in run) / sum(m.sentences for m in run) for run in seeds]

    def mean(self, variant: str, group: str | None = None, measure: str = "tokens_right") -> float:
        values = self.by_seed(variant, group, measure)
        return sum(values) / len(values)


@cache
def read_results(name: str) -> Results:
    return Results.model_validate_json(asset("experiments", f"{name}.json").read_bytes())
