"""The experiments: their pairs, and the networks that differ in one thing."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase

from s2s.config import ModelConfig, SideConfig
from s2s.text.pairs import Pair
from s2s.training.tasks import course_pairs

WORD_FOR_WORD = "word for word"

_NOUNS = dict(
    zip(
        ["cat", "dog", "bird", "horse", "wolf", "fish", "rabbit", "lion", "bear", "duck", "sheep", "monkey"],
        ["chat", "chien", "oiseau", "cheval", "loup", "poisson", "lapin", "lion", "ours", "canard", "mouton", "singe"],
        strict=True,
    )
)
_VERBS = {"sees": "voit", "follows": "suit", "finds": "trouve", "bites": "mord", "watches": "regarde"}
_BEFORE = {"small": "petit", "big": "grand", "young": "jeune", "pretty": "joli"}
_AFTER = {"black": "noir", "white": "blanc", "red": "rouge", "sad": "triste"}


@dataclass(frozen=True)
class Experiment:
    pairs: Callable[[], dict[str, list[Pair]]]  # by group, in the order of the chart
    variants: dict[str, ModelConfig]
    steps: int


def _network(**changes: object) -> ModelConfig:
    side = SideConfig(tokens="word", spacing="pretokenized", embedding=32)
    return ModelConfig.model_validate({"source": side, "target": side, "cell": "lstm", "units": (64,)} | changes)


def _course_by_length() -> dict[str, list[Pair]]:
    spans = [(1, 10), (11, 13), (14, 15), (16, 17)]
    return {f"{a}-{b}": [pair for pair in course_pairs() if a <= len(pair[0].split()) <= b] for a, b in spans}


def _letters_by_length() -> dict[str, list[Pair]]:
    """Random words from a vocabulary of 12, each with one translation: all there is to do is remember."""
    chance = random.Random(0)

    def distinct(lengths: range) -> list[Pair]:
        sources: dict[str, None] = {}
        while len(sources) < 6_000:
            sources[" ".join(chance.choices(ascii_lowercase[:12], k=chance.choice(lengths)))] = None
        return [(source, source.upper()) for source in sources]

    return {f"{n}-{n + 3}": distinct(range(n, n + 4)) for n in range(1, 20, 4)}


def _letters_before_a_gap() -> dict[str, list[Pair]]:
    """Three words to translate, then others to ignore: the test that the LSTM was invented for."""
    chance = random.Random(0)

    def pair(length: int) -> Pair:
        wanted, others = chance.choices(ascii_lowercase[:12], k=3), chance.choices(ascii_lowercase[12:], k=length - 3)
        return " ".join(wanted + others), " ".join(wanted).upper()

    return {f"{n}-{n + 9}": [pair(chance.randint(n, n + 9)) for _ in range(3_000)] for n in range(11, 50, 10)}


def _cells(**changes: object) -> dict[str, ModelConfig]:
    names = {"simple RNN": "rnn", "GRU": "gru", "LSTM": "lstm"}
    return {name: _network(cell=cell, **changes) for name, cell in names.items()}


def _toy_french() -> dict[str, list[Pair]]:
    def phrases(adjectives: dict[str, str], pattern: str) -> list[Pair]:
        return [
            (f"a {a} {noun}", pattern.format(b, nom)) for a, b in adjectives.items() for noun, nom in _NOUNS.items()
        ]

    def sentences(subjects: list[Pair], english: str, french: str) -> list[Pair]:
        return [
            (f"{who} {english.format(verb)} {whom}", f"{qui} {french.format(verbe)} {quoi}")
            for who, qui in subjects
            for verb, verbe in _VERBS.items()
            for whom, quoi in subjects
        ]

    same, swapped = phrases(_BEFORE, "un {0} {1}"), phrases(_AFTER, "un {1} {0}")
    return {
        "same order": sentences(same, "{}", "{}"),
        "adjective moves": sentences(swapped, "{}", "{}"),
        "target longer": sentences(same, "never {}", "ne {} jamais"),
        "target shorter": sentences(same, "once more {}", "{} encore"),
    }


EXPERIMENTS = {
    "reversal": Experiment(
        _course_by_length,
        {"forward": _network(units=(96,)), "reversed": _network(units=(96,), reverse_source=True)},
        900,
    ),
    "cells": Experiment(_letters_by_length, _cells(reverse_source=True), 700),
    "cells-gap": Experiment(_letters_before_a_gap, _cells(), 700),
    "bottleneck": Experiment(
        _letters_by_length,
        {
            f"{units} units" + ", attention" * attention: _network(
                units=(units,), attention=attention, reverse_source=True
            )
            for attention in (False, True)
            for units in (16, 40, 96)
        },
        700,
    ),
    "word-for-word": Experiment(_toy_french, {WORD_FOR_WORD: _network(), "encoder-decoder": _network()}, 400),
}
