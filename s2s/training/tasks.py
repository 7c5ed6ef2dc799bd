"""Small tasks to train on in seconds, and the few choices that a student makes about the network."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Literal

from pydantic import Field

from s2s import limits
from s2s.assets import asset
from s2s.card import About
from s2s.config import ModelConfig, Settings, SideConfig
from s2s.text.pairs import Pair, read_pairs
from s2s.training.recipe import Recipe, Training

_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


class Design(Settings):
    """The defaults are those of Keras's character-level example, in small."""

    tokens: Literal["char", "word", "subword"] = "char"
    cell: Literal["rnn", "gru", "lstm"] = "lstm"
    size: int = Field(default=64, ge=2, le=limits.PAGE_UNITS)
    layers: int = Field(default=1, ge=1, le=limits.LAYERS)
    vectors: Literal["one-hot", "embedding"] = "one-hot"
    reverse: bool = False
    attention: bool = False
    rate: float = Field(default=0.01, gt=0, le=1)
    dropout: float = Field(default=0, ge=0, le=0.9)
    train_seed: int = Field(default=0, ge=0, lt=2**31)
    seconds: int = Field(default=10, ge=1, le=limits.PAGE_TRAINING_SECONDS)

    def recipe(self, about: About, few_pairs: bool) -> Recipe:
        width: int | Literal["one-hot"] = "one-hot" if self.vectors == "one-hot" else min(self.size, 48)
        side = SideConfig(tokens=self.tokens, embedding=width)
        model = ModelConfig(
            source=side.model_copy(update={"casing": "lower", "spacing": "ignore"}),
            target=side,
            cell=self.cell,
            units=(self.size,) * self.layers,
            reverse_source=self.reverse,
            attention=self.attention,
        )
        training = Training(
            source_vocabulary=limits.PAGE_VOCABULARY,
            target_vocabulary=limits.PAGE_VOCABULARY,
            minutes=self.seconds / 60,
            epochs=300 if few_pairs else None,
            least_steps=300,
            batch_tokens=700,
            learning_rate=self.rate,
            weight_decay=0.01,
            dropout=self.dropout,
            seed=self.train_seed,
        )
        return Recipe(about=about, model=model, training=training)


@dataclass(frozen=True)
class Task:
    title: str
    design: Design
    pairs: Callable[[], list[Pair]] | None = None  # None: the visitor brings them
    credit: str = ""


def _generated(make: Callable[[random.Random], Pair], count: int) -> Callable[[], list[Pair]]:
    @cache
    def pairs() -> list[Pair]:
        chance = random.Random(0)
        return list(dict(make(chance) for _ in range(count)).items())

    return pairs


def _reversal(chance: random.Random) -> Pair:
    letters = "".join(chance.choices("abcdefghij", k=chance.randint(3, 10)))
    return letters, letters[::-1]


def _date(chance: random.Random) -> Pair:
    day = date(1950, 1, 1) + timedelta(chance.randrange(36_500))
    month, weekday = _MONTHS.split()[day.month - 1], _DAYS.split()[day.weekday()]
    spellings = [
        f"{day.day} {month} {day.year}",
        f"{month} {day.day}, {day.year}",
        f"{weekday[:3]}, {day.day} {month[:3]} {day.year}",
        f"{day.day}.{day.month}.{day.year}",
    ]
    return chance.choice(spellings), day.isoformat()


def _addition(chance: random.Random) -> Pair:
    first, second = chance.randrange(100), chance.randrange(100)
    return f"{first}+{second}", str(first + second)


@cache
def course_pairs() -> list[Pair]:
    return read_pairs(asset("corpora", "course-en-fr.tsv.gz")).pairs


def _greetings() -> list[Pair]:
    return [("Hello", "Hola"), ("How are you?", "¿Cómo estás?"), ("Good morning", "Buenos días")]


TASKS = {
    "greetings": Task("Greetings", Design(), _greetings),
    "reversing": Task(
        "Reversing", Design(cell="gru", vectors="embedding", attention=True, seconds=20), _generated(_reversal, 20_000)
    ),
    "dates": Task(
        "Dates", Design(cell="gru", vectors="embedding", attention=True, seconds=30), _generated(_date, 20_000)
    ),
    "addition": Task(
        "Addition", Design(size=96, vectors="embedding", reverse=True, seconds=40), _generated(_addition, 20_000)
    ),
    "course": Task(
        "Course corpus",
        Design(tokens="word", cell="gru", size=96, vectors="embedding", reverse=True, seconds=60),
        course_pairs,
        "(c) 2017 Udacity, MIT licence",
    ),
    "own": Task(
        "Your own pairs", Design(tokens="word", cell="gru", size=96, vectors="embedding", attention=True, seconds=60)
    ),
}
