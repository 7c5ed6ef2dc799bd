"""Writing down everything that happened in a decoding."""

from collections.abc import Iterable

import numpy as np

from s2s.decoding.loop import Written
from s2s.decoding.stepper import Reading
from s2s.tables import Tables
from s2s.text.source import Source
from s2s.trace import AttentionRecord, Trace


def record(tables: Tables, source: Source, reading: Reading, steps: Iterable[Written]) -> list[Trace]:
    """One trace for each row of a batch whose rows all have the same source."""
    by_row: list[list[tuple[np.ndarray, ...]]] = [[] for _ in reading.context]
    for rows, tokens, step in steps:
        for row, *values in zip(rows, tokens, step.logits, step.state, *step.attention, strict=True):
            by_row[row].append(tuple(values))
    typed_order = np.argsort(source.reading_order)
    traces = []
    for row, row_steps in enumerate(by_row):
        ids, logits, memory, *looks = map(np.array, zip(*row_steps, strict=True))
        attention = None
        if looks:
            attention = AttentionRecord(looks[0][:, typed_order], looks[1][:, typed_order], looks[2])
        traces.append(
            Trace(
                tables=tables,
                source_text=source.text,
                source=source.tokens,
                reading_order=source.reading_order,
                encoder_inputs=reading.inputs[row, typed_order],
                encoder_memory=reading.memory[row, typed_order],
                context=reading.context[row].copy(),
                target_ids=ids.tolist(),
                decoder_memory=memory,
                logits=logits,
                attention=attention,
            )
        )
    return traces
