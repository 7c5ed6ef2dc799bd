"""What each target word means, in source words, for visitors who do not know the target language."""

from collections.abc import Sequence

import pandas as pd

from s2s.text.learn import find_names
from s2s.text.pairs import Pair
from s2s.text.tokenizer import Tokenizer

_LEAST_MATCHING, _FURTHER_MATCHING = 0.05, 0.7  # shares of the links, for a first meaning and for any other
_SECOND_SHARE = 1 / 3  # of the first meaning's links, for a second to stand beside it
_LONGEST_GLOSS = 16  # characters that a chart has room for
_STEM = 3  # letters


def with_glosses(target: Tokenizer, source: Tokenizer, lexicon: pd.DataFrame, pairs: Sequence[Pair]) -> Tokenizer:
    """`lexicon` is what `align_words` found in the pairs."""
    if source.side.casing == "lower":
        names = {name.lower(): name for name in find_names((text for text, _ in pairs), source.side)}
        lexicon = lexicon.assign(source=[names.get(word, word) for word in lexicon.source])
    ids = {token: id for id, token in enumerate(target.vocabulary.tokens)}
    # Nothing tells what a word means if it is in every pair.
    everywhere = [word for word in target.words(pairs[0][1]) if all(word in target.words(text) for _, text in pairs)]
    table = _meanings(lexicon[lexicon.target.isin(ids.keys() - everywhere)])
    glosses = {ids[str(word)]: _gloss(rows) for word, rows in table[table.likely].groupby("target")}
    found = {ids[str(word)]: tuple(rows) for word, rows in table.groupby("target").source}
    senses = {id: words for id, words in found.items() if words != (glosses.get(id),)}
    return Tokenizer(target.side, target.vocabulary.model_copy(update={"glosses": glosses, "senses": senses}))


def _meanings(lexicon: pd.DataFrame) -> pd.DataFrame:
    """The best first. Words that meet but hardly ever match, as `ai` and `I` do, merely keep company."""
    table = lexicon.assign(merit=lexicon.strength * lexicon["count"], share=lexicon.matches / lexicon["count"])
    table = table[table.share >= _LEAST_MATCHING].sort_values("merit", ascending=False, kind="stable")
    is_first = table.index.isin(table[table.likely].drop_duplicates("target").index)
    return table[is_first | ((table.matches >= 2) & (table.share >= _FURTHER_MATCHING))]


def _gloss(meanings: pd.DataFrame) -> str:
    """The first meaning, and a second if that is common too, and no mere form of the first."""
    (first, links), *others = zip(meanings.source, meanings["count"], strict=True)
    for word, count in others:
        is_form = word.startswith(first[:_STEM]) or first.startswith(word[:_STEM])
        if count >= _SECOND_SHARE * links and not is_form and len(both := f"{first}, {word}") <= _LONGEST_GLOSS:
            return both
    return str(first)
