"""Tampering with the context vector, to see what the decoder needs it for."""

import numpy as np

from s2s.request import ContextEdit


def edit_context(own: np.ndarray, other: np.ndarray, edit: ContextEdit) -> np.ndarray:
    if edit.kind == "zero":
        return np.zeros_like(own)
    if edit.kind == "noise":
        noise = np.random.default_rng(edit.seed).normal(size=own.shape)
        return np.asarray(own + edit.amount * own.std() * noise)
    return np.asarray((1 - edit.amount) * own + edit.amount * other)
