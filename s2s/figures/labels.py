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
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
_RINGS = np.split(np.arange(5, 200, 8), [2, 8])  # gaps in pixels: most labels fit in the first few
_DOT_GAP = 1 / 60  # of the frame, between the dots that stand for a line
_MOST_DOTS = 600  # a line with more is a tangle, and gets them further apart
_NEARNESS = 0.06  # what the next best spot costs, in dots covered


def place_labels(points: np.ndarray, texts: list[str], size: tuple[int, int], clutter: np.ndarray) -> np.ndarray:
    """Label centres [n, 2] for points [n, 2], all in pixels. NaN where there is no room left.

    A label covers as few of the dots in `clutter` [dots, 2] as it can while staying near its point.
    """
    # Arrays here are [x and y, many], since NumPy is slow along a short last axis.
    halves = np.array([[_width(text) / 2 + 1.5, _HALF_HEIGHT] for text in texts]).reshape(-1, 2, 1)
    reaches = 1 / (np.abs(_DIRECTIONS) / halves).max(axis=1)  # from a label's centre to its edge, by direction
    dots, frame = clutter.T.copy(), np.reshape(size, (2, 1))
    # The boxes to keep out of: the points, then each label once it is placed. NaN overlaps nothing.
    taken = np.hstack([points.T, np.full(points.T.shape, np.nan)])
    taken_halves = np.hstack([np.full(points.T.shape, _POINT_RADIUS), halves[..., 0].T])
    centres = taken[:, len(points) :].T
    for point, half, reach, centre in zip(points, halves, reaches, centres, strict=True):
        for gaps in _RINGS:
            spots = point[:, None] + ((gaps[:, None] + reach) * _DIRECTIONS[:, None]).reshape(2, -1)
            fits = (spots >= half) & (spots <= frame - half)
            inside = spots[:, fits[0] & fits[1]]
            free = np.flatnonzero(~_within(inside, taken, half + taken_halves).any(axis=1))
            if len(free):
                covered = _within(inside[:, free], dots, half).sum(axis=1)
                centre[:] = inside[:, free[np.argmin(covered + _NEARNESS * free)]]
                break
    return centres


def _within(spots: np.ndarray, others: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """[spots, others]: whether two are nearer than the limit along both x and y."""
    near = np.abs(spots[:, :, None] - others[:, None]) < limits[:, None]
    return np.asarray(near[0] & near[1])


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
