"""A few values up to 1 as bars, one under the other, each with a name before it and a note at its end."""

from collections.abc import Callable, Sequence

from s2s.figures.theme import COLOR, Spec, figure, margin

NAME_SIZE = 13
_NOTE_SIZE = 12
_GAP = "\N{EN SPACE}"
_LONG_BAR = 0.6  # has its note inside


def ranking_patch(
    quantity: str,
    names: list[str],
    values: list[float],
    notes: list[str],
    spell: Callable[[float], str],
    low: float = 0,
    inks: Sequence[str] = (),
) -> Spec:
    """What depends on the values. `spell` writes one in full, for the pointer.

    The axis starts at `low`, and `inks` colour the notes inside bars.
    Names and notes are a text trace: as ticks and bar labels, Plotly would lay out the page to measure each.
    """
    count, rows = len(names), list(range(len(names)))
    inside = [value > _LONG_BAR for value in values]
    note_colors = [(inks[n] if inks else COLOR["ink"]) if inside[n] else COLOR["muted"] for n in rows]
    bars = {
        "x": [float(f"{value:.4g}") for value in values],
        "y": rows,
        "hovertext": [f"{name}: {spell(value)}" for name, value in zip(names, values, strict=True)],
    }
    words = {
        "x": [low] * count + [max(value, 0) for value in values],
        "y": rows + rows,
        "text": [name + _GAP for name in names] + [_GAP + note + _GAP for note in notes],
        "textposition": ["middle left"] * count + ["middle left" if each else "middle right" for each in inside],
        "textfont": {"size": [NAME_SIZE] * count + [_NOTE_SIZE] * count, "color": [COLOR["ink"]] * count + note_colors},
    }
    # The axes are not drawn, so they need no style. Their title and ticks name the table's cells.
    unseen = {"visible": False, "fixedrange": True}
    axes = {
        "xaxis": unseen | {"range": [low, 1], "title": {"text": quantity}},
        "yaxis": unseen | {"range": [max(count, 1) - 0.5, -0.5], "tickvals": rows, "ticktext": names},
    }
    return {"data": [bars, words], "layout": axes}


def ranking_figure(first: Spec, room: int, color: str = "", **layout: object) -> Spec:
    """The figure that patches apply to, showing the `first`. `room` is for the names, in pixels."""
    bars = {"type": "bar", "orientation": "h", "hoverinfo": "text", "marker": {"color": color}}
    words = {"type": "scatter", "mode": "text", "hoverinfo": "skip", "cliponaxis": False}
    style = {"margin": margin(room, 4, 0, 0), "bargap": 0.24, "barcornerradius": 3}
    return figure([bars | first["data"][0], words | first["data"][1]], **style | layout | first["layout"])
