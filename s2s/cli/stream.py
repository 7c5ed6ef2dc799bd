"""`s2s translate`: whatever lines have arrived go through the network together, in flat memory."""

import io
import sys
import threading
from collections.abc import Iterator
from queue import Queue

from s2s import limits, load
from s2s.errors import InputError, LengthLimitWarning
from s2s.text.files import encoding_of

_WAITING_LINES = 2_000

Arrival = str | Exception | None  # a line, what went wrong with the input, or its end


def translate_text(name: str | None, beam: int, text: str) -> bool:
    [result] = load(name).translations([text], beam)
    print(result.text)
    if not result.finished:
        print(f"s2s: {LengthLimitWarning.__doc__}", file=sys.stderr)
    return True


def translate_lines(name: str | None, beam: int) -> bool:
    """A line that is refused gives an empty line, so that the others keep their places."""
    waiting: Queue[Arrival] = Queue(_WAITING_LINES)
    threading.Thread(target=_read_input, args=[waiting], daemon=True).start()
    model = load(name)
    done, whole = 0, True
    for lines in _batches(waiting):
        for number, result in enumerate(model.translations_or_errors(lines, beam), done + 1):
            refused = isinstance(result, InputError)
            print("" if isinstance(result, InputError) else result.text)
            if isinstance(result, InputError) or not result.finished:
                print(f"s2s: line {number}: {result if refused else LengthLimitWarning.__doc__}", file=sys.stderr)
            whole &= not refused
        done += len(lines)
        sys.stdout.flush()
    return whole


def _read_input(waiting: Queue[Arrival]) -> None:
    try:
        # Its own reader: Python aborts at exit if a thread is still waiting on `sys.stdin`.
        raw = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False), 1 << 20)
        text = io.TextIOWrapper(raw, encoding_of(raw.peek(), "Standard input"))
        while line := text.readline(limits.TEXT_CHARACTERS + 2):
            rest = line
            while rest and not rest.endswith("\n") and len(line) > limits.TEXT_CHARACTERS:
                rest = text.readline(1 << 20)  # the line is refused already: skip to its end
            waiting.put(line.removesuffix("\n"))
        waiting.put(None)
    except UnicodeError as error:
        waiting.put(InputError(f"Standard input has bytes that are not text: {error}"))
    except Exception as error:
        waiting.put(error)


def _batches(waiting: Queue[Arrival]) -> Iterator[list[str]]:
    lines: list[str] = []
    while isinstance(arrival := waiting.get(), str):
        lines.append(arrival)
        if waiting.empty() or len(lines) == _WAITING_LINES:
            yield lines
            lines = []
    yield lines
    if arrival:
        raise arrival
