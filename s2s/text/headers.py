"""Telling a row of column names from a pair of sentences."""

SOURCE_NAMES = {"source", "src", "input", "original", "question", "prompt", "article", "front", "from"}
TARGET_NAMES = {"target", "tgt", "trg", "output", "translation", "answer", "summary", "back", "reference", "to"}
_OTHER_NAMES = set(
    """text sentence word phrase en eng fr fra fre es spa de deu ger it ita pt nl ru zh ja ko hi bn th ar
    english french spanish german italian portuguese dutch russian chinese japanese korean hindi bengali
    thai arabic turkish polish vietnamese anglais français francais inglés español englisch deutsch
    französisch cible""".split()  # noqa: SIM905
)
_COLUMN_NAMES = SOURCE_NAMES | TARGET_NAMES | _OTHER_NAMES


def name_words(cell: str) -> set[str]:
    """`English words/sentences` and `source_text` are column names; `I speak English.` is not."""
    if "\t" in cell:
        return set()
    words = "".join(letter if letter.isalpha() else " " for letter in cell.lower()).split()
    names = {word.removesuffix("s") if word not in _COLUMN_NAMES else word for word in words}
    return names if names <= _COLUMN_NAMES and not cell.strip().endswith((".", "!", "?")) else set()


def are_column_names(cells: list[str]) -> bool:
    return sum(bool(name_words(cell)) for cell in cells) >= 2
