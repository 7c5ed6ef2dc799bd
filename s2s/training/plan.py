"""Deciding what a run will do, before anything slow starts: new or resumed, and on which pairs."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from s2s.errors import InputError
from s2s.text.pairs import Pair
from s2s.training.checkpoint import Run, read_checkpoint
from s2s.training.recipe import Recipe, read_recipe

_LEAST_SOURCES_TO_HOLD_OUT = 200


def plan_run(
    pairs: Sequence[Pair], checkpoint: Path, recipe: Recipe | None, minutes: float | None, resume: bool
) -> tuple[Run, list[np.ndarray]]:
    """The run to carry out, and the variables to go on from, if it is resumed."""
    digest = hashlib.sha256()
    for pair in pairs:
        digest.update(repr(pair).encode())
    variables: list[np.ndarray] = []
    if resume:
        run, variables = read_checkpoint(checkpoint)
        if run.pairs_digest != digest.hexdigest():
            raise InputError(f"{checkpoint} comes from other sentence pairs than these.")
        if recipe and _essence(recipe) != _essence(run.recipe):
            raise InputError(f"{checkpoint} comes from another recipe. Leave out --recipe to go on.")
        if recipe:
            run = run.model_copy(update={"recipe": run.recipe.model_copy(update={"about": recipe.about})})
    elif checkpoint.exists():
        raise InputError(f"{checkpoint} holds an unfinished run. Add --resume, or delete it.")
    else:
        run = Run(recipe=recipe or read_recipe("default"), pairs_digest=digest.hexdigest())
    if minutes is not None:
        run = run.model_copy(update={"recipe": run.recipe.with_training(minutes=minutes)})
    return run, variables


def _essence(recipe: Recipe) -> dict[str, object]:
    return recipe.model_dump(exclude={"about": True, "training": {"minutes"}})


def hold_out(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Training and validation pairs, with no source in both. A small corpus is all trained on."""
    sources = list(dict.fromkeys(source for source, _ in pairs))
    if len(sources) < _LEAST_SOURCES_TO_HOLD_OUT:
        return list(pairs), []
    held = set(random.Random(0).sample(sources, min(1_000, len(sources) // 20)))
    return [p for p in pairs if p[0] not in held], [p for p in pairs if p[0] in held]


def no_longer_than(pairs: Sequence[Pair], characters: int | None) -> list[Pair]:
    return [pair for pair in pairs if characters is None or len(pair[0]) <= characters]
