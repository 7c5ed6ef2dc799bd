"""Where the decoder looks, and the way from scores to the read-out."""

import numpy as np

from s2s.analysis.attention import alignment
from s2s.figures.inside import alignment_chart, vectors_chart
from s2s.figures.theme import label, label_axis, room_for
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit

_LOOKED_AT = 3
_UNITS_SHOWN = 48


def render(visit: Visit) -> Part:
    trace = visit.trace
    if trace.attention is None:
        others = [e.name for e in visit.public.values() if e.config.attention and e.shares_languages_with(visit.entry)]
        return part("attention.html", trace=trace, others=others, text=visit.text)
    weights, handover = alignment(trace).to_numpy(), len(trace.source)
    # Until the decoder starts, its first step stands in.
    rows = [0] * handover + list(range(len(weights)))
    strongest = np.argsort(-weights, axis=1)[:, :_LOOKED_AT]
    states, readouts = trace.encoder_states[:, :_UNITS_SHOWN], trace.attention.readouts[:, :_UNITS_SHOWN]
    sums = {handover + 1 + n: np.vstack([states[best], readouts[n]]) for n, best in enumerate(strongest)}
    names = [*["first", "second", "third"][: strongest.shape[1]], "read-out"]
    readout = vectors_chart(
        "The states looked at most, and the read-out", dict(zip(names, sums[handover + 1], strict=True)), sums
    )
    labels = [
        [f"{label(trace.source[place])} ({weights[n, place]:.2f})" for place in best] + ["read-out"]
        for n, best in enumerate(strongest)
    ]
    for number, own in zip(sums, labels, strict=True):
        readout.steps[number]["layout"] = {"yaxis": label_axis(own, True, 11)}
    readout.figure["layout"] |= readout.steps[handover + 1]["layout"]
    readout.figure["layout"]["margin"]["l"] = room_for([name for own in labels for name in own], 11)
    return part(
        "attention.html",
        {"alignment": alignment_chart(trace, weights), "readout": readout},
        trace=trace,
        scores=trace.attention.scores[rows].T.tolist(),
        weights=weights[rows].T.tolist(),
        written=[trace.target[row].spelling for row in rows],
        units=states.shape[1],
    )
