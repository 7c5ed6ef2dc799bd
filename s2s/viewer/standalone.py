"""The panels with no server: one self-contained HTML page, for a file or a notebook."""

import html
from collections.abc import Sequence

from markupsafe import Markup

from s2s.errors import InputError
from s2s.figures.trajectory import trajectory_chart
from s2s.trace import Trace
from s2s.viewer.panels import panels
from s2s.viewer.part import plotly_script, script, script_json, style_sheet, templates


def standalone_page(traces: Sequence[Trace]) -> str:
    """Given several traces, the page has a picker."""
    if not traces or not all(isinstance(trace, Trace) for trace in traces):
        raise InputError("Give a trace, or a list of traces, such as model.trace('We like cats.').")
    views = []
    for number, trace in enumerate(traces):
        shown = panels(trace)
        state = {"sentence": number, "step": shown.first_step, "side": "source", "memory": "path", "zoom": True}
        view = {"state": state, "regions": {"main": str(shown.html)}, "charts": shown.charts, "steps": shown.steps}
        views.append(view | {"zoomedOut": trajectory_chart(trace, close_up=False)})
    return templates.get_template("standalone.html").render(
        traces=traces,
        style=Markup(style_sheet()),
        scripts=[Markup(plotly_script().decode()), Markup(script())],
        views=script_json(views),
    )


class NotebookView:
    """Each view lives in its own frame, so that several can share a notebook."""

    def __init__(self, trace: Trace | Sequence[Trace]) -> None:
        self._page = standalone_page(trace if isinstance(trace, Sequence) else [trace])

    def _repr_html_(self) -> str:
        size = "width:100%;height:760px;border:0"
        return f'<iframe title="s2s" style="{size}" srcdoc="{html.escape(self._page)}"></iframe>'
