"""The command line, from start to exit, with its peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measuring import Data, Row, shown
from tests.support import S2S

PREPARE = """import sys, pathlib
from s2s.text.pairs import read_pairs
from s2s.training.corpus import Corpus
from s2s.training.recipe import read_recipe
Corpus(read_pairs(pathlib.Path(sys.argv[1])).pairs, read_recipe("default"))"""

# A child's peak starts at its parent's size, so a small process stands in between.
LAUNCH = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def measured(command: list[object], stdin: Path = Path(os.devnull)) -> tuple[float, float]:
    """Seconds, and megabytes at the peak."""
    start = time.perf_counter()
    with stdin.open("rb") as lines:
        peak = subprocess.check_output([sys.executable, "-c", LAUNCH, *map(str, command)], stdin=lines)
    return time.perf_counter() - start, int(peak) / 1000


def growth(what: str, large: tuple[float, float], small: tuple[float, float], size: str, target: str) -> Row:
    ours, beside = (f"{shown(duration)}, {memory:,.0f} MB" for duration, memory in (large, small))
    return Row(
        what, ours, f"{beside} for {size}", f"{large[0] / small[0]:.1f} and {large[1] / small[1]:.1f} times", target
    )


def rows(data: Data) -> Iterator[Row]:
    yield Row("Command: `s2s models`", shown(measured([*S2S, "models"])[0]))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "lines")

        def translating(count: int) -> tuple[float, float]:
            path.write_text("\n".join(islice(cycle(data.sentences), count)), "utf-8")
            return measured([*S2S, "translate"], path)

        def preparing(count: int) -> tuple[float, float]:
            pairs = enumerate(islice(cycle(data.training), count))  # each round numbered, so that no pair repeats
            path.write_text("".join(f"{a} {n // 160_000}\t{b} {n // 160_000}\n" for n, (a, b) in pairs), "utf-8")
            return measured([sys.executable, "-c", PREPARE, path])

        yield growth(
            "Command: `s2s translate` of 20,000 lines",
            translating(20_000),
            translating(2_000),
            "2,000",
            "at most 11; flat",
        )
        yield growth(
            "Reading and preparing 1.6 million pairs", preparing(1_600_000), preparing(160_000), "160,000", "at most 12"
        )
