"""Cosines between words: a word's nearest neighbours, and a matrix of several words."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from s2s.figures.numbers import signed
from s2s.figures.ranking import NAME_SIZE, ranking_figure, ranking_patch
from s2s.figures.theme import (
    COLOR,
    Chart,
    Spec,
    color_bar,
    figure,
    heat_map,
    label,
    label_axis,
    margin,
    plain,
    room_for,
    rounded,
)
from s2s.text.tokenizer import Token

type Range = tuple[float, float]


def neighbors_patch(nearest: Sequence[tuple[Token, float]], chance: Range, glosses: dict[int, str]) -> Spec:
    """The parts of `neighbors_chart` that depend on the word."""
    names = [label(token) for token, _ in nearest]
    values = rounded([cosine for _, cosine in nearest])
    notes = [
        signed(cosine) + (f"  <i>≈ {plain(glosses[token.id])}</i>" if token.id in glosses else "")
        for token, cosine in nearest
    ]
    low, high = rounded(chance)
    band = {"type": "rect", "x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1}
    band |= {"fillcolor": COLOR["faint"], "opacity": 0.4, "line": {"width": 0}, "layer": "below"}
    patch = ranking_patch("cosine", names, values, notes, partial(signed, digits=3), low=min(0, low, *values))
    patch["layout"]["shapes"] = [band] if names else []
    return patch


def neighbors_chart(first: Spec, steps: dict[int, Spec] | None = None) -> Chart:
    names = [name for patch in [first, *(steps or {}).values()] for name in patch["layout"]["yaxis"]["ticktext"]]
    base = ranking_figure(first, max(84, room_for(names, NAME_SIZE)), COLOR["alike-soft"])
    return Chart("The nearest words, by cosine", base, steps or {})


def cosine_chart(title: str, names: list[str], matrix: np.ndarray, chance: Range, **options: object) -> Chart:
    """The diagonal is grey, and cosines that random pairs reach too get no colour."""
    count = len(names)
    small = count <= 9  # then each cell has room for its number, and no colour bar is needed
    cells = heat_map(matrix, -1, 1, **options)
    for n in range(count):
        cells["z"][n][n] = None
    low, high = (min(max((edge + 1) / 2, 0.01), 0.99) for edge in chance)
    steps = [(0, "unlike-soft"), (low, "wash"), (high, "wash"), ((high + 1) / 2, "alike-soft"), (1, "alike-soft")]
    cells["colorscale"] = [[at, COLOR[name]] for at, name in steps]
    cells["hoverongaps"] = False
    if small:
        cells["text"] = [["" if a == b else signed(matrix[a, b]) for b in range(count)] for a in range(count)]
        cells |= {"texttemplate": "%{text}", "textfont": {"size": 10 if count > 6 else 12, "color": COLOR["ink"]}}
        cells["showscale"], right = False, 4
    else:
        cells["colorbar"] = color_bar(tickvals=[-1, sum(chance) / 2, 1], ticktext=["−1", "random", "1"])
        right = 56
    diagonal = "".join(f"M{n - 0.5},{n - 0.5}H{n + 0.5}V{n + 0.5}H{n - 0.5}Z" for n in range(count))
    grey = {"type": "path", "path": diagonal, "fillcolor": COLOR["faint"], "opacity": 0.55, "line": {"width": 0}}
    # With gaps of its own, Plotly would paint and encode the matrix at full size.
    seams = "".join(f"M{n - 0.5},-0.5V{count - 0.5}M-0.5,{n - 0.5}H{count - 0.5}" for n in range(count + 1))
    grid = {"type": "path", "path": seams, "line": {"color": COLOR["paper"], "width": 1}}
    size = 12 if small else 10
    room = room_for(names, size)
    upright = count * room < 340
    bottom = 22 if upright else round(0.72 * room + 6) if small else room - 6
    base = figure(
        [cells],
        xaxis=label_axis(names, size=size, tickangle=0 if upright else -45 if small else -90),
        yaxis=label_axis(names, True, size),
        margin=margin(room, right, 4, bottom),
        shapes=[grey, grid] if count else [],
    )
    return Chart(title, base, least_height=11 * count + 4 + bottom, least_width=12 * count + room + right)
