"""The experiments' results, charted. What they showed is told in `claims.html`."""

from functools import cache

from s2s.experiments.results import read_results
from s2s.figures.lines import counts_chart, spread_chart
from s2s.viewer.part import Part, part

_LENGTH = "words in the source"


@cache
def claims() -> Part:
    results = {name: read_results(name) for name in ("reversal", "cells", "cells-gap", "bottleneck", "word-for-word")}
    tables = {name: each.table for name, each in results.items()}
    charts = {
        "reversal": spread_chart("Forward and reversed sources", tables["reversal"], "exact_match", _LENGTH, bars=True),
        "cells": spread_chart("Three cells, by length", tables["cells"], "tokens_right", _LENGTH),
        "cells-gap": spread_chart("Three cells, across a gap", tables["cells-gap"], "tokens_right", _LENGTH),
        "bottleneck": spread_chart(
            "State sizes, with and without attention", tables["bottleneck"], "tokens_right", _LENGTH
        ),
        "lengths": counts_chart("Training pairs of each length", results["bottleneck"].training_pairs, _LENGTH),
        "word-for-word": spread_chart(
            "Word for word, or encoder-decoder", tables["word-for-word"], "exact_match", "", bars=True
        ),
    }
    return part("claims.html", charts, results=results)
