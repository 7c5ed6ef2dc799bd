"""Learning a vocabulary from a corpus. The same corpus always gives the same vocabulary."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import pairwise

from s2s.config import SideConfig, SpecialTokens
from s2s.text.tokenizer import Tokenizer, Vocabulary, cut_into_pieces, fold_case
from s2s.text.words import CONTINUES, sentence_starts, split_words

SPECIAL_TOKENS = ("<pad>", "<unk>", "<start>", "<end>")
SPECIAL = SpecialTokens(padding=0, unknown=1, start=2, end=3)
# Never learned, so training text can use it to stand for anything unknown.
UNKNOWN_MARK = "\ufffd"

_WHOLE_WORD_SHARE = 0.75
_MERGE_ROUNDS = 12
_BEGINS_TO_ALONE = 9  # a token that begins words this many times as often as it is one is no word


def learn_tokenizer(texts: Iterable[str], side: SideConfig, size: int) -> Tokenizer:
    """A tokenizer of about `size` tokens at most, the most frequent first."""
    words, names = _count_words(texts, side)
    words = Counter({word: n for word, n in words.items() if UNKNOWN_MARK not in word})
    room = size - len(SPECIAL_TOKENS)
    counts = _learn_pieces(words, room) if side.tokens == "subword" else dict(words.most_common(room))
    ranked = sorted(counts, key=lambda token: (-counts[token], token))
    vocabulary = Vocabulary(
        tokens=(*SPECIAL_TOKENS, *ranked),
        counts=(*(0 for _ in SPECIAL_TOKENS), *(counts[token] for token in ranked)),
        special=SPECIAL,
        names=tuple(sorted(names)),
        beginnings=_mere_beginnings(words, counts) if side.tokens == "subword" else (),
    )
    return Tokenizer(side, vocabulary)


def find_names(texts: Iterable[str], side: SideConfig) -> set[str]:
    """The words that mostly have a capital in mid-sentence, such as `Paris` and `I`."""
    return _count_words(texts, side.model_copy(update={"casing": "sentence", "spacing": "keep"}))[1]


def _count_words(texts: Iterable[str], side: SideConfig) -> tuple[Counter[str], set[str]]:
    """Counts of the case-folded words, and the words that have a capital in mid-sentence too."""
    first: Counter[str] = Counter()
    later: Counter[str] = Counter()
    for text in texts:
        words = split_words(text, side)
        if side.casing == "sentence":
            for word, starts in zip(words, sentence_starts(words), strict=True):
                (first if starts else later)[word] += 1
        else:
            later.update(fold_case(words, side, ()))
    names = {word for word in later if word.istitle() and later[word] > later[word.lower()]}
    for word, count in first.items():
        later[fold_case([word], side, names)[0]] += count
    return later, names if side.casing == "sentence" else set()


def _mere_beginnings(words: Counter[str], known: Container[str]) -> tuple[str, ...]:
    begun: Counter[str] = Counter()
    for word, count in words.items():
        if word not in known and (pieces := cut_into_pieces(word, known)):
            begun[pieces[0]] += count
    return tuple(sorted(token for token, count in begun.items() if count > _BEGINS_TO_ALONE * words[token]))


def _learn_pieces(words: Counter[str], size: int) -> dict[str, int]:
    """Common words stay whole. The rest are spelt with letters, merged as in byte-pair encoding."""
    marks = {word for word in words if len(word.strip()) == 1}
    letters = {letter for word in words.keys() - marks for letter in word if letter != " "}
    alphabet = marks | letters | {CONTINUES + letter for letter in letters}
    whole = max(0, int((size - len(alphabet)) * _WHOLE_WORD_SHARE))
    fixed = alphabet | {word for word, _ in words.most_common(whole)}
    rare = {word: count for word, count in words.items() if word not in fixed}
    known = set(fixed)
    for rounds_left in range(_MERGE_ROUNDS, 0, -1):
        used: set[str] = set()
        merges: Counter[str] = Counter()
        for word, count in rare.items():
            pieces = cut_into_pieces(word, known) or []
            used.update(pieces)
            for left, right in pairwise(pieces):
                merges[left + right.removeprefix(CONTINUES)] += count
        known = fixed | used  # a piece that longer ones have replaced gives up its place
        room = max(0, size - len(known))
        known.update(piece for piece, _ in merges.most_common(min(room, 2 * room // rounds_left)))
    counts: Counter[str] = Counter(dict.fromkeys(alphabet, 0))
    for word, count in words.items():
        for piece in [word] if word in known else cut_into_pieces(word, known) or []:
            counts[piece] += count
    return counts
