"""The context vector, and what the decoder writes when it is changed."""

import numpy as np

from s2s.analysis.context import edit_context
from s2s.figures.inside import vectors_chart
from s2s.request import ContextEdit
from s2s.viewer.part import Part, part
from s2s.web.view import NOISE_SPREADS
from s2s.web.visit import Visit

_STOPS = 11


def render(visit: Visit) -> Part:
    view, model, trace = visit.view, visit.model, visit.trace
    config, other = model.config, visit.another_sentence(view.other)
    own = trace.history("encoder")[-1]
    rows = {}
    for layer in range(len(config.units)):
        for name in ("h", "c") if config.cell == "lstm" else ("h",):
            title = f"layer {layer + 1}, {name}" if len(config.units) > 1 else name
            rows[title] = own[config.state_slice(layer, name)]
            if view.edit:
                rows["changed to" + " " * len(rows)] = trace.context[config.state_slice(layer, name)]
    slide = []
    if view.edit == "blend":
        shares = np.linspace(0, 1, _STOPS).round(1).tolist()
        [theirs] = model.contexts([other])
        mixed = np.array([edit_context(own, theirs, ContextEdit(kind="blend", amount=share)) for share in shares])
        slide = list(zip(shares, model.translate_from(visit.sentence, mixed), strict=True))
    charts = {"context": vectors_chart("The context vector", rows)}
    return part(
        "context.html",
        charts,
        view=view,
        trace=trace,
        original=visit.original,
        other=other,
        slide=slide,
        config=config,
        noise=NOISE_SPREADS * view.amount,
    )
