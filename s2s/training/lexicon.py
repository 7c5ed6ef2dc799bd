"""Which word translates which, estimated from sentence pairs alone (IBM Model 1, both ways)."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from s2s.text.pairs import Pair
from s2s.text.words import is_word

type Splitter = Callable[[str], list[str]]

_ROUNDS = 5
_MOST_LINKS = 20_000_000  # bounds the memory: a larger corpus is sampled evenly


def align_words(pairs: Sequence[Pair], source_words_of: Splitter, target_words_of: Splitter) -> pd.DataFrame:
    """Pairs of words that may translate each other, strongest first.

    Columns: source, target, count (expected links), strength (0 to 1), likely (whether that is high),
    and matches (links in which neither word has a stronger partner, after Melamed, 2000).
    """
    links = sum((source.count(" ") + 2) * (target.count(" ") + 2) for source, target in pairs)
    pairs = pairs[:: links // _MOST_LINKS + 1]
    source, source_words, source_lengths = _number([source_words_of(text) for text, _ in pairs])
    target, target_words, target_lengths = _number([target_words_of(text) for _, text in pairs])

    # One link for every source word and target word that share a sentence pair.
    partners = np.repeat(target_lengths, source_lengths)
    first_partner = np.repeat(np.cumsum(target_lengths) - target_lengths, source_lengths)
    source_place = np.repeat(np.arange(len(source)), partners)
    offset = np.repeat(first_partner - (np.cumsum(partners) - partners), partners)
    target_place = np.arange(len(source_place)) + offset
    pair, codes = pd.factorize(source[source_place] * len(target_words) + target[target_place])
    pair_source, pair_target = np.divmod(codes, max(1, len(target_words)))

    forward, count = _estimate(pair, pair_source, target_place)
    backward, _ = _estimate(pair, pair_target, source_place)
    strength = np.sqrt(forward * backward)
    matching = _strongest(strength[pair], source_place) & _strongest(strength[pair], target_place)
    table = pd.DataFrame(
        {
            "source": source_words[pair_source],
            "target": target_words[pair_target],
            "count": count,
            "strength": strength,
            "likely": strength >= 0.12,
            "matches": np.bincount(pair[matching], minlength=len(codes)),
        }
    )
    table = table[(table["count"] >= 1.5) & (table.strength > 0.02)]
    table = table[table.target.map(is_word).astype(bool) & table.source.map(is_word).astype(bool)]
    return table.sort_values("strength", ascending=False, kind="stable")


def _number(sentences: Sequence[list[str]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    ids, words = pd.factorize(np.array([word for each in sentences for word in each], object))
    return ids, words, np.array([len(each) for each in sentences], int)


def _estimate(pair: np.ndarray, given: np.ndarray, place: np.ndarray) -> tuple[np.ndarray, ...]:
    """P(word | given word) for each pair of words, by expectation maximization."""
    probability: np.ndarray = np.ones(len(given))
    count = probability
    for _ in range(_ROUNDS):
        share = probability[pair]
        share /= np.bincount(place, share)[place]
        count = np.bincount(pair, share)
        # The added 1 keeps a rare word from claiming its whole sentence.
        probability = count / (np.bincount(given, count)[given] + 1)
    return probability, count


def _strongest(strengths: np.ndarray, place: np.ndarray) -> np.ndarray:
    """For each link, whether no other of its place is stronger."""
    best = np.zeros(place.max(initial=0) + 1)
    np.maximum.at(best, place, strengths)
    return np.asarray(strengths == best[place])
