"""A vocabulary, and the way between text and its ids."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from pydantic import Field, NonNegativeInt, model_validator

from s2s import limits
from s2s.config import Settings, SideConfig, SpecialTokens
from s2s.errors import InputError
from s2s.text.words import CONTINUES, capitalize, join_words, normalize, sentence_starts, split_words, without_ligatures

_LONGEST_PIECE = 40


class Vocabulary(Settings):
    """A token's id is its place in `tokens`."""

    tokens: tuple[str, ...] = Field(min_length=1, max_length=limits.VOCABULARY)
    counts: tuple[NonNegativeInt, ...]  # how often training saw each token
    special: SpecialTokens
    names: tuple[str, ...] = ()  # words that keep their capital at the start of a sentence
    beginnings: tuple[str, ...] = ()  # tokens that begin longer words, and hardly ever stand alone
    glosses: dict[int, str] = {}  # by id: the one or two source words that a target token most often renders
    senses: dict[int, tuple[str, ...]] = {}  # by id: all that it renders, if that is not just its gloss

    @model_validator(mode="after")
    def _ids_fit(self) -> Self:
        if len(self.counts) != len(self.tokens) or not all(self.tokens):
            raise ValueError("every token needs a spelling and a count")
        if any(id is not None and not 0 <= id < len(self.tokens) for _, id in self.special):
            raise ValueError("a special token lies outside the vocabulary")
        return self


@dataclass(frozen=True, slots=True)
class Token:
    """One token where it stands in a sentence."""

    id: int
    text: str  # as it is shown: the user's own spelling, with no tokenizer marks
    continues: bool = False  # a later piece of a word
    unknown: bool = False
    special: bool = False

    @property
    def spelling(self) -> str:
        """The token on its own: a later piece of a word gets a hyphen, and a blank a visible sign."""
        text = {" ": "␣", "\t": "⇥", "\n": "↵"}.get(self.text, self.text)
        return "‑" + text if self.continues else text


def cut_into_pieces(word: str, known: Container[str]) -> list[str] | None:
    """Longest known piece first, as in WordPiece. None if some letter has no piece."""
    pieces: list[str] = []
    while word:
        mark = CONTINUES if pieces else ""
        lengths = range(min(len(word), _LONGEST_PIECE), 0, -1)
        length = next((n for n in lengths if mark + word[:n] in known), None)
        if length is None:
            return None
        pieces.append(mark + word[:length])
        word = word[length:]
    return pieces


def fold_case(words: list[str], side: SideConfig, names: Container[str]) -> list[str]:
    """Each word as the vocabulary spells it."""
    if side.casing == "lower":
        return [word.lower() for word in words]
    if side.casing == "sentence":
        return [
            word.lower() if starts and word.istitle() and word not in names else word
            for word, starts in zip(words, sentence_starts(words), strict=True)
        ]
    return words


class Tokenizer:
    def __init__(self, side: SideConfig, vocabulary: Vocabulary) -> None:
        self.side = side
        self.vocabulary = vocabulary
        self.special = vocabulary.special
        self.special_ids = {id for _, id in self.special if id is not None}
        self._names = frozenset(vocabulary.names)
        self._ids = {t: id for id, t in enumerate(vocabulary.tokens) if id not in self.special_ids}
        if side.normalization == "tidy":  # a stored token may have a ligature, which tidied text never has
            self._ids = {without_ligatures(token): id for token, id in self._ids.items()} | self._ids
        self.word_ids = lru_cache(maxsize=50_000)(self._word_ids)

    def __len__(self) -> int:
        return len(self.vocabulary.tokens)

    def _word_ids(self, word: str) -> tuple[int, ...]:
        if word in self._ids:
            return (self._ids[word],)
        if self.side.tokens == "subword" and (pieces := cut_into_pieces(word, self._ids)):
            return tuple(self._ids[piece] for piece in pieces)
        if self.special.unknown is None:
            raise InputError(f"This model has no token for {word!r}, and none for unknown text.")
        return (self.special.unknown,)

    def words(self, text: str) -> list[str]:
        """Whole words, spelt as the vocabulary would."""
        return fold_case(split_words(text, self.side), self.side, self._names)

    def encode(self, text: str) -> list[int]:
        return [id for word in self.words(text) for id in self.word_ids(word)]

    def encode_after(self, before: Sequence[int], text: str) -> list[int]:
        """The ids of a text that goes on from others, so that a capital in mid-sentence is kept."""
        if self.side.tokens == "char" or self.sentence_starts([*before, 0])[-1]:
            return self.encode(text)
        return [
            id
            for word in split_words(text, self.side)
            for id in self.word_ids(word.lower() if self.side.casing == "lower" else word)
        ]

    def tokenize(self, text: str) -> list[Token]:
        """The tokens that `encode` gives, each in the spelling that was typed."""
        typed = split_words(text, self.side)
        folded = fold_case(typed, self.side, self._names)
        return [token for pair in zip(typed, folded, strict=True) for token in self._spell(*pair)]

    def tokenize_word(self, word: str) -> list[Token]:
        """A word on its own, in whichever letter case the vocabulary has it whole and most often."""
        typed = normalize(word, self.side)
        whole = [self._ids[w] for w in (typed, typed.lower(), capitalize(typed.lower())) if w in self._ids]
        if whole:
            return [Token(max(whole, key=self.vocabulary.counts.__getitem__), typed)]
        return self.tokenize(word)

    def _spell(self, typed: str, folded: str) -> Iterator[Token]:
        ids = self.word_ids(folded)
        if len(ids) == 1:
            yield Token(ids[0], typed.strip() or typed, unknown=ids[0] == self.special.unknown)
            return
        rest = typed if len(typed) == len(folded) else folded
        for id in ids:
            piece = self.token(id)
            yield Token(id, rest[: len(piece.text)], piece.continues)
            rest = rest[len(piece.text) :]

    def token(self, id: int, starts_sentence: bool = False) -> Token:
        entry = self._entry(id, starts_sentence)
        return Token(
            id,
            entry.removeprefix(CONTINUES).strip() or entry,
            continues=entry.startswith(CONTINUES),
            unknown=id == self.special.unknown,
            special=id in self.special_ids,
        )

    def sentence_starts(self, ids: Sequence[int]) -> list[bool]:
        return list(sentence_starts(self.vocabulary.tokens[id] for id in ids))

    def decode(self, ids: Sequence[int]) -> str:
        ids = [id for id in ids if id not in self.special_ids or id == self.special.unknown]
        entries = (
            f" {self._entry(id, False)} " if id in self.special_ids else self._entry(id, starts)
            for id, starts in zip(ids, self.sentence_starts(ids), strict=True)
        )
        return join_words(entries, self.side)

    def _entry(self, id: int, starts_sentence: bool) -> str:
        entry = self.vocabulary.tokens[id]
        return capitalize(entry) if starts_sentence and self.side.casing == "sentence" else entry
