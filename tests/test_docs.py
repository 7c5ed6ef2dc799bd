"""The manual's examples, run as they stand."""

import inspect
import re

import nbformat
import pytest
from nbclient import NotebookClient

import s2s
from s2s import limits
from tests.support import ROOT, load

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(s2s, "load", lambda name="en-fr": load(name))
    names, checked = {}, 0
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.DOTALL):
        exec(block, names)
        for expression, shown in re.findall(r"^([^=#\n]+?|.*\))\s+# -> (.*)$", block, re.MULTILINE):
            assert repr(eval(expression, names)) == shown
            checked += 1
    assert checked >= 5


@pytest.mark.parametrize(("name", "first"), [("load", "model"), ("show", "trace"), ("train", "pairs")])
def test_the_public_functions_show_their_signatures(name, first):
    assert next(iter(inspect.signature(getattr(s2s, name)).parameters)) == first


def test_the_notebook_runs_and_shows_its_panels(tmp_path):
    notebook = nbformat.read(ROOT / "docs" / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=200, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output["data"].get("text/html", "") for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum(html.startswith("<iframe") and "data-panel" in html for html in shown) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists()


def test_every_limit_is_stated():
    stated = (ROOT / "docs" / "limits.md").read_text("utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            assert (f"{value // 10**6:,} MB" if name.endswith("BYTES") else f"{value:,}") in stated, name
