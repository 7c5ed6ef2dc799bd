"""What all the benchmarks share: the sentences, a clock, and a row of the table."""

import random
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from s2s.text.pairs import Pair, read_pairs


class Row(NamedTuple):
    what: str
    ours: str
    beside: str = ""
    ratio: str = ""
    target: str = ""


@dataclass
class Data:
    folder: Path

    @cached_property
    def training(self) -> list[Pair]:
        return read_pairs(self.folder / "train.tsv.gz").pairs

    @cached_property
    def sentences(self) -> list[str]:
        """The test part's sources, which nothing was tuned on, in a fixed random order."""
        sources = [source for source, _ in read_pairs(self.folder / "test.tsv.gz").pairs]
        return random.Random(0).sample(sources, len(sources))


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def median_seconds(work: Callable[[Any], object], inputs: Iterable[object]) -> float:
    """The first input only warms up."""
    return statistics.median([seconds(work, each) for each in inputs][1:])


def shown(duration: float) -> str:
    if duration < 0.001:
        return "under 1 ms"
    return f"{1000 * duration:.0f} ms" if duration < 1 else f"{duration:.1f} s"


def megabytes(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss / 1e6)
