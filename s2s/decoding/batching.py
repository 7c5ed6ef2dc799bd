"""Many sentences at once: batches of like length, decoded side by side."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

_BATCH_ROWS = 384  # hypotheses that are decoded at once
_BATCH_TOKENS = 6_144  # the same, times their source length


def batches(sources: Sequence[Sequence[int]], beam: int = 1) -> Iterator[list[int]]:
    """Places in `sources`, the longest first, so that a batch needs little padding."""
    waiting = sorted(range(len(sources)), key=lambda place: -len(sources[place]))
    start = 0
    while start < len(waiting):
        rows = min(_BATCH_ROWS, _BATCH_TOKENS // len(sources[waiting[start]]))
        places = waiting[start : start + max(1, rows // beam)]
        yield places
        start += len(places)


def side_by_side[T](work: Callable[[list[int]], T], groups: list[list[int]]) -> list[T]:
    """While Python picks one batch's tokens, TensorFlow runs the other's step."""
    if len(groups) < 2:
        return [work(group) for group in groups]
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, groups))
