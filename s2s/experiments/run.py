"""Running an experiment: every variant, with every seed, for the same number of steps."""

import random
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np

from s2s.config import ModelConfig
from s2s.experiments.designs import EXPERIMENTS, WORD_FOR_WORD, Experiment
from s2s.experiments.results import Example, Measurement, Results
from s2s.network.seq2seq import Seq2Seq
from s2s.network.word_for_word import WordForWord
from s2s.new_files import check_new_file, write_new_file
from s2s.text.padding import pad
from s2s.text.pairs import Pair
from s2s.training.corpus import Corpus
from s2s.training.fit import fit
from s2s.training.learner import Learner
from s2s.training.package import Snapshots
from s2s.training.recipe import Recipe, Training

_UNSEEN = 200  # sources in each group


def run_experiment(name: str, out: Path, remark: Callable[[str], object]) -> None:
    check_new_file(out)
    write_new_file(out, measure(EXPERIMENTS[name], (0, 1, 2), remark).model_dump_json(indent=1).encode())


def measure(experiment: Experiment, seeds: Sequence[int], remark: Callable[[str], object]) -> Results:
    training: dict[str, list[Pair]] = {}
    unseen: dict[str, list[Pair]] = {}
    for group, pairs in experiment.pairs().items():
        held = dict(random.Random(0).sample(pairs, _UNSEEN))
        unseen[group], training[group] = list(held.items()), [pair for pair in pairs if pair[0] not in held]
    measurements = []
    shown: dict[tuple[str, str], str] = {}  # what the first seed wrote for a group's first pair
    for variant, config in experiment.variants.items():
        for seed in seeds:
            translate = _train(
                [p for pairs in training.values() for p in pairs], config, variant, experiment.steps, seed
            )
            for group, pairs in unseen.items():
                outputs = translate([source for source, _ in pairs])
                shown.setdefault((variant, group), outputs[0])
                measurements.append(Measurement(variant=variant, seed=seed, group=group, **_scores(outputs, pairs)))
            remark(
                f"{variant}, seed {seed}: " + " ".join(f"{m.tokens_right:.0%}" for m in measurements[-len(unseen) :])
            )
    examples = [
        Example(
            group=group,
            source=pairs[0][0],
            target=pairs[0][1],
            written={v: shown[v, group] for v in experiment.variants},
        )
        for group, pairs in unseen.items()
    ]
    counts = {group: len(pairs) for group, pairs in training.items()}
    return Results(
        steps=experiment.steps, training_pairs=counts, measurements=tuple(measurements), examples=tuple(examples)
    )


def _train(
    pairs: list[Pair], config: ModelConfig, variant: str, steps: int, seed: int
) -> Callable[[list[str]], list[str]]:
    """The steps are fixed, and not the time, so that a faster machine gives the same result."""
    training = Training(
        epochs=1e-9, least_steps=steps, minutes=600, learning_rate=0.01, weight_decay=0.01, dropout=0, seed=seed
    )
    corpus = Corpus(pairs, Recipe(model=config, training=training))
    learner = Learner(corpus, WordForWord if variant == WORD_FOR_WORD else Seq2Seq)
    fit(learner, corpus)
    if variant != WORD_FOR_WORD:
        model = Snapshots(learner, corpus).model()
        return lambda sources: [each.text for each in model.translations(sources)]

    def write_word_for_word(sources: list[str]) -> list[str]:
        ids, mask = pad([corpus.source.encode(source) for source in sources])
        best = np.asarray(learner.network.write(ids, mask)).argmax(axis=2)
        rows = (
            takewhile(lambda id: id != corpus.target.special.end, row[real])
            for row, real in zip(best, mask, strict=True)
        )
        return [corpus.target.decode(list(row)) for row in rows]

    return write_word_for_word


def _scores(outputs: list[str], pairs: list[Pair]) -> dict[str, Any]:
    both = [(output.split(), target.split()) for output, (_, target) in zip(outputs, pairs, strict=True)]
    right = sum(a == b for output, target in both for a, b in zip(output, target, strict=False))
    return {
        "sentences": len(both),
        "exact_match": round(sum(output == target for output, target in both) / len(both), 4),
        "tokens_right": round(right / sum(len(target) for _, target in both), 4),
    }
