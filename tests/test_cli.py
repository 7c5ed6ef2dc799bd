import csv
import io
import json
import socket
import subprocess
import sys

import pytest

from s2s.errors import InputError
from s2s.export import export, export_to
from tests.support import ROOT, S2S, run


@pytest.mark.parametrize("arguments", [["--help"], ["models"], ["models", "--json"]])
def test_help_and_models_do_not_import_tensorflow(arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", *S2S[1:], *arguments], capture_output=True, text=True)
    assert done.returncode == 0
    assert ("en-fr" if "models" in arguments else "translate") in done.stdout
    assert "typer" in done.stderr and "tensorflow" not in done.stderr


def test_the_server_sets_its_libraries_up_before_they_start():
    script = """
import gc, os, sys
def report(event, details):
    if event == "import" and details[0] in ("numpy", "tensorflow"):
        names = "OPENBLAS_NUM_THREADS", "TF_NUM_INTEROP_THREADS", "TF_ENABLE_ONEDNN_OPTS"
        print(*map(os.environ.get, names), gc.get_threshold()[0], flush=True)
        os._exit(0)
sys.addaudithook(report)
"""
    for start in ([script + S2S[-1], "serve"], [script + (ROOT / "app.py").read_text()]):
        printed = subprocess.check_output([sys.executable, "-c", *start], env={}, timeout=60, text=True)
        assert printed == "1 2 0 100000\n"


def test_translate_prints_the_translation_and_nothing_else():
    assert run("translate", "We like cats.") == (0, "Nous aimons les chats.\n", "")


def test_one_line_comes_out_for_each_line_in():
    lines = ["We like cats", "", "cats " * 300, "x" * 2_000_000, "They like dogs"]
    status, out, remarks = run("translate", "--model", "tiny-gru", stdin="\r\n".join(lines).encode("utf-16"))
    assert out.split("\n") == ["Nous aimons les chats", "", "", "", "Ils aiment les chiens", ""]
    assert status == 1
    assert "line 3" in remarks and "limit is 200" in remarks and "line 4" in remarks and "5,000" in remarks


def test_a_line_is_answered_before_the_next_arrives():
    with subprocess.Popen(
        [*S2S, "translate", "--model", "tiny-gru"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b"We like dogs\n")
        process.stdin.flush()
        assert process.stdout.readline().strip() == b"Nous aimons les chiens"


def test_pairs_prints_pairs_and_remarks_apart(tmp_path):
    (tmp_path / "p.csv").write_text("English,French\nI like tea.,Je préfère le thé glacé.\nalone,\n", "cp1252")
    status, out, remarks = run("pairs", tmp_path / "p.csv")
    assert (status, out) == (0, "I like tea.\tJe préfère le thé glacé.\n")
    assert "line 3" in remarks


def test_a_missing_model_is_named():
    assert "No model 'nonsense'" in run("translate", "Hi", "--model", "nonsense")[2]


def test_app_py_takes_a_port_and_says_in_one_line_that_it_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, ROOT / "app.py", "--port", port]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    [remark] = done.stderr.splitlines()
    assert done.returncode == 1 and port in remark and "--port" in remark


def test_export_writes_a_new_file_and_never_another(tmp_path, en_fr):
    text, path = "We like cats. They like us.", tmp_path / "out.json"
    assert run("export", text, "--out", path)[0] == 0
    assert [each["text"] for each in json.loads(path.read_bytes())] == [each.text for each in en_fr.traces(text)]
    for refused, cause in ((path, "never overwritten"), (tmp_path / "out.pdf", "ends in")):
        with pytest.raises(InputError, match=cause):
            export_to(refused, list)


def test_the_csv_is_tidy_and_holds_no_formula(en_fr):
    trace = en_fr.trace("=1+1 @you")
    rows = list(csv.DictReader(io.StringIO(export([trace], "csv").decode("utf-8-sig"))))
    assert rows[0]["source"] == "'=1+1 @you"
    assert not any(row[key].startswith(tuple("=+-@")) for row in rows for key in row if key not in ("x", "y"))
    best = [float(row["probability"]) for row in rows if row["rank"] == "1"]
    assert best == pytest.approx(trace.probabilities.max(axis=1))
