"""The Compare tab: two models, two sentences, a map of many, and the textbook's claims."""

import numpy as np

from s2s import limits
from s2s.analysis.compare import distances, parting_steps
from s2s.analysis.maps import SentenceMap
from s2s.analysis.timeline import candidates
from s2s.errors import InputError
from s2s.figures.maps import distance_chart, sentence_map_chart
from s2s.figures.softmax import softmax_chart
from s2s.figures.trajectory import two_paths_chart
from s2s.model import Model
from s2s.text.source import lines_of
from s2s.trace import Trace
from s2s.viewer.part import Part, part
from s2s.web.claims import claims
from s2s.web.library import Entry
from s2s.web.visit import Visit

_MAPPED_SENTENCES = 400


def controls(visit: Visit) -> Part:
    known = visit.view.model in visit.entries
    second_model = visit.view.model2 or (_second_model(visit).name if known else "")
    second_text = visit.view.text2 or (_second_text(visit) if known else "")
    return part("compare-controls.html", visit=visit, second_model=second_model, second_text=second_text)


def main(visit: Visit) -> Part:
    if visit.view.compare == "claims":
        return claims()
    if visit.view.compare == "map":
        return _map(visit)
    if not visit.sentences:
        return part("prompt.html")
    first = visit.model.trace(visit.text)
    if visit.view.compare == "models":
        return _side_by_side(first, _second_model(visit).model.trace(visit.text), one_model=False)
    return _side_by_side(first, visit.model.trace(_second_text(visit)), one_model=True)


def _second_model(visit: Visit) -> Entry:
    if visit.view.model2:
        return visit.find(visit.view.model2)
    others = [entry for entry in visit.entries.values() if entry is not visit.entry]
    return max(others, key=visit.entry.shares_languages_with, default=visit.entry)


def _second_text(visit: Visit) -> str:
    others = (each for each in visit.entry.card.about.examples if each != visit.text)
    return visit.view.text2 if visit.view.text2.strip() else next(others, visit.text)


def _side_by_side(first: Trace, second: Trace, one_model: bool) -> Part:
    traces = {"A": first, "B": second}
    charts = {f"softmax-{letter}": softmax_chart(trace, 1) for letter, trace in traces.items()}
    if one_model:
        charts |= {"two-paths": two_paths_chart(first, second), "distances": distance_chart(distances(first, second))}
    parting = parting_steps(first, second)
    shown = part(
        "compare-two.html",
        charts,
        max(len(trace.target_ids) for trace in traces.values()),
        traces=traces,
        parting=parting,
        one_model=one_model,
        glances={letter: candidates(trace, 3) for letter, trace in traces.items()},
    )
    shown.first_step = parting[0] + 1 if parting else 1
    return shown


def _map(visit: Visit) -> Part:
    model, sentence_map = visit.entry.model, _sentence_map(visit.entry.model)
    texts = lines_of(visit.view.added, limits.PAGE_WORDS) or list(model.card.about.examples[:3])
    added = sentence_map.place(texts, model.contexts(texts))
    chart = sentence_map_chart(sentence_map.table(), added, sentence_map.plane.variance_kept.tolist())
    return part("compare-map.html", {"sentence-map": chart}, visit=visit, added=added, count=len(sentence_map.texts))


def _sentence_map(model: Model) -> SentenceMap:
    """Made once a model, of unseen sentences if it has some."""
    derived, sample = model.tables.derived, model.tables.sample
    if SentenceMap not in derived:
        texts = list(dict.fromkeys(source for source, _ in sample.unseen or sample.training))[:_MAPPED_SENTENCES]
        if len(texts) < 3:
            raise InputError(f"{model.name} comes with too few sentences to make a map of.")
        derived[SentenceMap] = SentenceMap(texts, np.asarray(model.contexts(texts)))
    found: SentenceMap = derived[SentenceMap]
    return found
