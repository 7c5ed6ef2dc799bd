"""What the default model loses when its test sentences are typed with no capital and no closing punctuation."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from sacrebleu import BLEU

import s2s
from benchmarks.measuring import Data, Row
from s2s.text.pairs import read_pairs
from s2s.text.words import normalize, tidy
from s2s.training.casual import CLOSING_MARKS


def rows(data: Data) -> Iterator[Row]:
    model = s2s.load()

    def unclosed(text: str) -> str:
        return tidy(normalize(text, model.config.target)).rstrip(CLOSING_MARKS)

    references: dict[str, list[str]] = {}
    for source, target in read_pairs(data.folder / "test.tsv.gz").pairs:
        references.setdefault(source, []).append(unclosed(target))
    streams: Any = list(zip_longest(*references.values()))
    casual, careful = (
        BLEU().corpus_score([unclosed(text) for text in model.translate(sources, beam=5)], streams).score
        for sources in ([source.lower().rstrip(CLOSING_MARKS) for source in references], list(references))
    )
    yield Row("BLEU, typed casually", f"{casual:.1f}", f"{careful:.1f}, typed tidily", f"{casual - careful:+.1f}", "-2")
