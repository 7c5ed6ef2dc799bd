"""Placing a label by each point of a scatter plot, so that none covers another or a point."""

import html
import unicodedata
from collections.abc import Sequence

import numpy as np

from s2s.figures.theme import COLOR, Spec, rounded

_FONT_SIZE = 11
_HALF_HEIGHT = 7.0
_POINT_RADIUS = 4.0
_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False) + np.pi / 2
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_RINGS = np.split(np.arange(5, 200, 8), [2, 8])  # gaps in pixels: most labels fit in the first few
_DOT_GAP = 1 / 60  # of the frame, between the dots that stand for a line
_MOST_DOTS = 600  # a line with more is a tangle, and gets them further apart
_NEARNESS = 0.06  # what the next best spot costs, in dots covered


def place_labels(points: np.ndarray, texts: list[str], size: tuple[int, int], clutter: np.ndarray) -> np.ndarray:
    """Label centres [n, 2] for points [n, 2], all in pixels. NaN where there is no room left.

    A label covers as few of the dots in `clutter` [dots, 2] as it can while staying near its point.
    """
    centres, (dots_x, dots_y) = np.full_like(points, np.nan, dtype=float), clutter.T.copy()
    taken, taken_halves = points.astype(float), np.full(points.shape, _POINT_RADIUS)
    for n, text in enumerate(texts):
        half = np.array([_width(text) / 2 + 1.5, _HALF_HEIGHT])
        # How far a label's centre lies from its edge, in each direction.
        reach = 1 / (np.abs(_DIRECTIONS) / half).max(axis=1)
        for gaps in _RINGS:
            spots = (points[n] + (gaps[:, None] + reach)[..., None] * _DIRECTIONS).reshape(-1, 2)
            spots = spots[((spots >= half) & (spots <= size - half)).all(axis=1)]
            apart = np.abs(spots[:, None] - taken) >= half + taken_halves
            free = np.flatnonzero((apart[..., 0] | apart[..., 1]).all(axis=1))
            if len(free):
                x, y = spots[free].T[..., None]
                covered = ((np.abs(x - dots_x) < half[0]) & (np.abs(y - dots_y) < half[1])).sum(axis=1)
                centres[n] = spots[free[np.argmin(covered + _NEARNESS * free)]]
                taken, taken_halves = np.vstack([taken, centres[n]]), np.vstack([taken_halves, half])
                break
    return centres


def label_traces(
    points: np.ndarray,
    texts: list[str],
    colors: list[str],
    bounds: np.ndarray,
    size: tuple[int, int],
    clutter: np.ndarray,
) -> list[Spec]:
    """Leader lines and labels, for a plot of at least `size` pixels over `bounds` [low/high, x/y].

    Labels sit at data coordinates, so those that are apart at this size stay so in a larger plot.
    """
    scale = size / (bounds[1] - bounds[0])
    pixels = (points - bounds[0]) * scale
    centres = place_labels(pixels, texts, size, (clutter - bounds[0]) * scale)
    placed = np.flatnonzero(~np.isnan(centres[:, 0]))
    leaders: list[list[float | None]] = []
    for n in placed:
        way = pixels[n] - centres[n]
        inside = 1 / (np.abs(way) / [_width(texts[n]) / 2 + 1, _HALF_HEIGHT - 1]).max()
        if (1 - inside) * np.hypot(*way) > 9:
            leaders += [rounded(points[n]), rounded((centres[n] + inside * way) / scale + bounds[0]), [None, None]]
    # A label beside its point hangs from its near end, so that it stays close in a larger plot.
    halves = np.array([_width(text) / 2 for text in texts])
    sides = np.clip(np.round((centres[:, 0] - pixels[:, 0]) / (halves + 1)), -1, 1)
    spots = (centres - np.outer(sides * halves, [1, 0]))[placed] / scale + bounds[0]
    return [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [x for x, _ in leaders],
            "y": [y for _, y in leaders],
            "line": {"color": COLOR["faint"], "width": 0.7, "dash": "2px,2px"},
            "hoverinfo": "skip",
            "showlegend": False,
        },
        {
            "type": "scatter",
            "mode": "text",
            "x": rounded(spots[:, 0]),
            "y": rounded(spots[:, 1]),
            "text": [texts[n] for n in placed],
            "textposition": [("middle left", "middle center", "middle right")[int(side) + 1] for side in sides[placed]],
            "textfont": {
                "size": _FONT_SIZE,
                "color": [colors[n] for n in placed],
                "shadow": f"0 0 3px {COLOR['paper']}",
            },
            "hoverinfo": "skip",
            "showlegend": False,
        },
    ]


def dots_along(lines: Sequence[np.ndarray], bounds: np.ndarray) -> np.ndarray:
    """[dots, 2]: evenly spaced along lines through points, for labels to keep off."""
    dots = []
    for line in lines:
        travelled = np.append(0, np.hypot(*(np.diff(line, axis=0) / (bounds[1] - bounds[0])).T).cumsum())
        stops = np.arange(0, travelled[-1], max(_DOT_GAP, travelled[-1] / _MOST_DOTS))
        dots.append([np.interp(stops, travelled, coordinate) for coordinate in line.T])
    return np.hstack(dots).T


def _width(text: str) -> float:
    def ems(letter: str) -> float:
        if letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
            return 1.05
        return 0.36 if letter in "iljtfr.,'!:; ()" else 0.72 if letter.isupper() else 0.62

    return _FONT_SIZE * sum(map(ems, html.unescape(text)))
