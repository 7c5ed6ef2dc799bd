"""Scoring a model on sentence pairs: free-running translation, and teacher forcing."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from sacrebleu import BLEU, CHRF

from s2s.card import Evaluation, LengthScores
from s2s.config import SideConfig
from s2s.decoding.choosers import forcing
from s2s.decoding.loop import decode
from s2s.model import Model
from s2s.text.pairs import Pair
from s2s.text.words import normalize, tidy
from s2s.trace import log_softmax

_LENGTH_EDGES = [0, 3, 6, 9, 12, 16, 24, math.inf]


def evaluate(model: Model, pairs: Sequence[Pair], beam: int = 1) -> Evaluation:
    """Each distinct source is translated once, and scored against all of its references.

    Letter case counts, unless the model writes none. Spaces and apostrophes are normalized.
    """
    side = model.config.target
    comparable = partial(_comparable, side)
    rows = teacher_force(model, pairs).assign(
        source=[source for source, _ in pairs], references=[comparable(target) for _, target in pairs]
    )
    table = rows.groupby("source", sort=False).agg(
        {"references": list, "tokens": "sum", "right": "sum", "surprise": "sum"}
    )
    table["output"] = [comparable(each.text) for each in model.translations(list(table.index), beam)]
    lowercase = side.casing == "lower"
    tokenize = "none" if side.spacing == "pretokenized" else "13a"
    bleu, chrf = BLEU(lowercase, force=True, tokenize=tokenize), CHRF(lowercase=lowercase)
    bins = pd.Series(pd.cut([len(source.split()) for source in table.index], _LENGTH_EDGES), table.index)
    by_length = tuple(
        LengthScores(source_words=_span(words), **_scores(group, bleu, chrf))
        for words, group in table.groupby(bins, observed=True)
    )
    overall = _scores(table, bleu, chrf)  # last, since a signature describes the latest scoring
    return Evaluation(
        **overall,
        beam=beam,
        bleu_signature=str(bleu.get_signature()),
        chrf_signature=str(chrf.get_signature()),
        by_length=by_length,
    )


def exactly_right(model: Model, pairs: Sequence[Pair], written: Sequence[str]) -> dict[str, bool]:
    """For each of these pairs' sources: whether its translation is exactly one of its targets."""
    side = model.config.target
    right = {(source, _comparable(side, target)) for source, target in pairs}
    outputs = {source: _comparable(side, text) for (source, _), text in zip(pairs, written, strict=True)}
    return {source: (source, text) in right for source, text in outputs.items()}


def _comparable(side: SideConfig, text: str) -> str:
    text = tidy(normalize(text, side))
    return text.lower() if side.casing == "lower" else text


def teacher_force(model: Model, pairs: Sequence[Pair]) -> pd.DataFrame:
    """For each pair: its target `tokens`, how many were the `right` guess, and their summed -log p."""
    targets = [[*model.tables.target.encode(target), model.stepper.end] for _, target in pairs]
    lengths = np.array([len(target) for target in targets])
    right, surprise = np.zeros(len(pairs)), np.zeros(len(pairs))
    unknown = model.tables.target.special.unknown
    for places, reading in model.read_in_batches([model.source(source).ids for source, _ in pairs]):
        choose = forcing([targets[place] for place in places])
        for rows, tokens, step in decode(model.stepper, reading, choose, lengths[places]):
            at = np.array(places)[rows]
            # To guess "unknown" is not to get the word right.
            right[at] += (step.logits.argmax(axis=1) == tokens) & (tokens != unknown)
            surprise[at] -= log_softmax(step.logits)[np.arange(len(rows)), tokens]
    return pd.DataFrame({"tokens": lengths, "right": right, "surprise": surprise})


def _scores(table: pd.DataFrame, bleu: BLEU, chrf: CHRF) -> dict[str, Any]:
    outputs, references = list(table.output), list(table.references)
    streams: Any = list(zip_longest(*references))  # sacreBLEU takes None for a missing reference
    return {
        "sentences": len(table),
        "bleu": bleu.corpus_score(outputs, streams).score,
        "chrf": chrf.corpus_score(outputs, streams).score,
        "token_accuracy": table.right.sum() / table.tokens.sum(),
        "exact_match": np.mean([o in right for o, right in zip(outputs, references, strict=True)]),
        "perplexity": math.exp(table.surprise.sum() / table.tokens.sum()),
    }


def _span(words: Any) -> str:
    return f"{words.left + 1:.0f}+" if math.isinf(words.right) else f"{words.left + 1:.0f}-{words.right:.0f}"
