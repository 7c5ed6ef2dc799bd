"""A gallery of the default model's mistakes. The network makes each of them anew for the page."""

import re
from functools import cache
from typing import NamedTuple

import yaml

from s2s.assets import asset
from s2s.catalog import DEFAULT_MODEL
from s2s.config import Settings
from s2s.model import Model
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit


class Failure(Settings):
    kind: str
    text: str
    better: str
    why: str
    shows: str  # a pattern that the model's translation matches, and `better` does not; its group is the fault


class Mistake(NamedTuple):
    """A translation, cut around its fault."""

    before: str
    fault: str
    after: str
    step: int  # at which the decoder starts to write the fault


@cache
def failures() -> list[Failure]:
    return [Failure(**each) for each in yaml.safe_load(asset("failures.yaml").read_bytes())]


def render(visit: Visit) -> Part:
    model = visit.find(DEFAULT_MODEL).model
    written = model.translations([failure.text for failure in failures()])
    cases = [(failure, _mistake(model, failure, each.text)) for failure, each in zip(failures(), written, strict=True)]
    return part("failures.html", model=DEFAULT_MODEL, cases=cases)


def _mistake(model: Model, failure: Failure, text: str) -> Mistake:
    found = re.search(failure.shows, text)
    start, end = found.span(1) if found else (0, 0)
    step = len(model.source(failure.text).ids) + len(model.tables.target.encode(text[:start])) + 1
    return Mistake(text[:start], text[start:end], text[end:], step)
