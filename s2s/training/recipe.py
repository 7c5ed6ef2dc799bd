"""A recipe says what to build and how to train it. It is a small TOML file."""

import tomllib
from os import PathLike
from pathlib import Path

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError, model_validator

from s2s import limits
from s2s.assets import asset
from s2s.card import About
from s2s.config import ModelConfig, Settings
from s2s.errors import InputError, explain, validated


class Training(Settings):
    source_vocabulary: int = Field(default=4_000, gt=4, le=limits.VOCABULARY)
    target_vocabulary: int = Field(default=4_000, gt=4, le=limits.VOCABULARY)
    # In characters. Longer pairs are left out of training, and of the card's scores.
    longest_source: PositiveInt | None = None
    longest_scored_source: PositiveInt | None = None
    # The run ends, and the learning rate reaches zero, at whichever of the two comes first.
    minutes: PositiveFloat = 10
    epochs: PositiveFloat | None = None
    least_steps: PositiveInt = 500  # so that `epochs` leaves a tiny corpus time to be learned
    batch_tokens: PositiveInt = 1_000
    learning_rate: PositiveFloat = 5e-3
    embedding_rate_ratio: PositiveFloat = 3  # embeddings and biases learn this much faster
    weight_decay: float = Field(default=0.05, ge=0)
    dropout: float = Field(default=0.1, ge=0, lt=1)
    # Runs each batch under two dropouts, and draws their softmaxes together this strongly.
    consistency: float = Field(default=0, ge=0)
    # Also train on sentences as people type them, and on single words.
    casual_typing: bool = False
    single_words: bool = False
    # In characters. Short pairs are few and hold few tokens, so the loss would hardly notice them.
    repeat_sources_up_to: NonNegativeInt = 0
    # From this share of the run on, source embeddings are drawn towards words used alike.
    anchors_from: float | None = Field(default=None, ge=0, le=1)
    # Models, by name or path. One gives its weights and vocabularies; the other, most of the targets.
    start_from: str | None = None
    teacher: str | None = None
    evaluation_beam: int = Field(default=1, ge=1, le=limits.BEAM_WIDTH)  # for the card's scores
    seed: int = Field(default=0, ge=0, lt=2**31)


class Recipe(Settings):
    about: About = About()
    model: ModelConfig = ModelConfig()
    training: Training = Training()

    @model_validator(mode="after")
    def _anchors_need_an_embedding(self) -> Recipe:
        if self.training.anchors_from is not None and self.model.source.embedding == "one-hot":
            raise ValueError("anchors_from needs a source embedding, not one-hot input")
        return self

    def with_training(self, **changes: object) -> Recipe:
        training = validated(Training, **self.training.model_dump() | changes)
        return self.model_copy(update={"training": training})


def read_recipe(name: str | PathLike[str]) -> Recipe:
    """A shipped recipe by name, or a TOML file."""
    shipped = {path.stem: path for path in asset("recipes").glob("*.toml")}
    path = shipped.get(str(name), Path(name))
    if not path.is_file():
        raise InputError(f"No recipe {name}. Give a TOML file or: {', '.join(sorted(shipped))}.")
    try:
        return Recipe.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        raise InputError(f"The recipe {name} is not valid. {explain(error)}") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"The recipe {name} is not TOML in UTF-8: {error}") from error
