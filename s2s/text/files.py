"""Files as people have them, opened: unpacked, decoded, and cut into numbered rows of cells."""

import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import PurePath
from typing import Any, Final
from xml.etree.ElementTree import ParseError

import chardet

from s2s.errors import InputError
from s2s.text.headers import are_column_names

type Row = tuple[int, list[str]]  # the line or row number, and its cells

HEADER_ROW = 0  # the number of a row that is known to hold column names

_JSON_GAP = re.compile(r"(?:[\s,]|(?:```|//|#)[^\n]*+)*+")  # with the comments and fences of pasted text
_JSON_START = re.compile(_JSON_GAP.pattern + r'(\{\s*"|\[\s*["{\[])')
_SAMPLE_ROWS = 200
_WORKBOOK_COLUMNS = 50
_TAB_CELL = r'(?:"(?:[^"]|"")*+"|[^"\t\n]*+)'
_SPREADSHEET_TABS = re.compile(rf"(?:{_TAB_CELL}[\t\n])*+")


def encoding_of(data: bytes, name: str) -> str:
    """ASCII counts as UTF-8, since `data` may be only the start of a stream."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not text. Save it as CSV, TSV, xlsx or JSON Lines.")
    return "utf-8" if data.isascii() and encoding == "Windows-1252" else encoding


def decode_text(data: bytes, name: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(data, name)).read()
    except UnicodeError as error:
        raise InputError(f"{name} has bytes that are not text: {error}") from error


def unpack(data: bytes, name: str, most_bytes: int) -> tuple[bytes, str]:
    """The content and name of the one file in a gzip or zip. Others, and workbooks, pass through."""
    try:
        if data.startswith(b"\x1f\x8b"):
            data, name = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most_bytes + 1), name.removesuffix(".gz")
        size = len(data)
        if data.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            size = max(size, sum(entry.file_size for entry in archive.infolist()))
            if size <= most_bytes and "[Content_Types].xml" not in archive.namelist():
                name = _only_member(archive, name)
                data = archive.read(name)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, NotImplementedError, RuntimeError) as error:
        raise InputError(f"{name} cannot be unpacked: {error}") from error
    if size > most_bytes:
        raise InputError(f"{name} holds more than {most_bytes // 10**6:,} MB, the limit.")
    return data, name


def _only_member(archive: zipfile.ZipFile, name: str) -> str:
    aside = re.compile(r"_about|readme|licen[cs]e|\.", re.IGNORECASE)
    members = [m for m in archive.namelist() if not m.endswith("/") and not aside.match(PurePath(m).name)]
    if len(members) != 1:
        raise InputError(f"{name} should hold one file of pairs, and holds: {', '.join(members[:5]) or 'none'}.")
    return members[0]


def read_rows(data: bytes, name: str) -> Iterator[Row]:
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data, name)
    return text_rows(decode_text(data, name), name)


def text_rows(text: str, name: str) -> Iterator[Row]:
    if _JSON_START.match(text):
        return _json_rows(text, name)
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's own hint
        return _delimited_rows(text[declared.end() - 1 :], declared[1], name)
    sample = text[:100_000]
    # A comma may be part of a sentence, so among equals the rarer character wins.
    delimiter = max("\t;|,", key=lambda each: _fit(each, sample))
    return _delimited_rows(text, delimiter, name)


def _fit(delimiter: str, sample: str) -> tuple[bool, float]:
    """Whether this delimiter finds a header, and how many rows it splits. Most are as good as all."""
    quoting: Final = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    reader = csv.reader(io.StringIO(sample), delimiter=delimiter, quoting=quoting, skipinitialspace=True)
    rows = [row for row in islice(reader, _SAMPLE_ROWS) if "".join(row).strip()]
    split = [row for row in rows if len(row) > 1]
    share = len(split) / max(1, len(rows))
    most = 0.5 if delimiter == "\t" else 0.75  # a tab is hardly ever part of a sentence
    return share > 0.5 and are_column_names(split[0]), min(1, share / most)


def _delimited_rows(text: str, delimiter: str, name: str) -> Iterator[Row]:
    if delimiter == "\t" and not _quoted_by_a_spreadsheet(text):
        for number, line in enumerate(text.split("\n"), 1):
            yield number, line.split("\t")
        return
    text = re.sub(rf'" +(?={re.escape(delimiter)}\s*"|\n|\Z)', '"', text) if '" ' in text else text
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {number}: the quotation marks do not pair up as CSV needs ({error}). "
            "Double those that are text, or put tabs between the columns."
        ) from error


def _quoted_by_a_spreadsheet(text: str) -> bool:
    """In a plain TSV quotation marks are text. A spreadsheet doubles them, or quotes every cell."""
    if '"' not in text or not _SPREADSHEET_TABS.fullmatch(text + "\n"):
        return False
    quoted = re.findall(r'"((?:[^"]|"")*+)"', text)
    every_cell = not re.search(r'(?:^|[\t\n])[^"\t\n\d]', re.sub(r'"(?:[^"]|"")*+"', '""', text))
    return every_cell or all(re.search(r'[",;\t\n]', cell) for cell in quoted)


def _json_rows(text: str, name: str) -> Iterator[Row]:
    """JSON Lines, or one JSON list. Objects become a header row and rows under its keys."""
    decoder, gap = json.JSONDecoder(parse_int=str, parse_float=str), _JSON_GAP
    place, line, keys = gap.match(text).end(), 1, None  # type: ignore[union-attr]
    counted = 0
    while place < len(text):
        line, counted = line + text.count("\n", counted, place), place
        try:
            value, place = decoder.raw_decode(text, place)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"{name}, line {line}: this is not JSON ({error}).") from error
        place = gap.match(text, place).end()  # type: ignore[union-attr]
        whole_list = isinstance(value, list) and value and isinstance(value[0], list | dict)
        for number, record in enumerate(value, 1) if whole_list else [(line, value)]:
            if isinstance(record, dict):
                if isinstance(record.get("translation"), dict):  # as Hugging Face's data sets have it
                    record = record["translation"]
                if keys is None and len(record) > 1:
                    keys = list(record)
                    yield HEADER_ROW, keys
                record = [record.get(key) for key in keys or record]
            cells = record if isinstance(record, list) else [record]
            yield number, [cell if isinstance(cell, str) else "" for cell in cells]


def _workbook_rows(data: bytes, name: str) -> Iterator[Row]:
    import openpyxl  # slow to import, and seldom needed

    try:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = {}
        for sheet in book.worksheets:
            sheet.reset_dimensions()
            numbered = enumerate(sheet.iter_rows(max_col=_WORKBOOK_COLUMNS), 1)
            rows = [(n, [_shown(cell) for cell in row]) for n, row in numbered if any(c.value is not None for c in row)]
            if any(sum(map(bool, cells)) > 1 for _, cells in rows):
                sheets[sheet.title] = rows
    except (OSError, KeyError, ValueError, TypeError, zipfile.BadZipFile, zlib.error, ParseError) as error:
        raise InputError(f"{name} is not an xlsx workbook: {error}") from error
    if len(sheets) > 1:
        raise InputError(f"{name} has pairs on several sheets ({', '.join(sheets)}). Keep one.")
    return iter(next(iter(sheets.values()), []))


def _shown(cell: Any) -> str:
    """A cell's value as text. A number keeps the leading zeros that its format shows."""
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int) and not cell.number_format.strip("0"):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value)
