"""Hidden states as a path on the model's fixed axes, or unit by unit as a heat map."""

from typing import Any

import numpy as np

from s2s.analysis.timeline import path_states, timeline
from s2s.figures.labels import dots_along, label_traces
from s2s.figures.numbers import signed
from s2s.figures.theme import (
    COLOR,
    Chart,
    Spec,
    axis,
    figure,
    heat_map,
    label,
    label_axis,
    margin,
    outline,
    room_for,
    rounded,
    standing_alone,
)
from s2s.trace import Trace

_LEAST_PLOT = (286, 290)  # pixels: what a phone leaves
_MARGIN = margin(46, 12, 6, 32)  # a tick can fall on the very edge, with half its label outside
_DIAMOND = 11 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)])  # the outline of the context's mark, in pixels
_CLOSE_UP_FILL = 0.8  # of the frame; the rest is for labels
_CLOSEST = 8  # magnification, for a path that hardly moves


def trajectory_chart(trace: Trace, original: Trace | None = None, close_up: bool = True) -> Chart:
    """One path from the blank state through encoder and decoder. `original` is drawn faintly."""
    moments, handover = timeline(trace), len(trace.source)
    project = trace.tables.projection
    points = project(path_states(trace))
    names = ["start", *_point_names(trace)]
    hover = ["the blank state, before any token"] + [
        f"step {m.number}: reads {label(m.reads)}" + (f", writes {label(m.writes)}" if m.writes else "")
        for m in moments
    ]
    actions = ["step=1", *(f"step={moment.number}" for moment in moments)]
    colors = [COLOR["muted"], *(COLOR[moment.half] for moment in moments)]
    if is_unprojected(trace):
        names = [f"{name} ({signed(x)}, {signed(y)})" for name, (x, y) in zip(names, points, strict=True)]

    # The decoder starts where the encoder stopped, unless someone has changed the context.
    context = project(trace.context[None, trace.tables.config.state_slice(-1)])
    encoder_path, decoder_path = points[: handover + 1], np.vstack([context, points[handover + 1 :]])
    faint = np.empty((0, 2)) if original is None else project(path_states(original))[len(original.source) :]
    drawn = np.vstack([points, context, faint])
    bounds = _bounds(drawn, trace)
    if close_up and not is_unprojected(trace):
        bounds = _closed_in(bounds, drawn)
    diamond = context + _DIAMOND * (bounds[1] - bounds[0]) / _LEAST_PLOT
    clutter = dots_along([encoder_path, decoder_path, diamond], bounds)
    data = [
        *(path_traces(faint, COLOR["faint"], bounds, dash="dot") if original else ()),
        *path_traces(encoder_path, COLOR["encoder"], bounds),
        *path_traces(decoder_path, COLOR["decoder"], bounds),
        *label_traces(points, names, colors, bounds, _LEAST_PLOT, clutter),
        _dots(context, COLOR["paper"], "diamond", 15, hoverinfo="skip"),
        _dots(
            points,
            colors,
            ["circle-open"] + ["circle"] * handover + ["square"] * len(trace.target_ids),
            7,
            hovertext=hover,
            customdata=actions,
        ),
    ]
    data[-2]["marker"]["line"] = {"color": COLOR["ink"], "width": 1.5}
    halos = {m.number: {"layout": {"shapes": [halo(points[m.number], m.half)]}} for m in moments}
    return _plane("The path of the hidden state", trace, data, bounds, halos)


def two_paths_chart(first: Trace, second: Trace) -> Chart:
    """Two sentences through one model. Its steps count the decoder's only."""
    traces, shades = (first, second), ("alike", "unlike")
    paths = [first.tables.projection(path_states(trace)) for trace in traces]
    drawn = np.vstack(paths)
    bounds = _closed_in(_bounds(drawn, first), drawn)  # the other sentence gives the scale
    data: list[Spec] = []
    points: list[np.ndarray] = []
    names: list[str] = []
    colors: list[str] = []
    for trace, path, shade, letter in zip(traces, paths, shades, "AB", strict=True):
        color, words = COLOR[shade], _point_names(trace)
        data += path_traces(path, color, bounds, dash="solid" if letter == "A" else "dot")
        symbols = ["circle"] * len(trace.source) + ["square"] * len(trace.target_ids)
        data.append(_dots(path[1:], color, symbols, 7, hovertext=[f"{letter}: {word}" for word in words]))
        for point, word in zip(path[1:], words, strict=True):
            if not any(
                word == name and np.allclose(point, at, atol=1e-4) for name, at in zip(names, points, strict=True)
            ):
                points.append(point)
                names.append(word)
                colors.append(color)
    data += label_traces(np.array(points), names, colors, bounds, _LEAST_PLOT, dots_along(paths, bounds))
    halos = {
        step: {
            "layout": {
                "shapes": [
                    halo(path[len(trace.source) + step], shade)
                    for trace, path, shade in zip(traces, paths, shades, strict=True)
                    if step <= len(trace.target_ids)
                ]
            }
        }
        for step in range(1, max(len(trace.target_ids) for trace in traces) + 1)
    }
    return _plane("Both sentences' paths", first, data, bounds, halos)


def units_chart(trace: Trace) -> Chart:
    moments, states = timeline(trace), path_states(trace)[1:]
    names = [label(moment.token) for moment in moments]
    units = states.shape[1]
    cells = heat_map(states, -1, 1, x0=1, meta={"rows": [f"step={moment.number}" for moment in moments]})
    cells["hovertemplate"] = "%{y}, unit %{x}: %{z}<extra></extra>"
    base = figure(
        [cells],
        xaxis=axis("unit of the top layer", showgrid=False, tickformat="d", dtick=1 if units < 9 else None),
        yaxis=label_axis(names, True, 11),
        margin=margin(room_for(names, 11), 4, 4, 34),
    )
    frames = {n + 1: {"layout": {"shapes": [outline(1, units, n, n)]}} for n in range(len(moments))}
    return Chart("Every unit at every step", base, frames, least_height=13 * len(names) + 40)


def is_unprojected(trace: Trace) -> bool:
    return trace.tables.config.units[-1] <= 2


def path_traces(points: np.ndarray, color: str, bounds: np.ndarray, dash: str = "solid") -> list[Spec]:
    """A line through the points, and an arrowhead half way along each stretch that has room."""
    stretches = np.diff(points, axis=0)
    roomy = np.hypot(*(stretches / (bounds[1] - bounds[0])).T) > 0.06
    # An arrow takes its angle from the point before it: each stretch's start, drawn at size 0.
    arrows = np.stack([points[:-1], points[:-1] + 0.58 * stretches], axis=1)[roomy].reshape(-1, 2)
    heads = {"symbol": "arrow", "angleref": "previous", "color": color, "size": [0, 9] * int(roomy.sum())}
    quiet = {"type": "scatter", "hoverinfo": "skip"}
    line = {"color": color, "width": 1.4, "dash": dash}
    return [
        quiet | _xy(points) | {"mode": "lines", "line": line, "opacity": 0.6},
        quiet | _xy(arrows) | {"mode": "markers", "marker": heads | {"opacity": 0.8, "line": {"width": 0}}},
    ]


def halo(point: np.ndarray, shade: str) -> Spec:
    """Marks the selected point from behind: a ring around it would strike through its label."""
    x, y = rounded(point)
    around = {"xsizemode": "pixel", "ysizemode": "pixel", "xanchor": x, "yanchor": y}
    box = {"x0": -13, "x1": 13, "y0": -13, "y1": 13}
    # The layer "between" would lie over the grid, but Plotly leaves removed shapes in it.
    look = {"fillcolor": COLOR[f"{shade}-soft"], "line": {"width": 0}, "layer": "below"}
    return {"type": "circle", **look, **around, **box}


def _point_names(trace: Trace) -> list[str]:
    return [standing_alone(label(moment.token)) for moment in timeline(trace)]


def _xy(points: np.ndarray) -> Spec:
    return {"x": rounded(points[:, 0]), "y": rounded(points[:, 1])}


def _dots(points: np.ndarray, color: Any, symbol: Any, size: int, **options: Any) -> Spec:
    marker = {"color": color, "symbol": symbol, "size": size}
    return {"type": "scatter", "mode": "markers", "marker": marker, "hoverinfo": "text", **_xy(points)} | options


def _bounds(points: np.ndarray, trace: Trace) -> np.ndarray:
    """The model's own frame, the same for every sentence. It grows only to take in a stray point."""
    low, high = trace.tables.projection.extent
    span = np.maximum(high - low, 0.1)
    frame = 0.13 if is_unprojected(trace) else 0.06
    low = np.minimum(low - frame * span, points.min(axis=0) - 0.03 * span)
    return np.array([low, np.maximum(high + frame * span, points.max(axis=0) + 0.03 * span)])


def _closed_in(bounds: np.ndarray, points: np.ndarray) -> np.ndarray:
    """A smaller frame around the points. Both axes shrink alike, so the path keeps its shape."""
    span, middle = bounds[1] - bounds[0], (points.min(axis=0) + points.max(axis=0)) / 2
    share = max((np.ptp(points, axis=0) / span).max() / _CLOSE_UP_FILL, 1 / _CLOSEST)
    return bounds if share >= 1 else middle + np.outer([-0.5, 0.5], share * span)


def _plane(title: str, trace: Trace, data: list[Spec], bounds: np.ndarray, steps: dict[int, Spec]) -> Chart:
    kept = trace.tables.projection.variance_kept
    x, y = (
        axis(
            f"unit {n + 1}" if is_unprojected(trace) else f"axis {n + 1} ({kept[n]:.1%} of the variance)",
            range=rounded(bounds[:, n]),
            nticks=6,
        )
        for n in range(2)
    )
    height = _LEAST_PLOT[1] + _MARGIN["t"] + _MARGIN["b"]
    return Chart(title, figure(data, xaxis=x, yaxis=y, margin=_MARGIN), steps, least_height=height)
