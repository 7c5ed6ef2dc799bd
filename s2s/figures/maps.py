"""Words and sentences as points on a plane, and the distance between two sentences' states."""

from collections.abc import Sequence
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from s2s.figures.labels import label_traces
from s2s.figures.lines import SYMBOLS, legend_figure
from s2s.figures.theme import COLOR, SERIES, Chart, Spec, axis, label_axis, margin, outline, plain, room_for, rounded

_LEAST_PLOT = (470, 330)
_MARKED_KINDS = 5


def word_map_chart(table: pd.DataFrame, typed: Sequence[str]) -> Chart:
    """A click on a word adds it to the typed ones."""

    def dots(own: pd.DataFrame, name: str, **marker: object) -> Spec:
        actions = [urlencode({"words": " ".join(dict.fromkeys([*typed, word]))}) for word in own.word]
        return _dots(own, own.word, name, marker) | {"customdata": actions}

    named = table[table.role != "other"]
    colors = {group: SERIES[n % 5] for n, group in enumerate(dict.fromkeys(named.group))}
    data = [dots(table[table.role == "other"], "common words", color=COLOR["faint"], size=4, opacity=0.5)]
    for n, (group, color) in enumerate(colors.items()):
        own = named[named.group == group]
        sizes = [12 if role == "typed" else 7 for role in own.role]
        data.append(dots(own, f"near {plain(group)}", color=color, size=sizes, symbol=SYMBOLS[n % 6], opacity=1))
    labels = [plain(word) for word in named.word], [colors[group] for group in named.group]
    return _map("A map of the vocabulary", table, table.attrs["variance_kept"], data, named, *labels)


def sentence_map_chart(known: pd.DataFrame, added: pd.DataFrame, kept: Sequence[float]) -> Chart:
    """Questions and the commonest first words get a colour and a shape each. The encoder was told of no groups."""
    typed = known.text.str.extract(r"(\w+|\S)", expand=False)
    spellings = typed.groupby(typed.str.lower()).transform("first")
    kinds = (spellings + "…").mask(known.text.str.endswith("?"), "questions")
    counts = kinds.value_counts()
    common = list(counts[counts > 1].index[:_MARKED_KINDS])
    rest = known[~kinds.isin(common)]
    data = [_dots(rest, rest.text, "others", {"color": COLOR["faint"], "size": 5, "opacity": 0.6})]
    for n, kind in enumerate(common):
        own = known[kinds == kind]
        data.append(_dots(own, own.text, plain(kind), {"color": SERIES[n], "size": 7, "symbol": SYMBOLS[n]}))
    data.append(_dots(added, added.text, "yours", {"color": COLOR["ink"], "size": 14, "symbol": "star"}))
    labels = [plain(text, 34) for text in added.text], [COLOR["ink"]] * len(added)
    return _map("A map of context vectors", pd.concat([known, added]), kept, data, added, *labels)


def distance_chart(table: pd.DataFrame) -> Chart:
    """Its steps count the decoder's only."""
    names = [
        plain(a) if a == b else f"{plain(a, 9)} | {plain(b, 9)}"
        for a, b in zip(table["first"], table.second, strict=True)
    ]
    data = []
    for half, own in table.groupby("half", sort=False):
        bars = {"type": "bar", "name": half, "x": list(own.index), "y": rounded(own.distance), "hoverinfo": "y"}
        bars |= {
            "marker": {"color": COLOR.get(str(half), COLOR["muted"])},
            "textposition": "outside",
            "cliponaxis": False,
        }
        bars["texttemplate"] = "%{y:.1f}"
        data.append(bars | {"customdata": [f"step={step}" if half == "decoder" else "" for step in own.step]})
    band = {"yref": "paper", "y0": 0, "y1": 1, "fillcolor": COLOR["wash"], "line": {"width": 0}, "layer": "below"}
    steps = {
        step: {"layout": {"shapes": [outline(place, place, 0, 0) | band]}}
        for place, step in zip(table.index, table.step, strict=True)
        if table.half[place] == "decoder"
    }
    base = legend_figure(
        data,
        barmode="overlay",
        xaxis=label_axis(names, size=11, tickangle=-45),
        yaxis=axis("distance", range=[0, max(0.1, 1.12 * table.distance.max())]),
        margin=margin(48, 4, 4, round(0.72 * room_for(names, 11)) + 8),
    )
    return Chart("The true distance at each step", base, steps, least_width=22 * len(names) + 50)


def _dots(table: pd.DataFrame, texts: pd.Series[str], name: str, marker: Spec) -> Spec:
    points = {"x": rounded(table.x), "y": rounded(table.y), "hovertext": [plain(text, 90) for text in texts]}
    return {"mode": "markers", "name": name, "marker": marker | {"line": {"width": 0}}, "hoverinfo": "text"} | points


def _map(
    title: str,
    table: pd.DataFrame,
    kept: Sequence[float],
    data: list[Spec],
    named: pd.DataFrame,
    texts: list[str],
    colors: list[str],
) -> Chart:
    points = table[["x", "y"]].to_numpy(float)
    padding = 0.1 * np.maximum(np.ptp(points, axis=0), 0.1)
    bounds = np.array([points.min(axis=0) - padding, points.max(axis=0) + padding])
    data += label_traces(named[["x", "y"]].to_numpy(float), texts, colors, bounds, _LEAST_PLOT, points)
    data[-1]["textfont"]["shadow"] = ", ".join([f"0 0 3px {COLOR['paper']}"] * 6)  # thick enough to hide a dot
    x, y = (
        axis(f"axis {n + 1} ({kept[n]:.0%} of the variance)", range=rounded(bounds[:, n]), nticks=6) for n in range(2)
    )
    return Chart(
        title, legend_figure(data, xaxis=x, yaxis=y), least_height=_LEAST_PLOT[1] + 90, least_width=_LEAST_PLOT[0] + 60
    )
