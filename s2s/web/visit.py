"""One request for a view: whose it is, which models it may use, and its trace."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from s2s import limits
from s2s.errors import InputError
from s2s.model import Model
from s2s.text.source import sentences_of
from s2s.trace import Trace
from s2s.web.library import Entry, with_fresh_output
from s2s.web.training.workspaces import Workspace
from s2s.web.view import View, ids_in


@dataclass(frozen=True)
class Visit:
    view: View
    public: Mapping[str, Entry]
    workspace: Workspace

    def changed(self, **changes: object) -> Visit:
        return replace(self, view=self.view.model_copy(update=changes))

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return {**self.public, **{name: own.entry for name, own in self.workspace.models.items()}}

    def find(self, name: str) -> Entry:
        if name not in self.entries:
            raise InputError(
                f"There is no model {name!r} here. Pick one from the list. "
                f"A model that you trained or uploaded is kept for {limits.VISITOR_MINUTES} minutes."
            )
        return self.entries[name]

    @property
    def entry(self) -> Entry:
        return self.find(self.view.model)

    @property
    def model(self) -> Model:
        return with_fresh_output(self.entry.model.tables) if self.view.fresh else self.entry.model

    @property
    def text(self) -> str:
        """What is in the sentence box."""
        if self.view.text is not None:
            return self.view.text
        return self.entry.example if self.view.model in self.entries else ""

    @cached_property
    def sentences(self) -> list[str]:
        return sentences_of(self.text, self.entry.config)

    @property
    def sentence(self) -> str:
        return self.sentences[min(self.view.sentence, len(self.sentences) - 1)] if self.sentences else ""

    def another_sentence(self, typed: str) -> str:
        """What the visitor typed as a second sentence, or else one of the model's examples."""
        others = (each for each in self.entry.card.about.examples if each != self.sentence)
        return typed if typed.strip() else next(others, self.sentence)

    @cached_property
    def searched(self) -> Trace:
        return self.model.run(self.view.request(self.sentence, self.another_sentence(self.view.other)))

    @cached_property
    def trace(self) -> Trace:
        """What the panels show: the search's result, or the hypothesis that the visitor picked."""
        found = self.searched
        if not self.view.pick:
            return found
        picked = self.model.trace(self.sentence, prefix=ids_in(self.view.pick), context=found.context)
        return replace(picked, forced=found.forced, search_tree=found.search_tree)

    def all_traces(self) -> list[Trace]:
        """One for each sentence. The visitor's what-ifs concern only the one that is shown."""
        shown = min(self.view.sentence, len(self.sentences) - 1)
        others = (self.changed(text=each, sentence=0, forced="", pick="", edit="") for each in self.sentences)
        return [(self if n == shown else other).trace for n, other in enumerate(others)]

    @cached_property
    def original(self) -> Trace | None:
        """The translation as it was before the visitor interfered, if they have."""
        if not (self.view.forced or self.view.edit or self.view.fresh):
            return None
        return self.changed(forced="", edit="", pick="", fresh=False).trace
