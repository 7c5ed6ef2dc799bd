"""Inside one cell, at the selected step."""

import numpy as np

from s2s.analysis.gates import CellRun, run_cell
from s2s.analysis.timeline import candidates, timeline
from s2s.figures.inside import gates_chart, track_chart
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit

_ON_PAPER = 3  # the most units, and the widest input, whose sums are written out


def render(visit: Visit) -> Part:
    trace, config = visit.trace, visit.entry.config
    moments = timeline(trace)
    layer = min(visit.view.layer or len(config.units), len(config.units)) - 1
    runs = [run_cell(trace, half, layer) for half in ("encoder", "decoder")]
    signals = {name: np.vstack([run.signals[name] for run in runs]) for name in runs[0].signals}
    unit = min(visit.view.unit or int(signals["h"].std(axis=0).argmax()) + 1, config.units[layer]) - 1
    charts = {"track": track_chart(moments, signals, unit), "gates": gates_chart(moments, signals, unit)}
    on_paper = all(map(_fits_on_paper, runs)) and not (config.cell == "gru" and config.reset_after)
    plain_output = layer == len(config.units) - 1 and not (
        config.attention or config.output_hidden or config.tie_output
    )
    return part(
        "cell.html",
        charts,
        trace=trace,
        config=config,
        moments=moments,
        layer=layer,
        unit=unit,
        track={name: values[:, unit].tolist() for name, values in signals.items()},
        sums=[(run, step) for run in runs for step in range(len(run.x))] if on_paper else [],
        outputs=candidates(trace, 3) if on_paper and plain_output else [],
    )


def _fits_on_paper(run: CellRun) -> bool:
    return all(each.shape[1] <= _ON_PAPER for each in (run.x, run.states["h"]))
