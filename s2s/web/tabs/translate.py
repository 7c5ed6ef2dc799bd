"""The Translate tab: the sentence box, the four panels, and one detail view under them."""

from s2s.errors import InputError
from s2s.viewer.panels import Extras, panels
from s2s.viewer.part import Part, part
from s2s.web.details import DETAILS
from s2s.web.visit import Visit


def controls(visit: Visit) -> Part:
    entry = visit.entries.get(visit.view.model)
    return part("translate-controls.html", visit=visit, entry=entry, has_unseen=bool(entry and entry.card.scores))


def main(visit: Visit) -> Part:
    view = visit.view
    if not visit.sentences:
        return part("prompt.html")
    several = (
        visit.model.translations(visit.sentences, view.width if view.method == "beam" else 1)
        if visit.sentences[1:]
        else []
    )
    search = {"beam": f"beam of {view.width}", "sample": f"sampled at {view.temperature:g}"}.get(view.method, "")
    extras = Extras(visit.original, view.word, view.side, search, shows_units=view.memory == "units")
    shown = panels(visit.trace, extras, view.zoom)
    above = part("sentences.html", visit=visit, translations=several)
    shown.html = above.html + shown.html
    return shown


def detail(visit: Visit) -> Part:
    if not visit.sentences:
        return Part()
    inner = Part()
    if visit.view.detail:
        try:
            inner = DETAILS[visit.view.detail][1](visit)
        except InputError as error:
            inner = part(
                "refusal.html", message=str(error), large=False, reset="reference=&candidates=&references=&other="
            )
    return part(
        "details.html",
        inner.charts,
        titles={key: title for key, (title, _) in DETAILS.items()},
        inner=inner.html,
        view=visit.view,
    )
