"""Everything that the page shows, as one flat record. Its query string is the link."""

from collections.abc import Mapping
from typing import Annotated, Literal
from urllib.parse import urlencode

from pydantic import Field

from s2s import limits
from s2s.catalog import DEFAULT_MODEL
from s2s.config import Side
from s2s.errors import validated
from s2s.request import SHOWCASE_BEAM, ContextEdit, Request, Search, Text
from s2s.training.tasks import TASKS, Design

Name = Annotated[str, Field(max_length=200)]
Ids = Annotated[str, Field(pattern=r"^([0-9]{1,6}(\.[0-9]{1,6})*)?$", max_length=limits.TEXT_CHARACTERS)]
Place = Annotated[int, Field(ge=0, le=100_000)]
Count = Annotated[int, Field(ge=1, le=100_000)]
Detail = Literal["", "cell", "attention", "search", "forcing", "score", "context", "tensors", "failures", "card"]


class View(Design):
    tab: Literal["translate", "compare", "words", "train"] = "translate"
    model: Name = DEFAULT_MODEL
    text: str | None = None  # None: the model's first example. The model checks its length.
    sentence: Place = 0
    step: Place = 0  # 0: the decoder's closest choice
    side: Side = "source"
    memory: Literal["path", "units"] = "path"
    zoom: bool = True  # false: the path lies in the frame that all sentences share
    word: Text = ""
    detail: Detail = ""

    forced: Ids = ""
    method: Literal["greedy", "beam", "sample"] = "greedy"
    width: int = Field(default=SHOWCASE_BEAM, ge=1, le=limits.DRAWN_BEAM_WIDTH)
    penalty: float = Field(default=1.0, ge=0, le=2)
    pick: Ids = ""  # one of the beam's hypotheses
    temperature: float = Field(default=1.0, ge=0.01, le=100)
    top_k: Place = 0
    seed: Place = 0
    edit: Literal["", "zero", "noise", "swap", "blend"] = ""
    amount: float = Field(default=0.5, ge=0, le=1)
    other: Text = ""
    fresh: bool = False  # decode through an output layer that was never trained

    reference: Text = ""
    candidates: Text = ""
    candidate: Place = 0
    references: Text = ""
    n: int = Field(default=2, ge=1, le=4)
    smoothed: bool = False
    layer: Place = 0  # 0: the top one
    unit: Place = 0  # 0: the one that changes most

    compare: Literal["models", "sentences", "map", "claims"] = "models"
    model2: Name = ""
    text2: Text = ""
    added: Text = ""
    words: Text = ""
    pair: Ids = ""

    task: Name = "greetings"
    replay: Place = 0  # 0: the last checkpoint

    lesson: Name = ""  # "all" lists them
    page: Count = 1
    reveal: bool = False

    def request(self, text: str, other: str) -> Request:
        """`other` is the sentence whose context may be mixed in."""
        search = Search()
        if self.method == "beam":
            search = Search(beam=self.width, length_penalty=self.penalty)
        if self.method == "sample":
            search = Search(temperature=self.temperature, top_k=self.top_k, seed=self.seed)
        edits = {
            "zero": ContextEdit(kind="zero"),
            "noise": ContextEdit(kind="noise", amount=NOISE_SPREADS * self.amount, seed=self.seed),
            "swap": ContextEdit(kind="blend", amount=1, other=other),
            "blend": ContextEdit(kind="blend", amount=self.amount, other=other),
        }
        return validated(Request, text=text, search=search, forced=ids_in(self.forced), context=edits.get(self.edit))

    def query(self) -> str:
        shown = self.model_dump(exclude_defaults=True)
        if len(shown.get("text", "")) > limits.TEXT_CHARACTERS:
            del shown["text"]
        return urlencode({key: int(value) if isinstance(value, bool) else value for key, value in shown.items()})


NOISE_SPREADS = 4

_OF_A_SENTENCE = ("step", "word", "forced", "pick", "reference", "candidates", "candidate", "references")
# What loses its meaning when a key changes.
_DEPENDS_ON = {
    "tab": ("step", "word"),
    "compare": ("step",),
    "model": (*_OF_A_SENTENCE, "sentence", "layer", "unit", "edit", "fresh", "other", "text2", "pair", "replay"),
    "text": (*_OF_A_SENTENCE, "sentence"),
    "sentence": _OF_A_SENTENCE,
    "candidates": ("candidate",),
    "layer": ("unit",),
    "side": ("pair",),
    "words": ("pair",),
    **dict.fromkeys(("forced", "method", "width", "penalty", "edit", "amount", "other", "seed"), ("pick",)),
}


def advance(state: Mapping[str, object], changes: Mapping[str, object]) -> View:
    """The view after some changes. An empty value is the default, and unknown keys are passed over."""
    stale = {key for changed in changes for key in _DEPENDS_ON.get(changed, ())}
    values = {key: value for key, value in state.items() if key not in stale}
    if task := TASKS.get(str(changes.get("task"))):
        values |= task.design.model_dump()
    values |= changes
    known = {k: v for k, v in values.items() if k in View.model_fields and (v != "" or k == "text")}
    return validated(View, **known)


def ids_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split("."))) if text else ()
