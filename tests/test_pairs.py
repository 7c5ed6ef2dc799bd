import contextlib
import csv
import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from s2s.errors import InputError
from s2s.text.pairs import align_files, parse_pairs

PAIRS = [
    ("Good evening, my friend.", "Bonsoir, mon ami."),
    ('He said "no".', "Il a dit « non »."),
    ("None", "Aucun"),
    ("007", "007"),
    ("It is summer; it is hot.", "C'est l'été ; il fait très chaud."),
    ("Where is the café?", "Où est le café ?"),
]
TSV = "".join(f"{source}\t{target}\n" for source, target in PAIRS)


def table(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(f"{name}.txt", text)
    return file.getvalue()


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


HEADED = [("English", "French"), *PAIRS]
FILES = {
    "plain": TSV.encode(),
    "Windows lines and mark": TSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac lines": TSV.replace("\n", "\r").encode(),
    "credit column": TSV.replace("\n", "\tCC-BY 2.0 (France) Attribution: tatoeba.org\n").encode(),
    "Excel CSV": table(HEADED).encode("utf-8-sig"),
    "Excel in France": table(HEADED, delimiter=";").encode("cp1252"),
    "Excel Unicode text": table(HEADED, delimiter="\t").encode("utf-16"),
    "title and gaps": table([("My sentences", ""), ("", ""), *HEADED[:3], ("", ""), *HEADED[3:]]).encode(),
    "target first": table([("id", "target", "source"), *((n, b, a) for n, (a, b) in enumerate(PAIRS))]).encode(),
    "bars": TSV.replace("\t", " | ").encode(),
    "JSON Lines": "\n".join(json.dumps({"source": a, "target": b}) for a, b in PAIRS).encode(),
    "pasted JSON": f"```json\n{json.dumps([{'en': a, 'fr': b} for a, b in PAIRS], indent=1)}\n```".encode(),
    "xlsx": workbook(HEADED),
    "gzip": gzip.compress(TSV.encode()),
    "manythings zip": zipped(_about="Terms of use", fra=TSV),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_as_people_save_it_gives_the_same_pairs(kind):
    assert parse_pairs(FILES[kind], "file").pairs == PAIRS


def test_skipped_rows_are_counted_and_located():
    read = parse_pairs(b"a\tb\nalone\nc\td\n\te\nf\tg\n", "file")
    assert read.pairs == [("a", "b"), ("c", "d"), ("f", "g")]
    assert read.remarks == ["Skipped 2 rows with only one side: line 2, 4."]


def test_a_first_record_with_a_key_missing_is_only_skipped():
    read = parse_pairs(b'{"target": "x"}\n{"source": "a", "target": "b"}', "file")
    assert read.pairs == [("a", "b")]
    assert "line 1" in read.remarks[-1]


def test_aligned_files_need_equal_line_counts():
    sources, targets = ("\n".join(side).encode() for side in zip(*PAIRS, strict=True))
    assert align_files((sources, "en"), (targets + b"\r\n", "fr")).pairs == PAIRS
    with pytest.raises(InputError, match="en has 6 lines and fr has 7"):
        align_files((sources, "en"), (targets + b"\nmore", "fr"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no sentence pairs"),
        (b"Hello.\nYes, I do.\nIt rains.\n", "only one side on most"),
        (b"a,b\nc,d\nwell, then,alors\n", "line 3"),
        (b'a,b\n"c,d\ne,f\n', "quotation marks"),
        (gzip.compress(TSV.encode())[:30], "cannot be unpacked"),
        (gzip.compress(b"a\tb\n" * 10**6), "the limit"),
        (zipped(one=TSV, two=TSV), "one.txt, two.txt"),
    ],
    ids=range(7),
)
def test_an_ambiguous_or_damaged_file_is_refused_by_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        parse_pairs(content, "file", most_bytes=10**6)


cells = st.text('abé ,;"|', min_size=1, max_size=12).map(lambda text: f"x{text}y")


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6))
def test_whatever_the_csv_module_writes_is_read_back(pairs):
    assert parse_pairs(table([("source", "target"), *pairs]).encode("utf-8-sig"), "file").pairs == pairs


@given(st.sampled_from(sorted(FILES)), st.integers(0, 5000), st.binary(max_size=6), st.integers(0, 40))
def test_a_damaged_file_gives_pairs_or_a_refusal(kind, place, junk, gap):
    content = FILES[kind]
    place %= len(content)
    with contextlib.suppress(InputError):
        assert all(all(pair) for pair in parse_pairs(content[:place] + junk + content[place + gap :], "file").pairs)
