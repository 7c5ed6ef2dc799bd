"""What happens inside a step: the gates, attention's weights, and the context vector."""

from collections.abc import Mapping, Sequence

import numpy as np

from s2s.analysis.timeline import Moment
from s2s.figures.lines import SYMBOLS, legend_figure, line
from s2s.figures.numbers import decimal
from s2s.figures.theme import (
    COLOR,
    SERIES,
    Chart,
    Spec,
    axis,
    color_bar,
    figure,
    heat_map,
    label,
    label_axis,
    margin,
    outline,
    room_for,
    rounded,
)
from s2s.trace import Trace

_UNITS_SHOWN = 32


def track_chart(moments: Sequence[Moment], signals: Mapping[str, np.ndarray], unit: int) -> Chart:
    """One unit's gates and h, through the encoder and the decoder."""
    places = list(range(len(moments)))
    actions = [f"step={moment.number}" for moment in moments]
    data = []
    for n, name in enumerate(name for name in signals if name not in ("h_before", "c_before", "c")):
        color = COLOR["ink"] if name == "h" else SERIES[n]
        track = line(name, places, signals[name][:, unit].tolist(), color, customdata=actions, mode="lines+markers")
        track["line"]["width"] = 3 if name == "h" else 1.3
        data.append(track | {"marker": {"symbol": SYMBOLS[n], "size": 6}, "hovertemplate": "%{y:.2f}"})
    names = [label(moment.token) for moment in moments]
    handover = sum(moment.half == "encoder" for moment in moments) - 0.5
    border = {"type": "line", "x0": handover, "x1": handover, "yref": "paper", "y0": 0, "y1": 1}
    border["line"] = {"color": COLOR["faint"], "dash": "dot", "width": 1}

    def band(moment: Moment) -> Spec:
        style = {"fillcolor": COLOR[f"{moment.half}-soft"], "opacity": 0.45, "line": {"width": 0}, "layer": "below"}
        return outline(moment.number - 1, moment.number - 1, -1, 1) | style

    base = legend_figure(
        data,
        xaxis=label_axis(names, size=11, tickangle=-45),
        yaxis=axis(range=[-1.08, 1.08], dtick=0.5),
        margin=margin(36, 4, 4, round(0.72 * room_for(names, 11)) + 8),
    )
    patches = {moment.number: {"layout": {"shapes": [border, band(moment)]}} for moment in moments}
    return Chart(f"Unit {unit + 1} over the sentence", base, patches, least_width=17 * len(names) + 40)


def gates_chart(moments: Sequence[Moment], signals: Mapping[str, np.ndarray], unit: int) -> Chart:
    """The gates of the units around the chosen one, at the selected step."""
    names = [name for name in signals if name not in ("h_before", "c_before", "c")]
    first = unit - unit % _UNITS_SHOWN
    values = np.stack([signals[name][:, first : first + _UNITS_SHOWN] for name in names], axis=1)
    columns = [f"unit={first + n + 1}" for n in range(values.shape[2])]
    cells = heat_map(values[0], -1, 1, x0=first + 1, xgap=1, ygap=1, meta={"columns": columns})
    cells["hovertemplate"] = "%{y}, unit %{x}: %{z}<extra></extra>"
    base = figure(
        [cells],
        xaxis=axis("unit", showgrid=False, tickformat="d", dtick=4 if len(columns) > 8 else 1),
        yaxis=label_axis(names, True, 11),
        margin=margin(66, 4, 4, 34),
        shapes=[outline(unit + 1, unit + 1, 0, len(names) - 1)],
    )
    patches = {moment.number: {"data": [{"z": rounded(values[moment.number - 1], 2)}]} for moment in moments}
    return Chart("The gates at this step", base, patches)


def alignment_chart(trace: Trace, weights: np.ndarray) -> Chart:
    sources, targets = [label(token) for token in trace.source], [label(token) for token in trace.target]
    first = len(sources) + 1
    cells = heat_map(weights, 0, 1, xgap=1, ygap=1, meta={"rows": [f"step={first + n}" for n in range(len(targets))]})
    cells["colorscale"] = [[0, COLOR["wash"]], [0.35, COLOR["encoder-soft"]], [1, COLOR["encoder"]]]
    top, left = round(0.72 * room_for(sources)) + 8, room_for(targets)
    base = figure(
        [cells],
        xaxis=label_axis(sources, side="top", tickangle=-45),
        yaxis=label_axis(targets, True),
        margin=margin(left, 50, top, 4),
    )
    frames = {first + n: {"layout": {"shapes": [outline(0, len(sources) - 1, n, n)]}} for n in range(len(targets))}
    for number, place in enumerate(trace.reading_order, 1):
        frames[number] = {"layout": {"shapes": [outline(place, place, 0, len(targets) - 1)]}}
    return Chart("Attention's weights", base, frames, 15 * len(targets) + top, 17 * len(sources) + left + 50)


def vectors_chart(title: str, rows: Mapping[str, np.ndarray], steps: Mapping[int, np.ndarray] | None = None) -> Chart:
    """Named vectors as stripes. `steps` gives, for some steps, other values for the same rows."""
    width = max(map(len, rows.values()))
    everything = np.concatenate([*rows.values(), *(each.ravel() for each in (steps or {}).values())])
    sizes = np.abs(everything[everything != 0])  # or a one-hot vector's zeros would set the scale
    reach = float(f"{max(np.percentile(sizes, 98) if len(sizes) else 0, 0.01):.1g}")
    # The colours end there, so that a few large numbers do not wash out all others.
    ends = ["≤ " * bool(everything.min() < -reach) + "−", "≥ " * bool(everything.max() > reach)]
    low, high = (end + decimal(reach) for end in ends)
    key = color_bar(tickvals=[-reach, 0, reach], ticktext=[low, "0", high])
    cells = heat_map(np.empty(0), -reach, reach, x0=1, ygap=3, colorbar=key)
    cells["z"] = [rounded(row) + [None] * (width - len(row)) for row in rows.values()]
    cells["hovertemplate"] = "%{y}, number %{x}: %{z}<extra></extra>"
    if width <= 8:
        cells |= {"texttemplate": "%{z:.2f}", "xgap": 3}
    base = figure(
        [cells],
        xaxis=axis(showgrid=False, tickformat="d", dtick=1 if width <= 8 else None),
        yaxis=label_axis(list(rows), True, 11),
        margin=margin(room_for(list(rows), 11), 4, 6, 20),
    )
    patches = {number: {"data": [{"z": rounded(values, 2)}]} for number, values in (steps or {}).items()}
    return Chart(title, base, patches, least_height=22 * len(rows) + 34)
