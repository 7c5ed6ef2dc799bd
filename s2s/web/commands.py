"""Changes that need more than a new value: they ask a model, or start or stop a training."""

import random
from collections.abc import Mapping

from s2s.errors import InputError
from s2s.text.source import check_text, sentences_of
from s2s.web.training.trainer import Trainer
from s2s.web.view import advance
from s2s.web.visit import Visit


def carry_out(visit: Visit, before: Visit, changes: Mapping[str, object], trainer: Trainer) -> Visit:
    view, order = visit.view, changes.get("do")
    if "model" in changes and "text" not in changes and _shows_an_example(before):
        visit = visit.changed(text=None)
    if changes.get("detail") == "context" and "model" not in changes:
        visit = _without_attention(visit)
    if changes.get("force"):
        visit = _force_word(visit, check_text(changes["force"]))
    if order == "unseen" and (unseen := visit.entry.model.tables.sample.unseen):
        # One sentence if there is one, since the reference translation is of the whole text.
        sources = random.sample([source for source, _ in unseen], len(unseen))
        visit = _advanced(visit, text=min(sources, key=lambda text: len(sentences_of(text, visit.entry.config))))
    if order == "train":
        trainer.submit(visit.workspace, view.task, view)
        visit = visit.changed(replay=0, step=0)
    if order == "stop":
        trainer.stop(visit.workspace)
    if order == "delete":
        visit.workspace.forget(str(changes.get("which")))
        if view.model not in visit.changed().entries:
            visit = _advanced(visit, model=next(iter(visit.public)), text=None, model2="")
    return visit


def _advanced(visit: Visit, **changes: object) -> Visit:
    return visit.changed(**advance(visit.view.model_dump(), changes).model_dump())


def _shows_an_example(visit: Visit) -> bool:
    return visit.view.model not in visit.entries or visit.text in visit.entry.card.about.examples


def _without_attention(visit: Visit) -> Visit:
    """A model of the same languages whose decoder has nothing but the context vector, if there is one."""
    entry = visit.entry
    plain = [e for e in visit.public.values() if not e.config.attention and e.shares_languages_with(entry)]
    return (
        _advanced(visit, model=plain[0].name, text=visit.text, sentence=visit.view.sentence)
        if entry.config.attention and plain
        else visit
    )


def _force_word(visit: Visit, word: str) -> Visit:
    trace = visit.trace
    step = min(max(0, visit.view.step - len(trace.source) - 1), len(trace.target_ids) - 1)
    ids = trace.tables.target.encode_after(trace.target_ids[:step], word)
    if trace.tables.target.special.unknown in ids:
        raise InputError(f"This model cannot write {word!r}: it has no token for it.")
    forced = ".".join(map(str, [*trace.target_ids[:step], *ids]))
    return _advanced(visit, forced=forced, step=len(trace.source) + step + 1)
