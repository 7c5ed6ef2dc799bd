"""One look for every chart, and the colours that the page shares with them."""

import html
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from s2s.text.tokenizer import Token

type Spec = dict[str, Any]

# Light and dark. Blue against orange, and teal against purple, stay apart for colour-blind readers.
PALETTE = {
    "page": ("#f6f5f1", "#101319"),
    "paper": ("#ffffff", "#191d26"),
    "wash": ("#f0efea", "#242936"),
    "line": ("#dfddd5", "#323848"),
    "faint": ("#a9acb3", "#626a7d"),
    "muted": ("#5c616c", "#a3abbc"),
    "ink": ("#1b1e25", "#eceef3"),
    "encoder": ("#1d5bd6", "#82aeff"),
    "encoder-soft": ("#a5c1f5", "#2f4f8f"),
    "decoder": ("#b4480a", "#ffab66"),
    "decoder-soft": ("#f7be8f", "#86491c"),
    "alike": ("#0a756b", "#5fd8c7"),
    "alike-soft": ("#4fc2b2", "#147a70"),
    "unlike": ("#7a3fb5", "#c9a2f5"),
    "unlike-soft": ("#bd9be3", "#6a44a0"),
}
COLOR = {name: light for name, (light, _) in PALETTE.items()}
DARK_FOR_LIGHT = dict(PALETTE.values())
SERIES = [COLOR[name] for name in ("alike", "unlike", "muted", "encoder", "decoder", "faint")]
FONT = '"IBM Plex Sans", system-ui, "Segoe UI", "Noto Sans", sans-serif'


@dataclass
class Chart:
    """A figure, and for some step numbers a patch: keys to replace in its traces and its layout."""

    title: str
    figure: Spec
    steps: dict[int, Spec] = field(default_factory=dict)
    least_height: int = 0  # in pixels, for its labels to stay apart
    least_width: int = 0


def figure(data: list[Spec], **layout: Any) -> Spec:
    base = {
        "font": {"family": FONT, "size": 12, "color": COLOR["ink"]},
        "paper_bgcolor": COLOR["paper"],
        "plot_bgcolor": COLOR["paper"],
        "hoverlabel": {"bgcolor": COLOR["ink"], "bordercolor": COLOR["ink"], "font": {"color": COLOR["paper"]}},
        "margin": margin(48, 12, 8, 40),
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "top", "yref": "container"},
        "showlegend": False,
        "hovermode": "closest",
        "dragmode": False,
    }
    return {"data": data, "layout": base | layout}


def margin(left: int, right: int, top: int, bottom: int) -> Spec:
    return {"l": left, "r": right, "t": top, "b": bottom}


def axis(title: str = "", **options: Any) -> Spec:
    muted = {"size": 11, "color": COLOR["muted"]}
    base = {"fixedrange": True, "gridcolor": COLOR["wash"], "zeroline": False, "ticks": "", "tickfont": muted}
    if title:
        base["title"] = {"text": title, "font": muted, "standoff": 6}
    # An open angle, hidden overflow and even an empty title each make Plotly measure every label.
    return base | {"tickangle": 0, "ticklabeloverflow": "allow"} | options


def label_axis(labels: list[str], downward: bool = False, size: int = 12, **options: Any) -> Spec:
    """Labels at 0, 1, 2...: a category axis would merge a word that occurs twice."""
    ends = [-0.5, len(labels) - 0.5]
    ticks: Spec = {"tickvals": list(range(len(labels))), "ticktext": labels, "tickfont": {"size": size}}
    ticks |= {"tickangle": 0, "ticklabelstandoff": 3} if downward else {"tickangle": None}
    return axis(range=ends[::-1] if downward else ends, showgrid=False, **ticks | options)


def outline(x0: float, x1: float, y0: float, y1: float) -> Spec:
    """The frame around the selected part of a heat map, from cell x0, y0 to cell x1, y1."""
    edges = {"x0": x0 - 0.5, "x1": x1 + 0.5, "y0": y0 - 0.5, "y1": y1 + 0.5}
    return {"type": "rect", "line": {"color": COLOR["ink"], "width": 1.5}, **edges}


def heat_map(values: np.ndarray, low: float, high: float, **options: Any) -> Spec:
    """Purple below zero and teal above it."""
    shades = ["unlike", "unlike-soft", "paper", "alike-soft", "alike"][0 if low < 0 else 2 :]
    scale = [[n / (len(shades) - 1), COLOR[name]] for n, name in enumerate(shades)]
    base = {"type": "heatmap", "z": rounded(values), "zmin": low, "zmax": high, "colorscale": scale}
    return base | {"colorbar": color_bar(), "hovertemplate": "%{y}, %{x}: %{z}<extra></extra>"} | options


def color_bar(**options: Any) -> Spec:
    ticks = {"size": 10, "color": COLOR["muted"]}
    return {"thickness": 8, "outlinewidth": 0, "xpad": 4, "ypad": 6, "tickfont": ticks} | options


def rounded(values: Any, digits: int = 3) -> Any:
    return np.asarray(values, "float64").round(digits).tolist()


def plain(text: str, longest: int = 16) -> str:
    """Text that Plotly will not read as tags."""
    return html.escape(text if len(text) <= longest else text[: longest - 1] + "…", quote=False)


def label(token: Token) -> str:
    return plain(token.spelling)


def standing_alone(spelling: str) -> str:
    """A small mark is quoted, or it would pass for a speck, or for the punctuation around it."""
    return f"“{spelling}”" if spelling in set(".,:;-") else spelling


def room_for(labels: list[str], size: int = 12) -> int:
    """A margin, in pixels, that the longest label fits in."""
    return round(12 + 0.6 * size * max((len(html.unescape(each)) for each in labels), default=0))
