"""Line and bar charts of measurements: training curves, and experiments with their spread."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import pandas as pd

from s2s.card import CurvePoint
from s2s.figures.theme import COLOR, SERIES, Chart, Spec, axis, figure, label_axis, margin, plain, rounded

SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")


def line(
    name: str, x: Sequence[object], y: Sequence[float], color: str, dash: str = "solid", **options: object
) -> Spec:
    style = {"line": {"color": color, "width": 2, "dash": dash}, "hovertemplate": "%{x}: %{y}"}
    mode = "lines" if len(x) > 1 else "markers"
    return {"type": "scatter", "mode": mode, "name": name, "x": list(x), "y": rounded(y, 4)} | style | options


def legend_figure(data: list[Spec], **layout: object) -> Spec:
    return figure(data, showlegend=True, **{"margin": margin(48, 12, 4, 40)} | layout)


def curve_chart(
    measure: str,
    curve: Sequence[CurvePoint],
    earlier: Mapping[str, Sequence[CurvePoint]] | None = None,
    exact: Sequence[tuple[int, float]] = (),
) -> Chart:
    """`measure` is "loss" or "accuracy". Earlier runs are drawn by their training figures."""
    data = [
        line(plain(name), _middles(run), [getattr(p, measure) for p in run], COLOR["faint"], dash)
        for (name, run), dash in zip((earlier or {}).items(), ("dot", "dash", "dashdot", "longdash"), strict=False)
    ]
    data.append(line("training", _middles(curve), [getattr(p, measure) for p in curve], SERIES[0]))
    if checked := [p for p in curve if p.valid_loss is not None]:
        values = [getattr(p, f"valid_{measure}") for p in checked]
        data.append(line("validation", [p.step for p in checked], values, SERIES[1], "dash"))
    if exact:
        free = line("exact, running free", [step for step, _ in exact], [share for _, share in exact], COLOR["ink"])
        data.append(free | {"mode": "lines+markers", "marker": {"size": 5}})
    scale = {"rangemode": "tozero"} if measure == "loss" else {"range": [-0.02, 1.02], "tickformat": ".0%"}
    title = "loss" if measure == "loss" else "token accuracy, teacher-forced"
    layout = {"xaxis": axis("training step", rangemode="tozero"), "yaxis": axis(title, **scale)}
    return Chart(f"The {measure} over the training", legend_figure(data, **layout))


def _middles(curve: Sequence[CurvePoint]) -> list[int]:
    """A training figure is a mean since the point before. Drawn at its end, it would lag behind validation."""
    return [(before + step + 1) // 2 for before, step in pairwise([0, *(point.step for point in curve)])]


def spread_chart(title: str, runs: pd.DataFrame, measure: str, groups_title: str, bars: bool = False) -> Chart:
    """The mean over seeds for each `variant` and `group`, with whiskers to the lowest and highest."""
    groups = list(dict.fromkeys(runs.group))
    families = list(dict.fromkeys(name.split(", ")[0] for name in runs.variant))
    data = []
    for variant, own in runs.groupby("variant", sort=False):
        by_group = own.groupby("group", sort=False)[measure]
        mean, low, high = by_group.mean(), by_group.min(), by_group.max()
        family, _, detail = str(variant).partition(", ")
        number = families.index(family)
        color, x = SERIES[number], [groups.index(group) for group in mean.index]
        whiskers = {"array": rounded(high - mean), "arrayminus": rounded(mean - low), "thickness": 1.2, "width": 3}
        hover = [
            f"{variant}, {g}: {m:.1%} ({a:.1%} to {b:.1%})"
            for g, m, a, b in zip(mean.index, mean, low, high, strict=True)
        ]
        trace = {"name": variant, "x": x, "y": rounded(mean), "hovertext": hover, "hoverinfo": "text"}
        trace["error_y"] = whiskers | {"color": COLOR["ink"] if bars else color}
        if bars:
            trace |= {"type": "bar", "marker": {"color": color, "pattern": {"shape": "/" * (number % 2)}}}
        else:
            marker = {"symbol": SYMBOLS[number] + "-open" * bool(detail), "size": 7}
            trace |= {
                "mode": "lines+markers",
                "marker": marker,
                "line": {"color": color, "dash": "dash" if detail else "solid"},
            }
        data.append(trace)
    yaxis = axis(measure.replace("_", " "), range=[-0.02, 1.04], tickformat=".0%")
    xaxis = label_axis(groups, size=11, title=groups_title)
    return Chart(title, legend_figure(data, xaxis=xaxis, yaxis=yaxis))


def counts_chart(title: str, counts: Mapping[str, int], groups_title: str) -> Chart:
    bars: Spec = {"type": "bar", "x": list(range(len(counts))), "y": list(counts.values()), "texttemplate": "%{y:,}"}
    bars |= {"marker": {"color": COLOR["line"]}, "textfont": {"color": COLOR["ink"]}, "hoverinfo": "y"}
    xaxis = label_axis(list(counts), size=11, title=groups_title)
    return Chart(title, figure([bars], xaxis=xaxis, yaxis=axis("pairs", showticklabels=False)))
