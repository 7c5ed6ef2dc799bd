"""The earlier models that a recipe may build on: one to start from, and one to learn from."""

from collections.abc import Sequence

from s2s.card import CurvePoint
from s2s.catalog import locate
from s2s.errors import InputError
from s2s.model import Model
from s2s.store import read_model
from s2s.tables import Tables
from s2s.text.pairs import Pair
from s2s.training.recipe import Recipe


def _read_elder(name: str) -> Tables:
    try:
        folder = locate(name)
    except InputError as error:
        raise InputError(
            f"The recipe builds on the model {name}, which is not here. "
            f"If that is a recipe too, train it first, with --recipe {name} --out {name}."
        ) from error
    return read_model(folder)


def starting_model(recipe: Recipe) -> Tables | None:
    if recipe.training.start_from is None:
        return None
    start = _read_elder(recipe.training.start_from)
    if start.config.model_copy(update={"longest_target": recipe.model.longest_target}) != recipe.model:
        raise InputError(f"To start from {start.name}, the recipe needs the [model] table that it was trained with.")
    return start


def teachers_targets(recipe: Recipe, pairs: Sequence[Pair]) -> dict[str, str]:
    """By source. They are more regular than people's, and so easier to learn (Kim and Rush, 2016)."""
    if recipe.training.teacher is None:
        return {}
    sources = list(dict.fromkeys(source for source, _ in pairs))
    written = Model(_read_elder(recipe.training.teacher)).translations(sources)
    return {source: each.text for source, each in zip(sources, written, strict=True) if each.finished and each.text}


def whole_corpus(start: Tables | None, pairs: list[Pair]) -> tuple[list[Pair], int]:
    """A run's pairs with the sample of the model that it started from, and the most pairs that a stage had."""
    if start is None:
        return pairs, len(pairs)
    return list(dict.fromkeys([*pairs, *start.sample.training])), max(len(pairs), start.card.pairs)


def whole_curve(start: Tables | None, curve: tuple[CurvePoint, ...]) -> tuple[CurvePoint, ...]:
    """A run's curve after that of the model that it started from, so that the card tells the whole time."""
    if start is None or not start.card.curve:
        return curve
    last = start.card.curve[-1]
    counters = ("step", "seconds", "epoch")
    return start.card.curve + tuple(
        point.model_copy(update={name: round(getattr(last, name) + getattr(point, name), 3) for name in counters})
        for point in curve
    )
