"""Candidate translations ranked by the network, one of them by counting, and its BLEU."""

import numpy as np

from s2s import limits
from s2s.analysis.bleu import worked_bleu
from s2s.analysis.ngrams import ngram_model
from s2s.analysis.scoring import chain_rule, rank
from s2s.text.source import lines_of
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit


def render(visit: Visit) -> Part:
    view, model = visit.view, visit.model
    known = model.tables.sample.references(visit.sentence)
    texts = lines_of(view.candidates, limits.CANDIDATES) or _suggested(visit.trace.text, known)
    traces = model.score(visit.sentence, texts)
    chosen = min(view.candidate, len(texts) - 1)
    references = lines_of(view.references, limits.CANDIDATES) or known
    counter = ngram_model(model.tables)
    factors = counter.factors(texts[chosen], view.n, view.smoothed)
    with np.errstate(divide="ignore"):
        counted = np.log(factors.probability).sum()
    bleu = worked_bleu(texts[chosen], references) if references and texts[chosen].strip() else None
    return part(
        "score.html",
        view=view,
        texts=texts,
        chosen=chosen,
        handover=len(visit.trace.source),
        ranked=list(rank(traces).itertuples()),
        chains=[list(chain_rule(trace).itertuples()) for trace in traces],
        rivals=model.card.about.rivals,
        counter=counter,
        factors=list(factors.itertuples()),
        counted=counted,
        references=references,
        precisions=[] if bleu is None else list(bleu.itertuples()),
        bleu=None if bleu is None else bleu.attrs,
    )


def _suggested(own: str, known: list[str]) -> list[str]:
    """Its own translation, the corpus's, and its own with two words swapped."""
    words = own.split()
    if len(words) > 3:
        words[1], words[2] = words[2], words[1]
    return list(dict.fromkeys([own, *known[:3], " ".join(words)]))
