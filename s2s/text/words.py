"""Text to words and back: normalizing, splitting, and the capital that starts a sentence."""

import unicodedata
from collections.abc import Iterable, Iterator

import regex

from s2s.config import SideConfig

# Marks a piece that continues a word. It is removed from all input, so nobody can type it.
CONTINUES = "\u2060"

_LETTER = r"[\p{L}\p{M}\p{N}\u200c\u200d]"
_CLITIC = rf"'(?:s|m|d|re|ve|ll)(?!{_LETTER})"
_WORD = (
    r"\d+(?:[.,:]\d+)+"  # 3.5, 2:30
    rf"|(?<={_LETTER}){_CLITIC}"  # it + 's
    rf"|{_LETTER}+(?:(?<=n)'t(?!{_LETTER})|(?!{_CLITIC})'(?=\p{{L}}))?"  # don't; j' + aime
)
_WORDS = regex.compile(rf"{_WORD}|(?=\S)\X", regex.IGNORECASE)
# A punctuation mark carries the spaces beside it, so joining gives the same text back.
_WORDS_WITH_SPACES = regex.compile(rf"{_WORD}| ?(?!{_LETTER})(?=\S)\X ?", regex.IGNORECASE)
_is_letter = regex.compile(_LETTER).match

_INVISIBLE = regex.compile(r"[\u00ad\u200b\u200e\u200f\ufeff\p{Cs}]|(?!\s)\p{Cc}")
_PLAIN_MARKS = {"’": "'", "‘": "'", "ʼ": "'", "´": "'", "“": '"', "”": '"', "…": "..."}
_FANCY_MARK = regex.compile(f"[{''.join(_PLAIN_MARKS)}]")
_LIGATURE = regex.compile("[ﬀ-ﬆ]")  # text that is copied from a PDF has them
_FRENCH_SPACING = [
    (regex.compile(r" (?=[.,])|(?<=\b(?:[cdjlmnst]|qu)') ", regex.IGNORECASE), ""),
    (regex.compile(r"(?<=[^\s?!])(?=[?!;»]|:(?!\d))|(?<=«)(?=\S)"), " "),
]


def without_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)


def tidy(text: str) -> str:
    """One spelling for text that looks the same: accents, ligatures, spaces, apostrophes, quotation marks."""
    text = _FANCY_MARK.sub(lambda mark: _PLAIN_MARKS[mark[0]], _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", without_ligatures(text)).split())


def normalize(text: str, side: SideConfig) -> str:
    """The text as this side spells it, letter case aside."""
    text = text.replace(CONTINUES, "")
    if side.normalization == "tidy":
        text = tidy(text)
    if side.spacing == "french":
        for pattern, replacement in _FRENCH_SPACING:
            text = pattern.sub(replacement, text)
    return text


def split_words(text: str, side: SideConfig) -> list[str]:
    """Words and punctuation marks in the user's own letter case; letters for a character model."""
    text = normalize(text, side)
    if side.tokens == "char":
        return list(text)
    if side.spacing == "pretokenized":
        return text.split()
    if side.spacing == "ignore":
        return _WORDS.findall(text)
    return _WORDS_WITH_SPACES.findall(f" {text} ")


def join_words(words: Iterable[str], side: SideConfig) -> str:
    """The inverse of `split_words`. Pieces that continue a word are joined to it."""
    if side.tokens == "char":
        return "".join(words)
    text = ""
    for word in words:
        if side.spacing == "pretokenized":
            apart = not word.startswith(CONTINUES)
        else:
            apart = bool(text and _is_letter(text[-1]) and _is_letter(word[0]))
        text += " " + word if apart else word
    return " ".join(text.replace(CONTINUES, "").split())


def is_word(token: str) -> bool:
    """Whether a token starts with a letter or digit, unlike punctuation or a later piece."""
    return bool(_is_letter(token))


def sentence_starts(words: Iterable[str]) -> Iterator[bool]:
    """For each word, whether it stands where a sentence's first word would."""
    before_first_word, after_stop = True, False
    for word in words:
        yield before_first_word or after_stop
        before_first_word = before_first_word and not _is_letter(word)
        after_stop = word.endswith((". ", "! ", "? "))


def capitalize(word: str) -> str:
    return word[:1].upper() + word[1:]
