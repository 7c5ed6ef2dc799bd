"""Unseen pairs on which a model shows a textbook effect plainly. The detail views offer them."""

from collections.abc import Sequence
from typing import Literal

from s2s.analysis.forcing import first_difference
from s2s.model import Model
from s2s.request import SHOWCASE_BEAM
from s2s.text.pairs import Pair
from s2s.text.source import sentences_of

Effect = Literal["beam wins", "snowballs", "recovers"]

_SOURCES = 600
_TARGET_TOKENS = range(5, 15)
_CHARACTER_TOKENS = range(8, 22)


def find_showcase(model: Model, pairs: Sequence[Pair]) -> dict[str, Pair]:
    tokenizer = model.tables.target
    fitting = _CHARACTER_TOKENS if tokenizer.side.tokens == "char" else _TARGET_TOKENS
    references: dict[str, dict[tuple[int, ...], str]] = {}
    for source, target in pairs:
        if len(sentences_of(source, model.config)) == 1:  # the page shows one at a time
            references.setdefault(source, {})[tuple(tokenizer.encode(target))] = target
    sources = [s for s, known in references.items() if all(len(ids) in fitting for ids in known)][:_SOURCES]
    found: list[tuple[float, Effect, Pair]] = []
    outputs = zip(model.translations(sources), model.translations(sources, SHOWCASE_BEAM), strict=True)
    for source, (greedy, beam) in zip(sources, outputs, strict=True):
        known = references[source]
        written, searched = (tuple(tokenizer.encode(each.text)) for each in (greedy, beam))
        if written in known or not greedy.finished:
            continue
        nearest = max(known, key=lambda ids: len(set(ids) & set(written)))
        pair = (source, known[searched if searched in known else nearest])
        free, forced = model.score(source, [greedy.text, pair[1]])
        if searched in known:
            found.append((forced.log_probability - free.log_probability, "beam wins", pair))
        slip = first_difference(free.target_ids, forced.target_ids) or 0
        truth, own = forced.target_ids[slip + 1 :], free.target_ids[slip + 1 :]
        if truth == own and len(truth) > 3:
            found.append((len(truth) - forced.token_log_probabilities[slip] / 10, "recovers", pair))
        elif len(truth) > 3 and list(forced.logits[slip + 1 :].argmax(axis=1)) == truth:
            found.append((len(set(truth) - set(own)) - slip / 2, "snowballs", pair))
    return {effect: pair for merit, effect, pair in sorted(found) if merit > 0}
