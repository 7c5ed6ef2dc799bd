"""One training for the page: it reports as it goes, and keeps a frame of some checkpoints."""

import time
from collections.abc import Callable
from dataclasses import fields, replace
from statistics import fmean

from s2s import limits
from s2s.card import About
from s2s.errors import InputError
from s2s.shapes import parameter_count
from s2s.store import zip_model
from s2s.text.pairs import Pair
from s2s.training.corpus import Corpus
from s2s.training.evaluate import exactly_right
from s2s.training.fit import Progress, fit
from s2s.training.learner import Learner
from s2s.training.package import Snapshots, package
from s2s.training.plan import hold_out
from s2s.training.recipe import Recipe
from s2s.training.tasks import Design
from s2s.web.training.job import Frame, Live, Trained, Try

_CHECKED_PAIRS = 200
_SAMPLES = 4
_REPORT_SECONDS = 0.3


def train_live(all_pairs: list[Pair], recipe: Recipe, report: Callable[[Live], bool]) -> Trained:
    """`report` says whether to stop."""
    pairs, valid = hold_out(all_pairs)
    valid = valid[:_CHECKED_PAIRS]
    checked = valid or pairs[:_CHECKED_PAIRS]
    corpus = Corpus(pairs, recipe)
    parameters = parameter_count(recipe.model, len(corpus.source), len(corpus.target))
    if parameters > limits.PAGE_PARAMETERS:
        raise InputError(
            f"That network would have {parameters:,} parameters, and the page's limit is {limits.PAGE_PARAMETERS:,}. "
            "Choose a smaller size, fewer layers, or embeddings."
        )
    learner = Learner(corpus)
    snapshots = Snapshots(learner, corpus)
    frames: list[Frame] = []
    live, next_report = Live((), 0, 0, unseen=bool(valid)), 0.0

    def look(with_frame: bool) -> None:
        nonlocal live
        model, point = snapshots.model(), live.curve[-1]
        written = [each.text for each in model.translations([source for source, _ in checked])]
        right = exactly_right(model, checked, written)
        tries = {pair[0]: Try(*pair, text, right[pair[0]]) for pair, text in zip(checked, written, strict=True)}
        exact = (*live.exact, (point.step, fmean(right.values())))
        live = replace(live, exact=exact, samples=tuple(tries.values())[:_SAMPLES])
        if with_frame:
            trace = model.trace(checked[0][0])
            parts = {part.name: getattr(trace, part.name) for part in fields(trace) if part.name != "tables"}
            frames.append(Frame(point, parts, {k: w for k, w in model.tables.weights.items() if "embedding" in k}))

    def watch(progress: Progress) -> bool:
        nonlocal live, next_report
        if not progress.new_point and time.monotonic() < next_report:
            return False
        live = replace(live, curve=progress.position.curve, share=progress.share, seconds_left=progress.seconds_left)
        stop = report(live)
        if progress.new_point and not stop and progress.share < 1:
            look(with_frame=len(live.curve) < 5 or len(live.curve) % 3 == 0)
        next_report = time.monotonic() + _REPORT_SECONDS
        return stop

    position = fit(learner, corpus, [corpus.check(pair) for pair in valid], watch=watch)
    live = replace(live, curve=position.curve, share=1, seconds_left=0)
    look(with_frame=True)
    report(live)
    return Trained(zip_model(package(snapshots.model(), corpus, position.curve, valid, thorough=False)), frames)


def rehearse() -> None:
    """A process's first training pays for seconds of lazy set-up. Let that be one that nobody waits for."""
    train_live([("a", "b")], Design(size=2).recipe(About(), few_pairs=True), lambda live: True)
