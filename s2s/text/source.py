"""Typed text as the encoder gets it: checked against the limits, tokenized and put in order."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from s2s import limits
from s2s.config import ModelConfig
from s2s.errors import InputError
from s2s.text.sentences import split_sentences
from s2s.text.tokenizer import Token, Tokenizer
from s2s.text.words import normalize

ZERO_VECTOR = -1  # the id that one-hot input turns into all zeros
_SURROGATE = regex.compile(r"\p{Cs}")


@dataclass(frozen=True)
class Source:
    text: str
    tokens: tuple[Token, ...]  # in typed order
    reading_order: tuple[int, ...]

    @property
    def ids(self) -> list[int]:
        """In reading order."""
        return [self.tokens[place].id for place in self.reading_order]


def check_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"Text must be a string, not {type(text).__name__}.")
    if len(text) > limits.TEXT_CHARACTERS:
        raise InputError(f"That text has {len(text):,} characters. The limit is {limits.TEXT_CHARACTERS:,}.")
    if _SURROGATE.search(text):
        raise InputError("That text has bytes that are not UTF-8, or half of a character.")
    return text


def check_length(tokens: Sequence[object], limit: int = limits.SENTENCE_TOKENS) -> None:
    if len(tokens) > limit:
        raise InputError(f"That sentence has {len(tokens)} tokens. The limit is {limit}: please split it up.")


def sentences_of(text: str, config: ModelConfig) -> list[str]:
    """The sequences that a model takes this text as. Blank text has none."""
    check_text(text)
    parts = split_sentences(text) if config.split_sentences else [text]
    if len(parts) > limits.TEXT_SENTENCES:
        raise InputError(f"That text has {len(parts)} sentences. The limit is {limits.TEXT_SENTENCES}.")
    return [part for part in parts if normalize(part, config.source).strip()]


def lines_of(text: str, most: int) -> list[str]:
    """A typed list, one entry a line."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > most:
        raise InputError(f"That is {len(lines)} lines. The limit is {most}.")
    return lines


def read_source(text: str, config: ModelConfig, tokenizer: Tokenizer) -> Source:
    if not normalize(check_text(text), config.source).strip():
        raise InputError("Type a sentence to translate.")
    tokens = tokenizer.tokenize(text)
    check_length(tokens)
    order = list(range(len(tokens)))[:: -1 if config.reverse_source else 1]
    if config.padding != "masked":
        check_length(tokens, config.padding.length)
        filler = Token(ZERO_VECTOR if config.padding.token is None else config.padding.token, "<pad>", special=True)
        order += range(len(tokens), config.padding.length)
        tokens += [filler] * (config.padding.length - len(tokens))
    return Source(text, tuple(tokens), tuple(order))
