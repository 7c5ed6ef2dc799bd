"""Training jobs and private models: the line, the bounds, and what goes wrong."""

import multiprocessing
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from s2s import limits
from s2s.card import About, Card, CurvePoint
from s2s.errors import InputError
from s2s.store import zip_model
from s2s.training.tasks import Design
from s2s.web.page import Site
from s2s.web.tabs.train import main
from s2s.web.training import workspaces
from s2s.web.training.job import Job, Live
from s2s.web.training.run import train_live
from tests.support import random_model, random_tables

ANN, BEN, CY = "a" * 32, "b" * 32, "c" * 32


@pytest.fixture
def own_site(site):
    return Site(site.public, {}, trainer=site.trainer)


def act(site, visitor, **changes):
    return "".join(site.respond({"tab": "train"}, changes, site.workspaces.of(visitor))["regions"].values())


def wait_until(condition):
    deadline = time.monotonic() + 150
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_line_a_crash_and_a_stop(own_site):
    for visitor in (ANN, BEN, CY):
        act(own_site, visitor, do="train", task="dates", seconds=180)
    ann, ben, cy = (own_site.workspaces.of(visitor) for visitor in (ANN, BEN, CY))
    assert "You are number 2 in the line" in act(own_site, CY)
    assert "under way" in act(own_site, CY, do="train")
    assert "before it had started" in act(own_site, CY, do="stop")

    wait_until(lambda: ann.job.live)
    for process in multiprocessing.active_children():
        process.kill()
    wait_until(lambda: not ann.is_training)
    assert "stopped unexpectedly" in act(own_site, ANN)

    wait_until(lambda: ben.job.live and len(ben.job.live.curve) > 1)
    act(own_site, BEN, do="stop")
    wait_until(lambda: not ben.is_training)
    curve = ben.models["my model 1"].entry.card.curve
    assert curve[-1].loss < curve[0].loss and curve[-1].seconds < 170
    assert not ann.models and not cy.models


def test_an_abandoned_job_and_an_oversized_one_end_with_their_reasons(own_site):
    act(own_site, ANN, do="train", task="course", size=256, layers=4, cell="lstm")
    act(own_site, BEN, do="train")
    ann, ben = own_site.workspaces.of(ANN), own_site.workspaces.of(BEN)
    ben.last_seen -= 1000
    wait_until(lambda: not ben.is_training)
    assert "the page's limit is 3,000,000" in ann.job.message
    assert "gave up its place" in ben.job.message


def test_a_model_is_private_and_expires(own_site, monkeypatch):
    own_site.workspaces.of(ANN).read_model([(zip_model(random_tables("gru")), "mine.zip")])

    def view(visitor):
        return own_site.respond({"model": "my model 1", "text": "a secret"}, {}, own_site.workspaces.of(visitor))

    assert view(ANN)["charts"] and view(ANN)["query"] == ""
    assert not view(BEN)["charts"] and not view("")["charts"]
    assert "Expires in 120 minutes" in act(own_site, ANN)
    later = time.monotonic() + 60 * limits.VISITOR_MINUTES + 1
    monkeypatch.setattr(workspaces, "time", SimpleNamespace(monotonic=lambda: later))
    assert "is kept for 120 minutes" in view(ANN)["regions"]["main"]


def test_a_full_server_refuses_and_loses_nothing(own_site, monkeypatch):
    ann, upload = own_site.workspaces.of(ANN), [(zip_model(random_tables("gru")), "mine.zip")]
    for _ in range(limits.VISITOR_MODELS):
        ann.read_model(upload)
    with pytest.raises(InputError, match="Delete one first"):
        ann.read_model(upload)
    monkeypatch.setattr(limits, "VISITORS_BYTES", ann.size)
    with pytest.raises(InputError, match="no room"):
        own_site.workspaces.of(BEN).read_model(upload)
    assert len(ann.models) == limits.VISITOR_MODELS


def test_a_keras_file_is_never_loaded(own_site):
    with pytest.raises(InputError, match="not an s2s model"):
        own_site.workspaces.of(ANN).read_model([(b"\x89HDF\r\n", "model.h5")])


def test_a_wrong_try_is_marked_and_comes_with_what_was_wanted():
    pairs = [("hi", "salut"), ("hi", "bonjour"), ("cat", "chat")]
    reports = []
    train_live(pairs, Design(size=2).recipe(About(), few_pairs=True), lambda live: reports.append(live) or True)
    shown = main(visit_with(Job("mine", "", "done", live=reports[-1]))).html
    assert shown.count("✗") == 2 and "✓" not in shown and "wanted: chat" in shown


def test_a_run_is_drawn_beside_earlier_ones_of_its_own_task_and_its_share_is_not_rounded_away():
    curve = (CurvePoint(step=1, seconds=0, epoch=0, loss=1, accuracy=0),)
    visit = visit_with(Job("new", "Dates", "running", live=Live(curve, 0, 0, True, exact=((1, 1 / 200),))))
    for task in ("Dates", "Greetings"):
        tables = replace(random_tables("gru"), card=Card(about=About(data=task), curve=curve))
        visit.workspace.keep(task, tables, [(curve[0], random_model("gru").trace("a"))])
    shown = main(visit)
    assert [line["name"] for line in shown.charts["loss"].figure["data"]] == ["Dates", "training"]
    assert "data-exact>0.5%<" in shown.html


def visit_with(job):
    return SimpleNamespace(workspace=workspaces.Workspace(claim=None, job=job))
