"""The Train tab: choose pairs and a network, watch it learn, and replay the run."""

from s2s import limits
from s2s.figures.lines import curve_chart
from s2s.training.tasks import TASKS
from s2s.viewer.panels import panels
from s2s.viewer.part import Part, part
from s2s.web.visit import Visit

_PREVIEW = 5


def controls(visit: Visit) -> Part:
    pairs, remarks = visit.workspace.pairs_for(visit.view.task)
    return part(
        "train-controls.html",
        view=visit.view,
        workspace=visit.workspace,
        tasks=TASKS,
        count=len(pairs),
        preview=pairs[:_PREVIEW],
        remarks=remarks,
        limits=limits,
    )


def main(visit: Visit) -> Part:
    workspace, charts = visit.workspace, {}
    job = workspace.job
    live = job.live if job else None
    if job and live:
        cards = {name: own.entry.card for name, own in workspace.models.items() if name != job.name and own.replay}
        # Another task's loss is no yardstick for this one's.
        earlier = {name: card.curve for name, card in cards.items() if card.about.data == job.data}
        charts["loss"] = curve_chart("loss", live.curve, earlier)
        charts["accuracy"] = curve_chart("accuracy", live.curve, earlier, live.exact)
    return part("train.html", charts, job=job, live=live, workspace=workspace, limits=limits)


def replay(visit: Visit) -> Part:
    """The newest run's checkpoints, each as the four panels."""
    workspace = visit.workspace
    own = workspace.job and workspace.models.get(workspace.job.name)
    if not own or not own.replay or workspace.is_training:
        return Part()
    number = min(visit.view.replay or len(own.replay), len(own.replay))
    point, trace = own.replay[number - 1]
    shown = panels(trace, close_up=visit.view.zoom)
    slider = part("replay.html", number=number, count=len(own.replay), point=point, trace=trace)
    shown.html = slider.html + shown.html
    return shown
