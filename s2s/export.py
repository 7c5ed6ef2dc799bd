"""Traces as data: JSON, a tidy CSV, or the panels in one HTML file."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from s2s.analysis.timeline import candidates, path_states, timeline
from s2s.errors import InputError
from s2s.figures.theme import rounded
from s2s.new_files import check_new_file, write_new_file
from s2s.trace import Trace
from s2s.viewer.standalone import standalone_page

FORMATS = ("html", "json", "csv")
_CANDIDATES = 10
_COLUMNS = "sentence source translation step half reads writes rank candidate probability entropy_bits x y".split()  # noqa: SIM905


def export(traces: Sequence[Trace], format: str) -> bytes:
    if not traces:
        raise InputError("Type a sentence to translate.")
    if format == "html":
        return standalone_page(traces).encode()
    if format == "json":
        return to_json([as_data(trace) for trace in traces])
    return _as_csv(traces).encode("utf-8-sig")  # the mark makes Excel read accents rightly


def export_to(path: Path, make_traces: Callable[[], Sequence[Trace]]) -> None:
    """The file's name is checked before the slow part, and says which format to write."""
    format = path.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise InputError(f"Export to a file that ends in .html, .json or .csv, not to {path.name}.")
    check_new_file(path)
    write_new_file(path, export(make_traces(), format))


def as_data(trace: Trace) -> dict[str, Any]:
    return {
        "model": trace.tables.name,
        "source_text": trace.source_text,
        "text": trace.text,
        "finished": trace.finished,
        "log_probability": trace.log_probability,
        "source_tokens": trace.source_tokens,
        "source_ids": [token.id for token in trace.source],
        "unknown": [token.unknown for token in trace.source],
        "reading_order": list(trace.reading_order),
        "target_tokens": trace.target_tokens,
        "target_ids": trace.target_ids,
        "token_probabilities": trace.token_probabilities.tolist(),
        "entropy_bits": trace.entropy.tolist(),
        "candidates": [
            [{"token": c.token.text, "id": c.token.id, "probability": c.probability} for c in step]
            for step in candidates(trace, _CANDIDATES)
        ],
        "encoder_states": rounded(trace.encoder_states, 6),
        "decoder_states": rounded(trace.decoder_states, 6),
        "context": rounded(trace.context, 6),
        "attention": trace.attention and rounded(trace.attention.weights, 6),
    }


def _as_csv(traces: Sequence[Trace]) -> str:
    """One row for each encoder step, and one for each top candidate of each decoder step."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(_COLUMNS)
    for number, trace in enumerate(traces, 1):
        points, entropy = rounded(trace.tables.projection(path_states(trace)), 6), trace.entropy
        likeliest = candidates(trace, _CANDIDATES)
        for moment in timeline(trace):
            step = [number, trace.source_text, trace.text, moment.number, moment.half, moment.reads.text]
            choices: list[list[object]] = [[""] * 5]
            if moment.writes:
                row = trace.probabilities[moment.index]
                choices = [
                    [
                        moment.writes.text,
                        int((row > c.probability).sum()) + 1,
                        c.token.text,
                        c.probability,
                        entropy[moment.index],
                    ]
                    for c in likeliest[moment.index]
                ]
            writer.writerows(map(_as_text, [*step, *choice, *points[moment.number]]) for choice in choices)
    return file.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe stops it."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
