"""A beam search as a tree, and what a temperature does to a softmax."""

from itertools import groupby

import numpy as np

from s2s.analysis.timeline import candidates
from s2s.figures.lines import legend_figure
from s2s.figures.numbers import percent, signed
from s2s.figures.theme import COLOR, Chart, Spec, axis, label, label_axis, margin, outline, plain, room_for
from s2s.trace import Branch, Trace

_PRUNED_SHOWN = 2
_DRAWN = 8
_SCORE_WIDTH = 36  # pixels beside each token
_STYLES = {
    "kept": ("circle", COLOR["decoder"], COLOR["ink"]),
    "pruned": ("x", COLOR["faint"], COLOR["muted"]),
    "finished": ("star", COLOR["alike"], COLOR["alike"]),
}


def pick_action(ids: tuple[int, ...]) -> str:
    return f"method=beam&pick={'.'.join(map(str, ids))}"


def beam_chart(searched: Trace, shown: Trace) -> Chart:
    """One column a step, best at the top. The path of the trace that the panels show is bold."""
    rows: dict[tuple[int, ...], int] = {(): 0}
    nodes: list[Branch] = []
    for _, level in groupby(searched.search_tree, key=lambda branch: len(branch.ids)):
        branches = list(level)
        visible = branches[: sum(branch.fate != "pruned" for branch in branches) + _PRUNED_SHOWN]
        rows |= {branch.ids: row for row, branch in enumerate(visible)}
        nodes += visible

    def edges(branches: list[Branch], **line: object) -> Spec:
        # Level under both labels, so that it changes rows between them and strikes through neither.
        x = [v for b in branches for v in (*(len(b.ids) - back for back in (1, 0.63, 0.35, 0)), None)]
        y = [v for b in branches for v in (*2 * [rows[b.ids[:-1]]], *2 * [rows[b.ids]], None)]
        return {"mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip", "showlegend": False}

    def name(branch: Branch) -> str:
        target = searched.tables.target
        return label(target.token(branch.ids[-1], target.sentence_starts(branch.ids)[-1]))

    data = [
        edges([b for b in nodes if b.fate == "pruned"], color=COLOR["line"], width=1, dash="dot"),
        edges([b for b in nodes if b.fate != "pruned"], color=COLOR["decoder-soft"], width=1.5),
        edges([b for b in nodes if list(b.ids) == shown.target_ids[: len(b.ids)]], color=COLOR["decoder"], width=3),
    ]
    for fate, (symbol, color, ink) in _STYLES.items():
        own = [branch for branch in nodes if branch.fate == fate]
        data.append(
            {
                "mode": "markers+text",
                "name": fate,
                "x": [len(b.ids) for b in own],
                "y": [rows[b.ids] for b in own],
                "text": [f"{name(b)} <sub>{signed(b.log_probability)}</sub>" for b in own],
                "textposition": "top center",
                "textfont": {"color": ink, "size": 13, "shadow": f"0 0 4px {COLOR['paper']}"},
                "marker": {"symbol": symbol, "color": color, "size": 14 if fate == "finished" else 8},
                "hovertext": [
                    f"{plain(searched.tables.target.decode(b.ids), 70)}: {signed(b.log_probability, 3)}" for b in own
                ],
                "hoverinfo": "text",
                "customdata": [
                    pick_action(b.ids) if fate == "finished" else f"step={len(shown.source) + len(b.ids)}" for b in own
                ],
            }
        )
    steps, height = len(nodes[-1].ids), max(rows.values()) + 1
    xaxis, yaxis = (
        axis("step", range=[0, steps + 0.6], visible=False),
        axis("rank", range=[height - 0.6, -0.8], visible=False),
    )
    band = {"fillcolor": COLOR["wash"], "line": {"width": 0}, "layer": "below"}
    patches = {
        len(shown.source) + n: {"layout": {"shapes": [outline(n, n, -1, height) | band]}} for n in range(1, steps + 1)
    }
    base = legend_figure(data, xaxis=xaxis, yaxis=yaxis, margin=margin(0, 0, 0, 0))
    column = room_for([name(branch) for branch in nodes], 11) + _SCORE_WIDTH
    return Chart("The beam's tree", base, patches, least_height=40 * height + 40, least_width=column * steps)


def sampling_chart(trace: Trace, chances: np.ndarray) -> Chart:
    """Each step's top candidates: what the model gives them, and their chance of being drawn."""
    shown = candidates(trace, _DRAWN)

    def patch(step: int) -> Spec:
        top = shown[step]
        ids = [each.token.id for each in top]
        data = []
        for row in (trace.probabilities[step], chances[step]):
            values = [*row[ids].tolist(), float(np.delete(row, ids).sum())]
            data.append({"x": list(range(len(values))), "y": values, "text": [plain(percent(v)) for v in values]})
        names = [label(each.token) + " ✓" * each.written for each in top] + ["all others"]
        return {"data": data, "layout": {"xaxis": label_axis(names)}}

    patches = {len(trace.source) + step + 1: patch(step) for step in range(len(trace.target_ids))}
    first = patches[len(trace.source) + 1]
    bars = {"type": "bar", "textposition": "outside", "cliponaxis": False, "hoverinfo": "y", "textfont": {"size": 11}}
    data = [
        bars | {"name": "the model's softmax", "marker": {"color": COLOR["line"]}} | first["data"][0],
        bars | {"name": "the chance of being drawn", "marker": {"color": COLOR["decoder"]}} | first["data"][1],
    ]
    yaxis = axis("probability", range=[0, 1.1], tickformat=".0%")
    return Chart(
        "What sampling draws from", legend_figure(data, yaxis=yaxis, **first["layout"]), patches, least_width=620
    )
