"""A gallery of the default model's mistakes. The network makes each of them anew for the page."""

from functools import cache

import yaml

from s2s.assets import asset
from s2s.catalog import DEFAULT_MODEL
from s2s.config import Settings
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit


class Failure(Settings):
    kind: str
    text: str
    better: str
    why: str
    shows: str  # a pattern that the model's translation matches, and `better` does not


@cache
def failures() -> list[Failure]:
    return [Failure(**each) for each in yaml.safe_load(asset("failures.yaml").read_bytes())]


def render(visit: Visit) -> Part:
    written = visit.find(DEFAULT_MODEL).model.translations([failure.text for failure in failures()])
    return part("failures.html", model=DEFAULT_MODEL, cases=list(zip(failures(), written, strict=True)))
