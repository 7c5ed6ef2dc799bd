"""From sentence pairs to a model folder, with checkpoints on the way."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from s2s.errors import InputError
from s2s.store import check_free, read_model, write_model
from s2s.tables import Tables
from s2s.text.pairs import Pair
from s2s.training.checkpoint import Position, checkpoint_path, write_checkpoint
from s2s.training.corpus import Corpus
from s2s.training.fit import Progress, Watcher, fit
from s2s.training.learner import Learner
from s2s.training.package import Snapshots, package
from s2s.training.plan import hold_out, no_longer_than, plan_run
from s2s.training.recipe import Recipe

_CHECKPOINT_SECONDS = 15


def train_to_folder(
    pairs: Sequence[Pair],
    out: Path,
    recipe: Recipe | None = None,
    *,
    valid: Sequence[Pair] | None = None,
    test: Sequence[Pair] = (),
    minutes: float | None = None,
    resume: bool = False,
    watch: Watcher = lambda progress: None,
    remark: Callable[[str], object] = lambda text: None,
) -> Tables:
    """Until the model is whole, `out` does not exist and the run lives in a file beside it."""
    out = out.resolve()
    check_free(out)
    checkpoint = checkpoint_path(out)
    if valid is None:
        pairs, valid = hold_out(pairs)
        if valid:
            remark(f"Held out {len(valid):,} pairs for validation.")
    run, variables = plan_run(pairs, checkpoint, recipe, minutes, resume)
    training = run.recipe.training
    short = no_longer_than(pairs, training.longest_source)
    if not short:
        raise InputError("There are no sentence pairs to train on.")
    if len(short) < len(pairs):
        remark(f"The recipe leaves out {len(pairs) - len(short):,} pairs of over {training.longest_source} characters.")
    valid, test = (no_longer_than(part, training.longest_scored_source) for part in (valid, test))
    corpus = Corpus(short, run.recipe)
    valid_examples = [corpus.check(pair) for pair in valid]
    for pair in test:  # a fault in these should show now, not after the training
        corpus.check(pair)
    learner = Learner(corpus)
    state = [*learner.network.trainable_weights, *learner.optimizer.variables]
    for variable, value in zip(state, variables, strict=resume):
        variable.assign(value)

    next_save = 0.0

    def save(position: Position) -> None:
        nonlocal next_save
        now = run.model_copy(update={"position": position})
        write_checkpoint(checkpoint, now, [variable.numpy() for variable in state])
        next_save = time.monotonic() + _CHECKPOINT_SECONDS

    def save_and_watch(progress: Progress) -> bool | None:
        if time.monotonic() >= next_save:
            save(progress.position)
        return watch(progress)

    position = fit(learner, corpus, valid_examples, run.position, save_and_watch)
    save(position)
    write_model(package(Snapshots(learner, corpus).model(), corpus, position.curve, valid, test), out)
    checkpoint.unlink()
    return read_model(out)
