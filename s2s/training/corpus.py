"""Sentence pairs made ready for training: tokenizers learned, text encoded, epochs drawn."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from s2s import limits
from s2s.errors import InputError
from s2s.text.learn import learn_tokenizer
from s2s.text.pairs import Pair
from s2s.text.tokenizer import Tokenizer
from s2s.training.casual import CLOSING_MARKS, retype
from s2s.training.elders import starting_model, teachers_targets
from s2s.training.glosses import with_glosses
from s2s.training.lexicon import align_words
from s2s.training.recipe import Recipe

_TEACHERS_SHARE = 0.75  # people's targets keep the rest, and with it some variety in the softmax
_SHORT_REPEATS = 7


class Example(NamedTuple):
    source: list[int]  # in reading order
    target: list[int]  # from the start token to the end token


class Corpus:
    def __init__(self, pairs: Sequence[Pair], recipe: Recipe) -> None:
        self.pairs, self.recipe, self.start = list(pairs), recipe, starting_model(recipe)
        self.source, self.target = (self.start.source, self.start.target) if self.start else self._learn_tokenizers()
        self._teachers = teachers_targets(recipe, pairs)
        short = [pair for pair in self.pairs if len(pair[0]) <= recipe.training.repeat_sources_up_to]
        words = self._single_words() if recipe.training.single_words else []
        self._taught = self.pairs + _SHORT_REPEATS * short + words
        self.examples = [self.check(pair) for pair in self._taught]
        longest = max(len(example.target) for example in self.examples)
        if self.start:
            longest = max(longest, self.start.config.longest_target)
        self.config = recipe.model.model_copy(update={"longest_target": longest})

    def encode(self, pair: Pair) -> Example:
        start, end = self.target.special.start, self.target.special.end
        assert start is not None and end is not None
        source = self.source.encode(pair[0])[:: -1 if self.recipe.model.reverse_source else 1]
        return Example(source, [start, *self.target.encode(pair[1]), end])

    def check(self, pair: Pair) -> Example:
        """As `encode`, for a pair from outside."""
        example = self.encode(pair)
        longest = max(len(example.source), len(example.target) - 2)
        if not example.source or longest > limits.SENTENCE_TOKENS:
            raise InputError(
                f"The pair that starts {pair[0][:40]!r} has {longest if example.source else 0} tokens "
                f"on one side. Each side needs 1 to {limits.SENTENCE_TOKENS}: shorten or remove it."
            )
        return example

    def epoch(self, number: int) -> list[Example]:
        """Every pair that is taught. The number and the seed decide which are changed, and how."""
        chance = random.Random(f"{self.recipe.training.seed}/{number}")
        return [
            example if (changed := self._vary(*pair, chance)) == pair else self.encode(changed)
            for pair, example in zip(self._taught, self.examples, strict=True)
        ]

    def glossed_target(self) -> Tokenizer:
        if "char" in (self.source.side.tokens, self.target.side.tokens):
            return self.target
        return with_glosses(self.target, self.source, self._lexicon, self.pairs)

    def _learn_tokenizers(self) -> tuple[Tokenizer, Tokenizer]:
        model, training = self.recipe.model, self.recipe.training
        chance = random.Random(training.seed)
        # Retyped, so that `dont` and `im` get tokens too.
        sources = (retype(*pair, chance)[0] if training.casual_typing else pair[0] for pair in self.pairs)
        return (
            learn_tokenizer(sources, model.source, training.source_vocabulary),
            learn_tokenizer((target for _, target in self.pairs), model.target, training.target_vocabulary),
        )

    def _vary(self, source: str, target: str, chance: random.Random) -> Pair:
        if source in self._teachers and chance.random() < _TEACHERS_SHARE:
            target = self._teachers[source]
        return retype(source, target, chance) if self.recipe.training.casual_typing else (source, target)

    @cached_property
    def _lexicon(self) -> pd.DataFrame:
        return align_words(self.pairs, self.source.words, self.target.words)

    def _single_words(self) -> list[Pair]:
        """Words with their likeliest translation: corpora hold few, and visitors type many."""
        # Where the corpus has the word alone, as in `No!`, it knows better.
        alone = {source.lower().rstrip(CLOSING_MARKS) for source, _ in self.pairs}
        likely = self._lexicon[self._lexicon.likely]
        best = likely.sort_values("count", ascending=False, kind="stable").drop_duplicates("source")
        return 2 * [
            (source, target)
            for source, target in zip(best.source, best.target, strict=True)
            if source.isalpha() and source not in alone and not target.endswith("'")
        ]
