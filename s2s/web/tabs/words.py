"""The Words tab: cosines, neighbours and a map, for any words on either side."""

from itertools import combinations

import numpy as np

from s2s import limits
from s2s.analysis.maps import vocabulary_map
from s2s.analysis.words import cosines, look_up, word_space
from s2s.errors import InputError
from s2s.figures.embeddings import cosine_chart
from s2s.figures.inside import vectors_chart
from s2s.figures.maps import word_map_chart
from s2s.figures.theme import outline, plain
from s2s.viewer.panels import word_neighbors
from s2s.viewer.part import Part, part
from s2s.web.view import ids_in
from s2s.web.visit import Visit

_OPENINGS = [
    ("cat", "dog", "window"),
    ("chat", "chien", "fenêtre"),
    ("apple", "pear", "truck"),
    ("pomme", "poire", "camion"),
]
_WITH_NEIGHBORS = 8


def controls(visit: Visit) -> Part:
    entry = visit.entries.get(visit.view.model)
    return part(
        "words-controls.html",
        visit=visit,
        entry=entry,
        typed=visit.view.words or " ".join(_opening(visit) if entry else ()),
    )


def main(visit: Visit) -> Part:
    tables, side = visit.entry.model.tables, visit.view.side
    typed = list(dict.fromkeys(filter(None, (w.strip(",;") or w for w in visit.view.words.split())))) or _opening(visit)
    if len(typed) > limits.PAGE_WORDS:
        raise InputError(f"That is {len(typed)} words. The limit is {limits.PAGE_WORDS}.")
    words = [look_up(tables, text, side) for text in typed]
    known = [word for word in words if word.vector is not None]
    space, charts, pair = word_space(tables, side), {}, None
    if known:
        names, vectors = [plain(word.text) for word in known], np.array([word.vector for word in known], "float64")
        ids = sorted({token.id for word in known for token in word.tokens})
        one_hot = np.array([[[token.id for token in word.tokens].count(id) for id in ids] for word in known])
        charts["word-cosines"] = cosine_chart(
            "Cosines between the words", names, cosines(vectors), space.chance_range, meta={"cells": "pair"}
        )
        charts["one-hot-cosines"] = cosine_chart("The same as one-hot vectors", names, cosines(one_hot), (0, 0))
        if space.units is not None:
            table = vocabulary_map(tables, [word.text for word in known], side)
            charts["word-map"] = word_map_chart(table, typed)
            charts |= {
                f"near-{n}": word_neighbors(tables, word, side, 7) for n, word in enumerate(known[:_WITH_NEIGHBORS])
            }
    if len(known) > 1:
        chosen = ids_in(visit.view.pair)
        a, b = chosen if len(chosen) == 2 and max(chosen) < len(known) else (0, 1)
        charts["word-cosines"].figure["layout"]["shapes"].append(outline(b, b, a, a))
        charts["pair-vectors"] = vectors_chart("The two vectors", {names[n]: vectors[n] for n in (a, b)})
        first, second = vectors[a], vectors[b]
        pair = {
            "words": (known[a].text, known[b].text),
            "vectors": (first, second),
            "dot": first @ second,
            "lengths": np.linalg.norm([first, second], axis=1),
            "cosine": cosines(vectors)[a, b],
            "choices": [
                (f"{m}.{n}", f"{known[m].text}, {known[n].text}") for m, n in combinations(range(len(known)), 2)
            ],
            "chosen": f"{min(a, b)}.{max(a, b)}",
        }
    return part(
        "words.html", charts, tables=tables, side=side, words=words, known=known, pair=pair, chance=space.chance_range
    )


def _opening(visit: Visit) -> list[str]:
    """Two words that are alike and one that is not, if the model has such; or its commonest."""
    tables, side = visit.entry.model.tables, visit.view.side
    whole = (each for each in _OPENINGS if all(look_up(tables, word, side).is_whole for word in each))
    commonest = [token.text for token in word_space(tables, side).tokens if token.text.strip()][:3]
    return list(next(whole, commonest))
