"""The commands. Each imports what it needs when it runs, so `--help` and `models` answer at once."""

import gc
import sys

from s2s.cli.commands import app
from s2s.errors import InputError


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(100_000)  # the imports make many lasting objects, and looking them over slows the start
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(arguments)
    except (InputError, OSError) as error:
        sys.exit(f"s2s: {error}")
