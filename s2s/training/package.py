"""Trained weights made into a whole model: its axes, glosses, sample sentences and card."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from s2s.analysis.projection import fit_projection
from s2s.card import Card, CurvePoint
from s2s.decoding.stepper import Stepper
from s2s.model import Model
from s2s.tables import Projection, Sample, Tables
from s2s.text.pairs import Pair
from s2s.training.corpus import Corpus
from s2s.training.elders import whole_corpus, whole_curve
from s2s.training.evaluate import evaluate
from s2s.training.learner import Learner
from s2s.training.showcase import find_showcase

_SAMPLE_PAIRS = 20_000
_SAMPLE_CHARACTERS = 1_500_000
_UNSEEN_SOURCES = 500
_PROJECTION_SENTENCES = 400
_FEW_SENTENCES = 40


class Snapshots:
    """A learner's present weights as a `Model`, rounded as a folder will hold them.

    All snapshots share one compiled network, so only the latest may be used.
    """

    def __init__(self, learner: Learner, corpus: Corpus) -> None:
        self._network, self._corpus = learner.network, corpus
        self._stepper: Stepper | None = None

    def model(self) -> Model:
        weights = {k: np.asarray(w, "float16").astype("float32") for k, w in self._network.named_weights().items()}
        corpus, plane = self._corpus, Projection.first_two(self._corpus.config.units[-1])
        model = Model(Tables("model", corpus.config, corpus.source, corpus.target, weights, plane), self._stepper)
        model.stepper.assign(weights)
        self._stepper = model.stepper
        return model


def package(
    model: Model,
    corpus: Corpus,
    curve: tuple[CurvePoint, ...],
    valid: Sequence[Pair],
    test: Sequence[Pair] = (),
    thorough: bool = True,
) -> Tables:
    """`thorough` takes some seconds more, to fit the axes on more sentences and to find a showcase."""
    seen, pair_count = whole_corpus(corpus.start, corpus.pairs)
    training = random.Random(0).sample(seen, min(len(seen), _SAMPLE_PAIRS))
    sizes = np.cumsum([len(source) + len(target) for source, target in training])
    training = training[: np.searchsorted(sizes, _SAMPLE_CHARACTERS)]
    unseen = list(dict.fromkeys(source for source, _ in valid))
    chosen = set(random.Random(0).sample(unseen, min(len(unseen), _UNSEEN_SOURCES)))
    about = corpus.recipe.about
    if not about.examples:
        examples = dict.fromkeys(source for source, _ in [*valid[:200:50], *corpus.pairs[:50]])
        about = about.model_copy(update={"examples": tuple(examples)[:4]})
    beam = corpus.recipe.training.evaluation_beam
    parts = {"valid": valid, "test": test}
    card = Card(
        about=about,
        parameters=sum(weight.size for weight in model.tables.weights.values()),
        training=corpus.recipe.training.model_dump(),
        pairs=pair_count,
        curve=whole_curve(corpus.start, curve),
        scores={part: evaluate(model, pairs, beam) for part, pairs in parts.items() if pairs},
    )
    showcase = find_showcase(model, valid) if thorough else {}
    chosen |= {source for source, _ in showcase.values()}
    traces = [model.score(*pair) for pair in training[: _PROJECTION_SENTENCES if thorough else _FEW_SENTENCES]]
    return replace(
        model.tables,
        target=corpus.glossed_target(),
        projection=fit_projection(traces),
        card=card,
        sample=Sample(
            training=tuple(training), unseen=tuple(pair for pair in valid if pair[0] in chosen), showcase=showcase
        ),
    )
