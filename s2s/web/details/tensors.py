"""From text to softmax, with this sentence's shapes and values."""

import numpy as np

from s2s.analysis.tensors import IMPORTS, pipeline
from s2s.analysis.timeline import Moment, timeline
from s2s.figures.numbers import signed
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit

_NUMBERS = 5


def render(visit: Visit) -> Part:
    trace, stages = visit.trace, pipeline(visit.trace)
    moments = timeline(trace)
    rows = [(stage, _by_step(stage["half"], stage["values"], moments)) for stage in stages.to_dict("records")]
    return part("tensors.html", trace=trace, rows=rows, imports=IMPORTS, parameters=int(stages.parameters.sum()))


def _by_step(half: str, values: np.ndarray | None, moments: list[Moment]) -> list[str]:
    """What to show at each step: that step's row, or in the other half the nearest one."""
    if values is None:
        return [""] * len(moments)
    if values.ndim == 1:
        return [str(values.tolist()) if values.dtype.kind == "i" else _vector(values)] * len(moments)
    own = [moment for moment in moments if moment.half == half]
    texts = [f"step {moment.number}: {_vector(row)}" for moment, row in zip(own, values, strict=True)]
    return [texts[min(max(moment.number - own[0].number, 0), len(own) - 1)] for moment in moments]


def _vector(row: np.ndarray) -> str:
    """Its first numbers. Where one towers over the rest, as in a softmax, that one too."""
    text = f"[{', '.join(map(signed, row[:_NUMBERS]))}{', …' * (len(row) > _NUMBERS)}]"
    top = row.argmax()
    return text + f", largest {signed(row[top])} at {top}" * (len(row) > _NUMBERS)
