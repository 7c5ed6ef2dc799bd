"""A piece of the page: HTML from a template, with the charts that it has places for."""

import json
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup
from pydantic_core import to_json

from s2s.assets import asset
from s2s.figures.numbers import decimal, from_log, percent, signed
from s2s.figures.theme import DARK_FOR_LIGHT, FONT, PALETTE, Chart, standing_alone

_HERE = Path(__file__).parent


@dataclass
class Part:
    html: Markup = field(default_factory=Markup)
    charts: dict[str, Chart] = field(default_factory=dict)
    steps: int = 0  # how many steps can be selected in it
    first_step: int = 1  # the one that it opens on


@cache
def _glossary() -> dict[str, str]:
    return dict(json.loads(asset("glossary.json").read_bytes()))


@lru_cache
def term(text: str, entry: str = "") -> Markup:
    """A word that explains itself on hover or focus."""
    meaning = _glossary()[entry or text.lower()]
    return Markup('<dfn tabindex="0" data-tip="{0}" aria-description="{0}">{1}</dfn>').format(meaning, text)


def action(**changes: object) -> str:
    """What a click changes in the view, as a query string."""
    return urlencode(changes)


# Everything is escaped unless it is Markup, so that users' text stays text.
templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader([_HERE / "templates", _HERE.parent / "web" / "templates"]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {"term": term, "action": action, "zip": zip}
templates.filters |= {each.__name__: each for each in (percent, decimal, signed, from_log, standing_alone)} | {
    "thousands": "{:,}".format
}


def part(template: str, charts: dict[str, Chart] | None = None, steps: int = 0, **values: Any) -> Part:
    html = templates.get_template(template).render(charts=charts or {}, **values)
    return Part(Markup(html), charts or {}, steps)


def style_sheet(*extra: Path) -> str:
    """The palette as CSS variables, then the viewer's rules, then any others."""
    light, dark = ("".join(f"--{name}:{pair[mode]};" for name, pair in PALETTE.items()) for mode in (0, 1))
    variables = f":root{{{light}--s2s-font:{FONT}}}.dark{{{dark}}}\n"
    return variables + _join([_HERE / "static" / "viewer.css", *extra])


def script(*extra: Path) -> str:
    own = [_HERE / "static" / name for name in ("morph.js", "sheet.js", "charts.js", "chart-tools.js", "viewer.js")]
    return f'"use strict";\nconst DARK_FOR_LIGHT = {json.dumps(DARK_FOR_LIGHT)};\n' + _join([*own, *extra])


def script_json(value: object) -> Markup:
    """JSON to stand in a script element. With no "<" left, no text can close that."""
    return Markup(to_json(value, inf_nan_mode="null").decode().replace("<", "\\u003c"))


def plotly_script() -> bytes:
    """The Python package's own plotly.js, so that nothing loads from another host."""
    return resources.read_binary("plotly", "package_data", "plotly.min.js")


def _join(paths: list[Path]) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)
