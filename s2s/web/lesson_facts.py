"""What a lesson's text may refer to. All of it is worked out when it is used. See docs/lessons.md."""

from functools import cached_property
from typing import Any

from s2s.analysis.forcing import guesses
from s2s.analysis.gates import gates
from s2s.analysis.ngrams import ngram_model
from s2s.analysis.scoring import hypotheses
from s2s.analysis.timeline import Candidate, candidates
from s2s.experiments.results import read_results
from s2s.model import Model
from s2s.trace import Trace
from s2s.web.visit import Visit


class Scene:
    """One view of a lesson."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self.view = visit.view

    @property
    def model(self) -> Model:
        return self._visit.model

    @property
    def trace(self) -> Trace:
        return self._visit.trace

    @cached_property
    def top(self) -> list[Candidate]:
        """The likeliest tokens at the view's step."""
        return candidates(self.trace, 5)[max(0, self.view.step - len(self.trace.source) - 1)]

    @property
    def looks_at(self) -> tuple[str, float]:
        """The source token with the most attention at the view's step, and its weight."""
        assert self.trace.attention is not None
        row = self.trace.attention.weights[self.view.step - len(self.trace.source) - 1]
        return self.trace.source_tokens[row.argmax()], float(row.max())

    def score(self, translation: str) -> Trace:
        return self.model.score(self._visit.sentence, translation)

    def counted(self, text: str) -> list[Any]:
        """The n-gram model's factors, with the view's n and smoothing."""
        return list(ngram_model(self.model.tables).factors(text, self.view.n, self.view.smoothed).itertuples())


def facts(now: Visit, then: Visit) -> dict[str, Any]:
    scenes = {"now": Scene(now), "then": Scene(then), "load": lambda name: now.find(name).model}
    return scenes | {"experiment": read_results, "gates": gates, "guesses": guesses, "hypotheses": hypotheses}
