"""A student's vocabulary, from JSON, as a tokenizer."""

import json
from pathlib import Path
from typing import Literal

from s2s.config import SideConfig, SpecialTokens
from s2s.errors import InputError
from s2s.text.files import decode_text
from s2s.text.tokenizer import Tokenizer, Vocabulary
from s2s.text.words import is_word

_UNKNOWN = ("<unk>", "[unk]", "<oov>", "[oov]", "unk", "oov", "_unk", "<unknown>")
_PADDING = ("", "<pad>", "[pad]", "_pad")


def read_vocabulary(path: Path, size: int) -> list[str]:
    """`size` tokens by index. An index that the file passes over, such as Keras's 0, gets ""."""
    try:
        content = json.loads(decode_text(path.read_bytes(), path.name))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path.name} is not JSON: {error}") from error
    if isinstance(content, list):
        entries = [(token, index) for index, token in enumerate(content)]
    else:
        entries = list(content.items()) if isinstance(content, dict) else []
    if not entries or not all(isinstance(t, str) and type(i) is int and i >= 0 for t, i in entries):
        raise InputError(f"{path.name} must be a list of tokens, or a map from each token to its index.")
    by_index = {index: token for token, index in entries}
    if not len(by_index) == len(set(by_index.values())) == len(entries):
        raise InputError(f"{path.name} has a token or an index twice.")
    # Only index 0, or the last, may be missing: other gaps mean another model's vocabulary.
    if max(by_index) >= size or len(by_index) < size - 1 or (0 in by_index and max(by_index) >= len(by_index)):
        raise InputError(
            f"{path.name} has {len(by_index)} tokens, up to index {max(by_index)}, and that side of the model has "
            f"{size}. Check that the two vocabularies are not swapped."
        )
    return [by_index.get(index, "") for index in range(size)]


def index_of(token: str, tokens: list[str], role: str, path: Path) -> int:
    for spelling in (token, token.replace(r"\t", "\t").replace(r"\n", "\n")):
        if spelling in tokens:
            return tokens.index(spelling)
    raise InputError(f"The {role} token {token!r} is not in {path.name}.")


def make_tokenizer(
    tokens: list[str], kind: Literal["char", "word"], width: int | None, **special: int | None
) -> Tokenizer:
    """Letter case, spacing and the unknown token are read off the vocabulary itself."""
    for role, names in (("unknown", _UNKNOWN), ("padding", _PADDING)):
        special[role] = next((n for n, token in enumerate(tokens) if token.lower() in names), None)
    text = [token for index, token in enumerate(tokens) if token and index not in special.values()]
    if kind == "char" and (long := next((token for token in text if len(token) > 1), None)):
        raise InputError(f"The token {long!r} is more than a character. Should it be --tokens word?")
    attached = any(is_word(token) and token[-1] in ".,!?" for token in text if len(token) > 4)
    side = SideConfig(
        tokens=kind,
        normalization="none" if kind == "char" else "tidy",
        casing="keep" if any(token != token.lower() for token in text) else "lower",
        spacing="keep" if kind == "char" else "pretokenized" if attached or "start" in special else "ignore",
        embedding=width or "one-hot",
    )
    spelt = tuple(token or "<pad>" for token in tokens)
    return Tokenizer(side, Vocabulary(tokens=spelt, counts=(0,) * len(spelt), special=SpecialTokens(**special)))
