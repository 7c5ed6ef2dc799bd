"""What a visitor keeps on the server: pairs, a job and models. It is in memory only, and expires."""

import io
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from s2s import limits
from s2s.card import CurvePoint
from s2s.errors import InputError
from s2s.store import unzip_model
from s2s.tables import Tables
from s2s.text.pairs import Pair, PairFile, align_files, parse_pairs
from s2s.trace import Trace
from s2s.training.tasks import TASKS
from s2s.web.library import Entry
from s2s.web.training.job import Job

type Upload = tuple[bytes, str]  # a file's content and name
Replay = Sequence[tuple[CurvePoint, Trace]]

_NETWORK_BYTES = 8_000_000  # about what a compiled network takes, beside its weights
_PAIR_BYTES = 200  # about what Python adds to a pair's text


def _expiry() -> float:
    return time.monotonic() + 60 * limits.VISITOR_MINUTES


@dataclass(frozen=True)
class OwnModel:
    entry: Entry
    replay: Replay
    size: int
    expires: float = field(default_factory=_expiry)

    @property
    def minutes_left(self) -> int:
        return max(0, round((self.expires - time.monotonic()) / 60))


@dataclass
class Workspace:
    """`models` is replaced and never changed, so a request can read it while a job finishes."""

    claim: Callable[[Workspace, int], None]  # refuses if the server has no room for more bytes
    models: dict[str, OwnModel] = field(default_factory=dict)
    draft: PairFile = field(default_factory=PairFile)
    draft_size: int = 0
    job: Job | None = None
    expires: float = field(default_factory=_expiry)
    last_seen: float = field(default_factory=time.monotonic)
    _numbered: int = 0
    _changing: threading.RLock = field(default_factory=threading.RLock)

    @property
    def is_training(self) -> bool:
        return self.job is not None and self.job.status in ("waiting", "running")

    @property
    def size(self) -> int:
        return 100_000 + self.draft_size + sum(own.size for own in self.models.values())

    def pairs_for(self, task: str) -> tuple[list[Pair], list[str]]:
        """The pairs, and the reader's remarks on them."""
        if task not in TASKS:
            raise InputError(f"There is no task {task!r}. Choose one of: {', '.join(TASKS)}.")
        made = TASKS[task].pairs
        return (made(), []) if made else (self.draft.pairs, self.draft.remarks)

    def read_pairs(self, files: Sequence[Upload]) -> None:
        if len(files) not in (1, 2):
            raise InputError("Give one file of pairs, or two aligned files: the sources, then the targets.")
        most = limits.PAGE_PAIR_BYTES
        read = parse_pairs(*files[0], most) if len(files) == 1 else align_files(files[0], files[1], most)
        if len(read.pairs) > limits.PAGE_PAIRS:
            raise InputError(
                f"That is {len(read.pairs):,} pairs. The page takes {limits.PAGE_PAIRS:,}; `s2s train` takes more."
            )
        if len(files) == 2:
            read.notes.append(f"Read {files[0][1]} as the sources and {files[1][1]} as the targets.")
        size = sum(_PAIR_BYTES + 2 * len(source + target) for source, target in read.pairs)
        self.claim(self, size - self.draft_size)
        self.draft, self.draft_size = read, size

    def read_model(self, files: Sequence[Upload]) -> None:
        self.check_room()
        content, name = files[0]
        tables = unzip_model(io.BytesIO(content), name, limits.PAGE_MODEL_BYTES)
        if max(len(tables.source), len(tables.target)) > limits.PAGE_MODEL_VOCABULARY:
            raise InputError(f"The page takes models of up to {limits.PAGE_MODEL_VOCABULARY:,} tokens a side.")
        self.claim(self, _size(tables))
        self.keep(self.new_name(), tables)

    def check_room(self) -> None:
        if len(self.models) + self.is_training >= limits.VISITOR_MODELS:
            raise InputError(f"You have {limits.VISITOR_MODELS} models here, which is the limit. Delete one first.")
        self.claim(self, _NETWORK_BYTES)

    def new_name(self) -> str:
        with self._changing:
            self._numbered += 1
            return f"my model {self._numbered}"

    def keep(self, name: str, tables: Tables, replay: Replay = ()) -> None:
        size = _size(tables) + sum(
            t.logits.nbytes * 5 + sum(w.nbytes for w in t.tables.weights.values()) for _, t in replay
        )
        with self._changing:
            self.models = self.models | {name: OwnModel(Entry(name, replace(tables, name=name)), replay, size)}
            self.expires = _expiry()

    def forget(self, *names: str) -> None:
        with self._changing:
            self.models = {name: own for name, own in self.models.items() if name not in names}


def _size(tables: Tables) -> int:
    text = sum(_PAIR_BYTES + 2 * len(a + b) for a, b in (*tables.sample.training, *tables.sample.unseen))
    return _NETWORK_BYTES + text + 2 * sum(weight.nbytes for weight in tables.weights.values())


class Workspaces:
    def __init__(self) -> None:
        self._by_visitor: dict[str, Workspace] = {}
        self._lock = threading.Lock()

    def of(self, visitor: str) -> Workspace:
        """A visitor who has stored nothing gets a blank one, which is kept only once it is used."""

        def claim(workspace: Workspace, size: int) -> None:
            with self._lock:
                if not visitor:
                    raise InputError("This request does not say whose it is. Reload the page.")
                if size + sum(each.size for each in self._by_visitor.values()) > limits.VISITORS_BYTES:
                    raise InputError("The server has no room for more visitors' models just now. Try again later.")
                if self._by_visitor.setdefault(visitor, workspace) is not workspace:
                    raise InputError("Another request of yours came first. Try again.")
                workspace.expires = _expiry()

        with self._lock:
            self._drop_expired()
            workspace = self._by_visitor.get(visitor) or Workspace(claim)
        workspace.last_seen = time.monotonic()
        return workspace

    def _drop_expired(self) -> None:
        now = time.monotonic()
        self._by_visitor = {visitor: each for visitor, each in self._by_visitor.items() if each.expires > now}
        for workspace in self._by_visitor.values():
            workspace.forget(*(name for name, own in workspace.models.items() if own.expires <= now))
