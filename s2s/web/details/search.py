"""Three ways to choose the tokens: greedy, a beam, and sampling."""

from s2s.analysis.scoring import hypotheses, sampling_probabilities
from s2s.figures.search import beam_chart, pick_action, sampling_chart
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit


def render(visit: Visit) -> Part:
    view, trace = visit.view, visit.trace
    if view.method == "sample":
        chart = sampling_chart(trace, sampling_probabilities(trace, view.temperature, view.top_k))
        return part("search.html", {"sampling": chart}, view=view, trace=trace)
    other = visit.changed(method="greedy" if view.method == "beam" else "beam", pick="").trace
    beam, greedy = (trace, other) if view.method == "beam" else (other, trace)
    return part(
        "search.html",
        {"beam": beam_chart(beam, trace)} if beam.search_tree else {},
        view=view,
        trace=trace,
        greedy=greedy,
        found=list(hypotheses(beam, view.penalty).itertuples()),
        example=trace.tables.sample.showcase.get("beam wins"),
        pick_action=pick_action,
    )
