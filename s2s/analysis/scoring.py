"""The probability of a whole translation, and ranking by it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from s2s.trace import Trace, log_softmax, tempered


def chain_rule(trace: Trace) -> pd.DataFrame:
    """Each `token`'s `probability` given those before it, and the `product` so far."""
    return pd.DataFrame(
        {
            "token": [token.spelling for token in trace.target],
            "probability": trace.token_probabilities,
            "product": np.exp(trace.token_log_probabilities.cumsum()),
        }
    )


def rank(traces: Sequence[Trace]) -> pd.DataFrame:
    """The likeliest first. The index is each trace's place in `traces`."""
    rows = [(trace.text, len(trace.target_ids), trace.log_probability) for trace in traces]
    table = pd.DataFrame(rows, columns=["text", "tokens", "log_probability"])
    return table.sort_values("log_probability", ascending=False, kind="stable")


def hypotheses(trace: Trace, length_penalty: float = 1.0) -> pd.DataFrame:
    """What a beam search finished, best first by `merit`: log probability / tokens ** penalty."""
    rows = [
        (trace.tables.target.decode(b.ids), b.ids, len(b.ids), b.log_probability)
        for b in trace.search_tree
        if b.fate == "finished"
    ]
    table = pd.DataFrame(rows, columns=["text", "ids", "tokens", "log_probability"])
    table["merit"] = table.log_probability / table.tokens**length_penalty
    return table.sort_values("merit", ascending=False, kind="stable", ignore_index=True)


def sampling_probabilities(trace: Trace, temperature: float, top_k: int = 0) -> np.ndarray:
    """[target step, vocabulary]: the chance of each token when sampling with these settings."""
    chances = np.exp(log_softmax(tempered(trace.logits.astype("float64"), temperature, top_k)))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))  # a token that is left alone is certain
