"""The one reader of sentence pairs. What it passes over, it counts and locates."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from s2s import limits
from s2s.errors import InputError
from s2s.text.files import HEADER_ROW, Row, decode_text, read_rows, unpack
from s2s.text.headers import SOURCE_NAMES, TARGET_NAMES, are_column_names, name_words

type Pair = tuple[str, str]

_OPENING_ROWS = 200
_ONE_SIDE = "with only one side"
_HOW = "Put a source and its target on each line, with a tab between them."


@dataclass
class PairFile:
    pairs: list[Pair] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)  # line numbers, by reason
    notes: list[str] = field(default_factory=list)

    def add(self, number: int, source: str, target: str) -> None:
        source, target = _one_line(source), _one_line(target)
        if source and target:
            self.pairs.append((source, target))
        elif source or target:
            self.skip(number, _ONE_SIDE)

    def skip(self, number: int, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(number)

    @property
    def remarks(self) -> list[str]:
        return self.notes + [
            f"Skipped {len(lines):,} {'row' if len(lines) == 1 else 'rows'} {reason}: "
            f"line {', '.join(map(str, lines[:10]))}{', ...' if len(lines) > 10 else ''}."
            for reason, lines in self.skipped.items()
        ]


def read_pairs(path: Path, second: Path | None = None) -> PairFile:
    """A table of pairs, or two text files with one sentence a line."""
    if second is None:
        return parse_pairs(_read(path), path.name)
    return align_files((_read(path), path.name), (_read(second), second.name))


def parse_pairs(data: bytes, name: str, most_bytes: int = limits.PAIR_FILE_BYTES) -> PairFile:
    return pairs_from_rows(read_rows(*unpack(data, name, most_bytes)), name)


def align_files(
    first: tuple[bytes, str], second: tuple[bytes, str], most_bytes: int = limits.PAIR_FILE_BYTES
) -> PairFile:
    sources, targets = (decode_text(*unpack(*file, most_bytes)).rstrip().split("\n") for file in (first, second))
    if len(sources) != len(targets):
        raise InputError(
            f"{first[1]} has {len(sources)} lines and {second[1]} has {len(targets)}. "
            "Aligned files need the same number."
        )
    result = PairFile()
    for number, pair in enumerate(zip(sources, targets, strict=True), 1):
        result.add(number, *pair)
    return _not_empty(result, first[1])


def pairs_from_rows(all_rows: Iterable[Row], name: str) -> PairFile:
    result = PairFile()
    rows: Iterator[Row] = (row for row in all_rows if any(map(str.strip, row[1])))
    opening = list(islice(rows, _OPENING_ROWS))
    header = next((n for n, row in enumerate(opening[:10]) if _is_header(row, opening[:n])), None)
    names: list[str] = []
    if header is not None:
        for number, _ in opening[:header]:
            result.skip(number, "above the header")
        (number, names), opening = opening[header], opening[header + 1 :]
        if number != HEADER_ROW:
            result.skip(number, "of column names")
    source, target, width = _choose_columns(opening, names)
    if width > 2 or names:
        chosen = [repr(names[n].strip()) if n < len(names) else str(n + 1) for n in (source, target)]
        result.notes.append(f"Read column {chosen[0]} as the source and {chosen[1]} as the target.")
    for number, cells in chain(opening, rows):
        if cells == names:
            result.skip(number, "of column names")
        elif any(map(str.strip, cells[width:])) and not cells[width].startswith("CC"):
            raise InputError(
                f"{name}, line {number}: there are more than the {width} columns of the other rows. "
                "Put quotation marks around text that holds the separator, or use tabs."
            )
        elif len(cells) <= max(source, target):
            result.skip(number, _ONE_SIDE)
        else:
            result.add(number, cells[source], cells[target])
    if len(lone := result.skipped.get(_ONE_SIDE, [])) > len(result.pairs) > 0:
        raise InputError(f"{name} has only one side on most of its rows, from line {lone[0]} on. {_HOW}")
    return _not_empty(result, name)


def _is_header(row: Row, above: list[Row]) -> bool:
    number, cells = row
    # Below real pairs, `English, anglais` is one more pair.
    pairs_above = sum(sum(bool(cell.strip()) for cell in row) > 1 for _, row in above)
    return number == HEADER_ROW or (are_column_names(cells) and pairs_above <= len(above) / 2)


def _choose_columns(rows: list[Row], names: list[str]) -> tuple[int, int, int]:
    """The source's column, the target's, and how many columns a row may fill."""
    widths = Counter(max(n for n, cell in enumerate(cells, 1) if cell.strip()) for _, cells in rows)
    usual = max(widths, key=lambda width: (width > 1, widths[width], -width), default=2)
    width = max(2, max((n for n, cell in enumerate(names, 1) if cell.strip()), default=usual))
    columns = [[cells[n].strip() for _, cells in rows if n < len(cells)] for n in range(width)]
    filled = [n for n in range(width) if sum(map(bool, columns[n])) > len(rows) / 10]
    named = [n for n, cell in enumerate(names) if name_words(cell)]
    worded = [n for n in filled if not "".join(columns[n]).isdigit()]  # not ids or row numbers
    candidates = next(each for each in (named, worded, filled, [0, 1]) if len(each) >= 2)
    kinds = {n: name_words(names[n]) if n < len(names) else set() for n in candidates}
    target = next((n for n in candidates if kinds[n] & TARGET_NAMES), None)
    others = [n for n in candidates if n != target]
    source = next((n for n in others if kinds[n] & SOURCE_NAMES), others[0])
    return source, next(n for n in others if n != source) if target is None else target, width


def _one_line(cell: str) -> str:
    cell = cell.strip().removeprefix("\ufeff")
    return " ".join(cell.split()) if "\n" in cell or "\t" in cell or "\r" in cell else cell


def _not_empty(result: PairFile, name: str) -> PairFile:
    if not result.pairs:
        raise InputError(f"{name} holds no sentence pairs. {_HOW}")
    return result


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.PAIR_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
