"""The waiting line of training jobs, and the low-priority process that takes them one at a time."""

import io
import multiprocessing
import threading
import time
from collections import deque
from dataclasses import dataclass, replace

from s2s import limits
from s2s.card import About
from s2s.errors import InputError
from s2s.store import unzip_model
from s2s.text.pairs import Pair
from s2s.trace import Trace
from s2s.training.recipe import Recipe
from s2s.training.tasks import TASKS, Design
from s2s.web.training.job import Job, Live, Trained
from s2s.web.training.worker import work
from s2s.web.training.workspaces import Workspace

_ABANDONED_SECONDS = 180  # a browser's hidden tab still asks once a minute
_SILENT_SECONDS = 120
_JOBS_A_PROCESS = 8  # TensorFlow never gives back all of a graph's memory
_FEW_PAIRS = 200


@dataclass(frozen=True)
class _Order:
    job: Job
    workspace: Workspace
    pairs: list[Pair]
    recipe: Recipe


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=[theirs], daemon=True, name="s2s trainer")
        self.process.start()
        theirs.close()
        self.jobs = 0

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Trainer:
    def __init__(self) -> None:
        self._line: deque[_Order] = deque()  # the first is the one that runs
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    def warm_up(self) -> None:
        with self._changed:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def submit(self, workspace: Workspace, task: str, design: Design) -> None:
        pairs, _ = workspace.pairs_for(task)
        if not pairs:
            raise InputError("Paste or upload some pairs first.")
        shape = f"{design.layers} × {design.cell.upper()} {design.size}" + ", attention" * design.attention
        about = About(summary=f"{TASKS[task].title}: {shape}.", data=TASKS[task].title, credit=TASKS[task].credit)
        recipe = design.recipe(about, few_pairs=len(pairs) < _FEW_PAIRS)
        self.warm_up()
        with self._changed:
            if workspace.is_training:
                raise InputError("You have a training under way. Stop it, or let it finish.")
            if len(self._line) > limits.WAITING_JOBS:
                raise InputError(f"The trainer is busy: {limits.WAITING_JOBS} jobs are waiting. Try again later.")
            workspace.check_room()
            workspace.job = Job(workspace.new_name(), about.data, ahead=len(self._line))
            self._line.append(_Order(workspace.job, workspace, pairs, recipe))
            self._changed.notify()

    def stop(self, workspace: Workspace) -> None:
        """A running job ends with what it has learned. A waiting one leaves the line."""
        with self._changed:
            if job := workspace.job:
                job.stopping = True
                if job.status == "waiting":
                    self._finish(job, "You stopped it before it had started.")

    def _finish(self, job: Job, failure: str = "") -> None:
        with self._changed:
            job.status, job.message = "failed" if failure else "done", failure
            self._line = deque(order for order in self._line if order.job is not job)
            for place, order in enumerate(self._line):
                order.job.ahead = place

    def _run(self) -> None:
        worker = _Process()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._line)
                order = self._line[0]
                order.job.status = "running"
            if not worker.process.is_alive():
                worker.close()
                worker = _Process()
            try:
                self._finish(order.job, self._carry_out(order, worker))
            except EOFError, OSError, InputError:
                worker.jobs = _JOBS_A_PROCESS
                self._finish(order.job, "The training process stopped unexpectedly. Your pairs are kept: try again.")
            del order
            if worker.jobs >= _JOBS_A_PROCESS:
                worker.close()
                worker = _Process()

    def _carry_out(self, order: _Order, worker: _Process) -> str:
        """Why it failed, if it did."""
        job = order.job
        if time.monotonic() - order.workspace.last_seen > _ABANDONED_SECONDS:
            return "The page was closed while this job was waiting, so it gave up its place."
        worker.jobs += 1
        worker.pipe.send((order.pairs, order.recipe))
        while worker.pipe.poll(_SILENT_SECONDS):
            match worker.pipe.recv():
                case Live() as live:
                    job.live = live
                    abandoned = time.monotonic() - order.workspace.last_seen > _ABANDONED_SECONDS
                    worker.pipe.send(job.stopping or abandoned)
                case Trained(zipped, frames):
                    tables = unzip_model(io.BytesIO(zipped), job.name, limits.MODEL_BYTES)
                    replay = [(f.point, Trace(replace(tables, weights=f.embeddings), **f.trace)) for f in frames]
                    order.workspace.keep(job.name, tables, replay)
                    return ""
                case failure:
                    return str(failure)
        raise TimeoutError
