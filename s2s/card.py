"""A model's card: what it is, how it was trained, and how well it does."""

from typing import Any

from s2s.config import Settings


class About(Settings):
    summary: str = ""
    data: str = ""
    credit: str = ""
    notes: str = ""
    examples: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()  # a source, then translations of it that are worth ranking


class CurvePoint(Settings):
    """Loss and accuracy are teacher-forced, per real token; training's is since the last point."""

    step: int
    seconds: float
    epoch: float
    loss: float
    accuracy: float
    valid_loss: float | None = None
    valid_accuracy: float | None = None


class Scores(Settings):
    """BLEU and chrF run from 0 to 100; accuracy and exact match from 0 to 1."""

    sentences: int  # distinct sources
    bleu: float
    chrf: float
    token_accuracy: float  # teacher-forced
    exact_match: float
    perplexity: float


class LengthScores(Scores):
    source_words: str


class Evaluation(Scores):
    beam: int
    bleu_signature: str
    chrf_signature: str
    by_length: tuple[LengthScores, ...]


class Card(Settings):
    about: About = About()
    parameters: int = 0
    training: dict[str, Any] = {}  # the recipe's [training] table, as it was run
    pairs: int = 0
    curve: tuple[CurvePoint, ...] = ()
    scores: dict[str, Evaluation] = {}  # under "valid" and "test"
