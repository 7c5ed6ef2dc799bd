"""Where the decoder looked."""

import pandas as pd

from s2s.errors import InputError
from s2s.trace import Trace


def alignment(trace: Trace) -> pd.DataFrame:
    """Attention's weights: a row for each target token, and a column for each source token."""
    if trace.attention is None:
        raise InputError(f"{trace.tables.name} has no attention: its decoder gets only the context vector.")
    return pd.DataFrame(trace.attention.weights, index=trace.target_tokens, columns=trace.source_tokens)
