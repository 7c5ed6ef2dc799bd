"""A training job, and what its process reports. The process imports this before it lowers its priority."""

from __future__ import annotations  # or inspect.signature would look up names that only mypy imports

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import numpy as np

    from s2s.card import CurvePoint


@dataclass(frozen=True)
class Try:
    """What the network makes of one source by now."""

    source: str
    target: str
    written: str
    is_right: bool


@dataclass(frozen=True)
class Live:
    """How a run stands."""

    curve: tuple[CurvePoint, ...]
    share: float
    seconds_left: float
    unseen: bool  # whether the next two are of pairs that were held out
    exact: tuple[tuple[int, float], ...] = ()  # by step: the share of sentences right when running free
    samples: tuple[Try, ...] = ()


@dataclass(frozen=True)
class Frame:
    """One checkpoint of the replay: a trace without its tables, and the embeddings of the time."""

    point: CurvePoint
    trace: dict[str, Any]
    embeddings: dict[str, np.ndarray]


@dataclass(frozen=True)
class Trained:
    zipped: bytes
    frames: list[Frame]


@dataclass
class Job:
    name: str
    data: str  # what its card will say that it learned from
    status: Literal["waiting", "running", "done", "failed"] = "waiting"
    ahead: int = 0  # jobs before it in the line
    stopping: bool = False
    live: Live | None = None
    message: str = ""
