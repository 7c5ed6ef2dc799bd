"""Three ways to pick the next token: the likeliest, one at random, or the one we were told to."""

from collections.abc import Callable, Sequence

import numpy as np

from s2s.trace import tempered

# (time, rows [batch], logits [batch, vocabulary]) -> tokens [batch]
type Chooser = Callable[[int, np.ndarray, np.ndarray], np.ndarray]


def greedy(time: int, rows: np.ndarray, logits: np.ndarray) -> np.ndarray:
    return np.asarray(logits.argmax(axis=1))


def sampling(temperature: float, top_k: int, seed: int) -> Chooser:
    """Draws from softmax(logits / temperature), among the `top_k` likeliest tokens (0: all)."""
    chance = np.random.default_rng(seed)

    def choose(time: int, rows: np.ndarray, logits: np.ndarray) -> np.ndarray:
        # The largest logit after Gumbel noise is added is an exact draw from the softmax.
        return greedy(time, rows, tempered(logits, temperature, top_k) + chance.gumbel(size=logits.shape))

    return choose


def forcing(prefixes: Sequence[Sequence[int]], then: Chooser = greedy) -> Chooser:
    """Writes each sentence's prefix, whatever the network thinks. A whole target is teacher forcing."""

    def choose(time: int, rows: np.ndarray, logits: np.ndarray) -> np.ndarray:
        tokens = then(time, rows, logits)
        for place, row in enumerate(rows):
            if time < len(prefixes[row]):
                tokens[place] = prefixes[row][time]
        return tokens

    return choose
