import contextlib
import errno
import hashlib
import io
import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import s2s
from s2s.errors import InputError
from s2s.store import read_model, unzip_model, write_model, zip_model
from tests.support import ROOT, random_model, random_tables

FILES = [
    "config.json",
    "source.json",
    "target.json",
    "card.json",
    "sample.json.gz",
    "projection.safetensors",
    "weights-1.safetensors",
]


@pytest.fixture
def folder(tmp_path):
    write_model(random_tables("full lstm"), tmp_path / "model")
    return tmp_path / "model"


def test_a_folder_of_format_1_opens_whole():
    model = s2s.load(ROOT / "tests" / "format-1")
    assert model.translate(["Hello", "Good morning"]) == ["Hola", "Buenos días"]
    assert model.card.pairs == len(model.tables.sample.training) == 3
    assert model.card.curve[-1].accuracy == 1
    assert model.tables.projection.variance_kept.min() > 0


def test_a_folder_of_format_2_opens_whole():
    model = s2s.load(ROOT / "tests" / "format-2")
    assert model.translate(["Hello", "Good morning"]) == ["Hola", "Buenos días"]
    assert model.tables.source.vocabulary.beginnings == ("g", "h", "m", "t", "y")


def test_a_folder_of_format_3_opens_whole():
    trace = s2s.load(ROOT / "tests" / "format-3").trace("Good morning")
    assert trace.text == "Buenos días"
    assert trace.tables.target.vocabulary.glosses[trace.target_ids[1]] == "days"
    assert trace.gloss(1, trace.target_ids[1]) == "morning"


def test_another_process_gives_the_same_probabilities(folder):
    script = "import s2s, sys; print(s2s.load(sys.argv[1]).trace('a d b').probabilities.tolist())"
    printed = subprocess.check_output([sys.executable, "-c", script, folder], env=os.environ | {"PYTHONHASHSEED": "71"})
    assert_allclose(json.loads(printed), random_model("full lstm").trace("a d b").probabilities, atol=1e-6)


def test_a_zip_holds_the_whole_model():
    tables = random_tables("gru")
    again = unzip_model(io.BytesIO(zip_model(tables)), "again", 10**6)
    assert (again.config, again.sample, again.target.vocabulary) == (
        tables.config,
        tables.sample,
        tables.target.vocabulary,
    )
    for name, weight in tables.weights.items():
        assert_array_equal(again.weights[name], weight)


def test_a_model_is_never_overwritten(folder):
    with pytest.raises(InputError, match="never overwritten"):
        write_model(random_tables("rnn"), folder)
    assert read_model(folder).config.cell == "lstm"


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_model(random_tables("rnn"), tmp_path / "model")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_short_or_missing_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(InputError, match=name):
        read_model(folder)
    (folder / name).unlink()
    with pytest.raises(InputError, match=f"{name} is missing"):
        read_model(folder)


@pytest.mark.parametrize("name", FILES)
def test_a_file_from_another_model_is_refused(folder, name):
    (folder / name).write_bytes((ROOT / "tests" / "format-1" / name).read_bytes())
    with pytest.raises(InputError, match="belongs to another model"):
        read_model(folder)


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / "config.json").write_text('{"format_version": 4, "all else": "new"}')
    with pytest.raises(InputError, match=r"format is 4.*Upgrade"):
        read_model(folder)


def test_a_zip_is_measured_before_it_is_unpacked():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("config.json", bytes(5_000_000))
    with pytest.raises(InputError, match="more than 1 MB"):
        unzip_model(file, "bomb", 10**6)


@given(
    st.sampled_from(FILES),
    st.integers(0, 3000),
    st.sampled_from([b"", b"9", b"-", b"null", b"[]", b'"', b"\xff", b"99999999"]),
    st.integers(0, 3),
)
def test_a_changed_file_with_a_fitting_checksum_opens_sanely_or_is_refused(name, place, junk, gap):
    with zipfile.ZipFile(io.BytesIO(zip_model(random_tables("gru")))) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    before, place = files[name], place % len(files[name])
    files[name] = before[:place] + junk + before[place + gap :]
    sums = (hashlib.sha256(content).hexdigest().encode() for content in (before, files[name]))
    files["config.json"] = files["config.json"].replace(*sums)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for each, content in files.items():
            archive.writestr(each, content)
    with contextlib.suppress(InputError):
        assert all(np.isfinite(weight).all() for weight in unzip_model(file, "changed", 10**6).weights.values())
