"""Teacher forcing: the decoder fed the truth, beside the decoder fed its own output."""

from collections.abc import Sequence
from itertools import zip_longest

import pandas as pd

from s2s.trace import Trace


def first_difference(first: Sequence[object], second: Sequence[object]) -> int | None:
    return next((n for n, (a, b) in enumerate(zip_longest(first, second)) if a != b), None)


def guesses(trace: Trace) -> pd.DataFrame:
    """For each decoder step: what it `reads`, its top `guess`, and the `token` that came next."""
    best = trace.logits.argmax(axis=1)
    return pd.DataFrame(
        {
            "reads": [token.spelling for token in trace.decoder_input],
            "guess": [trace.candidate(step, id).spelling for step, id in enumerate(best.tolist())],
            "guess_probability": trace.probabilities.max(axis=1),
            "token": [token.spelling for token in trace.target],
            "probability": trace.token_probabilities,
            "right": best == trace.target_ids,
        }
    )


def side_by_side(free: Trace, forced: Trace) -> pd.DataFrame:
    """`guesses` of a translation and of a reference, under `free` and `forced`, step by step."""
    return pd.concat({"free": guesses(free), "forced": guesses(forced)}, axis=1)


def training_view(batch: Sequence[Trace]) -> pd.DataFrame:
    """Scored references as one padded batch. The loss is the mean `surprise` where `mask` is 1."""
    steps = max(len(trace.target_ids) for trace in batch)
    rows = []
    for number, trace in enumerate(batch):
        real = zip(trace.decoder_input, trace.target, -trace.token_log_probabilities, strict=True)
        cells = [(reads.spelling, target.spelling, 1, surprise) for reads, target, surprise in real]
        cells += [("<pad>", "<pad>", 0, 0.0)] * (steps - len(cells))
        rows += [(number, step, *cell) for step, cell in enumerate(cells)]
    return pd.DataFrame(rows, columns=["sentence", "step", "decoder_input", "target", "mask", "surprise"])


def loss(view: pd.DataFrame) -> float:
    return float((view.surprise * view["mask"]).sum() / view["mask"].sum())
