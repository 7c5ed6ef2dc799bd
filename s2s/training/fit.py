"""The training loop: Keras's `fit`, with a callback that keeps time and draws the curve."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import keras
import numpy as np

from s2s.card import CurvePoint
from s2s.errors import InputError
from s2s.training.anchors import Anchoring
from s2s.training.batches import LabelledBatch, as_dataset, bucket, make_batch
from s2s.training.checkpoint import Position
from s2s.training.corpus import Corpus, Example
from s2s.training.learner import Learner
from s2s.training.optimizer import learning_rate

_CURVE_POINTS = 30


@dataclass(frozen=True)
class Progress:
    """The state of a run after one step. Loss and accuracy are smoothed over recent steps."""

    position: Position
    share: float  # of the run, from 0 to 1
    loss: float
    accuracy: float
    seconds_left: float
    new_point: bool  # whether this step added to the curve


# Called after every step. Returning True stops the run, which keeps what it has learned.
type Watcher = Callable[[Progress], bool | None]


_BEGINNING = Position()


def fit(
    learner: Learner,
    corpus: Corpus,
    valid: Sequence[Example] = (),
    start: Position = _BEGINNING,
    watch: Watcher = lambda progress: None,
) -> Position:
    """Trains from `start` until the recipe's time or epochs are used up."""
    training = corpus.recipe.training

    def groups(epoch: int) -> list[list[Example]]:
        rng = np.random.default_rng([training.seed, epoch])
        return bucket(corpus.epoch(epoch), training.batch_tokens, rng)

    epoch_steps = len(groups(0))

    def batches() -> Iterator[LabelledBatch]:
        first_epoch, done = divmod(start.step, epoch_steps)
        stream = itertools.chain.from_iterable(map(groups, itertools.count(first_epoch)))
        return map(make_batch, itertools.islice(stream, done, None))

    pacer = _Pacer(corpus, valid, epoch_steps, start, watch)
    anchoring = Anchoring(corpus, lambda: training.anchors_from is not None and pacer.share() >= training.anchors_from)
    if pacer.share() < 1:
        learner.fit(
            as_dataset(batches()), steps_per_epoch=2**31, callbacks=[anchoring, pacer], shuffle=False, verbose=0
        )
    return pacer.position()


def _token_mean(reports: Sequence[dict[str, Any]]) -> tuple[float, float]:
    """Loss and accuracy over several batches, each weighed by its real tokens."""
    values = [[float(report["loss"]), float(report["accuracy"])] for report in reports]
    loss, accuracy = np.average(values, axis=0, weights=[int(r["tokens"]) for r in reports])
    return round(float(loss), 5), round(float(accuracy), 5)


class _Pacer(keras.callbacks.Callback):
    def __init__(
        self, corpus: Corpus, valid: Sequence[Example], epoch_steps: int, start: Position, watch: Watcher
    ) -> None:
        super().__init__()
        self.training = training = corpus.recipe.training
        self.watch = watch
        self.epoch_steps = epoch_steps
        self.steps = max(training.least_steps, (training.epochs or math.inf) * epoch_steps)
        groups = bucket(valid, 4_000, np.random.default_rng(0)) if valid else []
        self.valid = [make_batch(group) for group in groups]
        self.step, self.seconds, self.curve = start.step, start.seconds, start.curve
        self.clock: float | None = None
        self.reports: list[dict[str, Any]] = []

    def position(self) -> Position:
        return Position(step=self.step, seconds=self.seconds, curve=self.curve)

    def share(self) -> float:
        return min(1.0, max(self.seconds / (60 * self.training.minutes), self.step / self.steps))

    def on_train_batch_begin(self, batch: int, logs: Any = None) -> None:
        self.model.optimizer.learning_rate = learning_rate(self.training, self.step, self.share())

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        if not math.isfinite(logs["loss"]):
            raise InputError("Training diverged: the loss is no longer a number. Lower the learning rate.")
        # The clock starts after the first step, which spends seconds on compiling.
        now = time.monotonic()
        self.seconds += now - (self.clock or now)
        self.clock = now
        self.step += 1
        self.reports.append(logs)
        share = self.share()
        loss, accuracy = _token_mean(self.reports[-20:])
        # Points lie closer together at the start, where most changes.
        new_point = share >= min(1, (len(self.curve) / _CURVE_POINTS) ** 1.5)
        if new_point:
            self._add_point()
        seconds_left = self.seconds * (1 - share) / share if share else 60 * self.training.minutes
        stop = self.watch(Progress(self.position(), share, loss, accuracy, seconds_left, new_point))
        if stop and not new_point:
            self._add_point()
        self.model.stop_training = bool(stop) or share >= 1
        if self.step == 1:
            self.clock = time.monotonic()  # the first check and the first look compile too

    def _add_point(self) -> None:
        loss, accuracy = _token_mean(self.reports)
        checks = [self.model.test_step(batch) for batch in self.valid]
        valid_loss, valid_accuracy = _token_mean(checks) if checks else (None, None)
        self.reports = []
        self.curve += (
            CurvePoint(
                step=self.step,
                seconds=round(self.seconds, 2),
                epoch=round(self.step / self.epoch_steps, 3),
                loss=loss,
                accuracy=accuracy,
                valid_loss=valid_loss,
                valid_accuracy=valid_accuracy,
            ),
        )
