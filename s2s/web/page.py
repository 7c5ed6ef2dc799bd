"""From a view and some changes to it, to everything that the browser draws."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from s2s.analysis.ngrams import ngram_model
from s2s.errors import InputError
from s2s.viewer.part import Part, part
from s2s.web.commands import carry_out
from s2s.web.lessons import Lesson, lesson_panel, lesson_view
from s2s.web.library import Entry
from s2s.web.tabs import compare, train, translate, words
from s2s.web.training.trainer import Trainer
from s2s.web.training.workspaces import Workspace, Workspaces
from s2s.web.view import View, advance
from s2s.web.visit import Visit

type Values = Mapping[str, object]
type Render = Callable[[Visit], Part]

# For each tab: its controls, what they lead to, and what lies under that.
_TABS: dict[str, tuple[Render, ...]] = {
    "translate": (translate.controls, translate.main, translate.detail),
    "compare": (compare.controls, compare.main),
    "words": (words.controls, words.main),
    "train": (train.controls, train.main, train.replay),
}
_REGIONS = ("controls", "main", "under")
_LESSON_KEYS = {"lesson", "page", "reveal"}


@dataclass
class Site:
    public: Mapping[str, Entry]
    lessons: Mapping[str, Lesson]
    workspaces: Workspaces = field(default_factory=Workspaces)
    trainer: Trainer = field(default_factory=Trainer)

    def visit(self, state: Values, changes: Values, workspace: Workspace) -> Visit:
        if state.keys() & View.model_fields.keys() <= _LESSON_KEYS:  # a link with only a lesson sets that up
            changes = {**state, **changes}
        before = Visit(advance({"model": next(iter(self.public))} | dict(state), {}), self.public, workspace)
        view = advance(before.view.model_dump(), changes)
        if changes.keys() & _LESSON_KEYS:
            view = lesson_view(self.lessons, view, changes)
        return carry_out(Visit(view, self.public, workspace), before, changes, self.trainer)

    def respond(self, state: Values, changes: Values, workspace: Workspace) -> dict[str, Any]:
        """A change that is refused leaves the view as it was, with the reason above it."""
        refusal = ""
        for attempt in ((state, changes), (state, {}), ({}, {})):
            try:
                visit = self.visit(*attempt, workspace)
                break
            except InputError as error:
                refusal = refusal or str(error)
        return self._draw(visit, refusal)

    def preload(self) -> None:
        """Does ahead of need what would make a visitor's first click slow."""
        for entry in self.public.values():
            entry.model.translations([entry.example])
            ngram_model(entry.model.tables)

    def _draw(self, visit: Visit, refusal: str) -> dict[str, Any]:
        view = visit.view
        parts = dict.fromkeys(_REGIONS, Part())
        for region, render in zip(_REGIONS, _TABS[view.tab], strict=False):
            try:
                parts[region] = render(visit)
            except InputError as error:
                parts[region] = part("refusal.html", message=str(error), large=True)
                break
        if view.tab == "train":
            self.trainer.warm_up()
        parts["alert"] = part("refusal.html", message=refusal, large=False) if refusal else Part()
        parts["lesson"] = lesson_panel(self.lessons, visit)
        stepped = max(parts.values(), key=lambda each: each.steps)
        step = min(view.step or stepped.first_step, stepped.steps)
        private = bool({view.model, view.model2} & visit.workspace.models.keys())
        return {
            "state": view.model_dump() | {"step": step},
            # A link never names a private model, nor says what was typed into one.
            "query": View(tab=view.tab).query() if private else _link(visit),
            "private": private,
            "regions": {region: str(each.html) for region, each in parts.items()},
            "charts": {id: chart for each in parts.values() for id, chart in each.charts.items()},
            "steps": stepped.steps,
            "poll": view.tab == "train" and visit.workspace.is_training,
        }


def _link(visit: Visit) -> str:
    """It names even the default model, where a lesson or this server would open on another."""
    view, query = visit.view, visit.view.query()
    opens_otherwise = view.lesson or view.model != next(iter(visit.public))
    return f"model={view.model}&{query}".rstrip("&") if opens_otherwise and view.model == View().model else query
