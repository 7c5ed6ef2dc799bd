"""One sentence's BLEU, worked out in full (Papineni et al., 2002), with no smoothing."""

import math
from collections import Counter
from collections.abc import Sequence

import pandas as pd
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from s2s.errors import InputError
from s2s.text.words import tidy


def _words(text: str) -> list[str]:
    return str(Tokenizer13a()(tidy(text))).split()  # type: ignore[no-untyped-call]


def _ngrams(words: list[str], n: int) -> list[str]:
    return [" ".join(words[start : start + n]) for start in range(len(words) - n + 1)]


def worked_bleu(candidate: str, references: Sequence[str]) -> pd.DataFrame:
    """One row for each n, with its `ngrams` as (text, whether it matched) and its `precision`.

    `attrs` holds `length`, `reference_length`, `brevity_penalty` and `bleu`. A candidate of fewer
    than four words is scored on the n-grams that it has.
    """
    words, given = _words(candidate), [_words(text) for text in references if text.strip()]
    if not words or not given or isinstance(references, str):
        raise InputError("BLEU needs a candidate, and a list of at least one reference.")
    rows = []
    for n in range(1, min(4, len(words)) + 1):
        allowed: Counter[str] = Counter()
        for reference in given:
            allowed |= Counter(_ngrams(reference, n))  # as often as the most generous reference has it
        marked = []
        for ngram in _ngrams(words, n):
            marked.append((ngram, allowed[ngram] > 0))
            allowed[ngram] -= 1
        matched = sum(hit for _, hit in marked)
        rows.append((n, marked, matched, len(marked), matched / len(marked)))
    table = pd.DataFrame(rows, columns=["n", "ngrams", "matched", "total", "precision"])
    nearest = min(map(len, given), key=lambda length: (abs(length - len(words)), length))
    penalty = min(1.0, math.exp(1 - nearest / len(words)))
    bleu = 100 * penalty * math.prod(table.precision) ** (1 / len(table))
    table.attrs = {"length": len(words), "reference_length": nearest, "brevity_penalty": penalty, "bleu": bleu}
    return table
