"""Making source embeddings tell which words are alike, and not only which word is which.

Translation alone asks an embedding only to be distinct, so on a small corpus a word's nearest
neighbours are mostly chance. With anchors, weight decay draws each word not towards zero but
towards a vector counted from the company that it keeps (Levy and Goldberg, 2014).
"""

from collections.abc import Callable
from typing import Any

import keras
import numpy as np

from s2s.analysis.words import unit_rows
from s2s.training.corpus import Corpus

_OFFSETS = (-2, -1, 1, 2)
_CONTEXTS = 1_000  # the commonest tokens; all rarer ones count as one
_SPREAD = 0.22  # of an anchor's numbers: about that of a trained embedding's


def company_vectors(corpus: Corpus, width: int) -> np.ndarray:
    """[vocabulary, width], at length 1: the SVD of the positive mutual information of nearby tokens."""
    sources = dict.fromkeys(source for source, _ in corpus.pairs)
    ids = np.array([id for source in sources for id in (0, 0, *corpus.source.encode(source))])
    size = len(corpus.source)
    cells = (ids * _CONTEXTS + np.minimum(np.roll(ids, -offset), _CONTEXTS - 1) for offset in _OFFSETS)
    counts = np.hstack([np.bincount(each, minlength=size * _CONTEXTS).reshape(size, -1) for each in cells])
    counts[0] = 0  # padding only keeps the sentences apart
    usual = counts.sum(axis=0) ** 0.75
    lift = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) / (usual / usual.sum() + 1e-12)
    information = unit_rows(np.log(np.maximum(lift, 1), dtype="float32"))
    information -= information.mean(axis=0)
    basis = np.random.default_rng(0).normal(size=(information.shape[1], width + 40)).astype("float32")
    for _ in range(3):  # a full SVD would take a minute
        basis = np.linalg.qr(information.T @ (information @ basis))[0]
    left, strengths, _ = np.linalg.svd(information @ basis, full_matrices=False)
    vectors = (left * np.sqrt(strengths))[:, :width]
    return unit_rows(np.pad(vectors, [(0, 0), (0, width - vectors.shape[1])]))


class Anchoring(keras.callbacks.Callback):
    """It starts part of the way in, with the anchors turned to fit what has been learned by then."""

    def __init__(self, corpus: Corpus, has_begun: Callable[[], bool]) -> None:
        super().__init__()
        self.corpus, self.has_begun = corpus, has_begun
        self.anchors: np.ndarray | None = None

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        if not self.has_begun():
            return
        table, optimizer = self.model.network.encoder.vectors.embeddings, self.model.optimizer
        if self.anchors is None:
            vectors = company_vectors(self.corpus, table.shape[1])
            left, _, right = np.linalg.svd(vectors.T @ table.numpy())
            self.anchors = (_SPREAD * table.shape[1] ** 0.5 * vectors @ left @ right).astype("float32")
        table.assign_add(self.anchors * float(optimizer.learning_rate) * optimizer.adam_weight_decay)
