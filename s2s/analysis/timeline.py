"""A trace as one run of steps: first the encoder's, in reading order, then the decoder's."""

from dataclasses import dataclass

import numpy as np

from s2s.text.tokenizer import Token
from s2s.text.words import is_word
from s2s.trace import Half, Trace, top_indices


@dataclass(frozen=True)
class Moment:
    number: int  # from 1, through both halves
    half: Half
    index: int  # the place in `trace.source`, or the target step
    reads: Token
    writes: Token | None = None

    @property
    def token(self) -> Token:
        """The token that names this step."""
        return self.writes or self.reads


@dataclass(frozen=True)
class Candidate:
    token: Token
    probability: float
    written: bool
    gloss: str


def timeline(trace: Trace) -> list[Moment]:
    encoder = [Moment(n, "encoder", place, trace.source[place]) for n, place in enumerate(trace.reading_order, 1)]
    decoder = [
        Moment(len(encoder) + step + 1, "decoder", step, reads, writes)
        for step, (reads, writes) in enumerate(zip(trace.decoder_input, trace.target, strict=True))
    ]
    return encoder + decoder


def path_states(trace: Trace) -> np.ndarray:
    """[1 + steps, units]: the top layer's h before the first step, then after each step."""
    top = trace.tables.config.state_slice(-1)
    return np.vstack([trace.history("encoder")[:, top], trace.decoder_states])


def candidates(trace: Trace, k: int) -> list[list[Candidate]]:
    """For each decoder step, the `k` likeliest tokens. If another was written, it takes the last place."""
    found = []
    for step, ids in enumerate(top_indices(trace.logits, k).tolist()):
        row, written = trace.probabilities[step], trace.target_ids[step]
        if written not in ids:
            ids[-1] = written
        found.append(
            [Candidate(trace.candidate(step, id), float(row[id]), id == written, trace.gloss(step, id)) for id in ids]
        )
    return found


def closest_choice(trace: Trace) -> int:
    """The number of the step at which the decoder was least sure of a word."""
    words = [step for step, token in enumerate(trace.target) if is_word(token.text) and not token.continues]
    likelihoods = trace.token_log_probabilities
    return len(trace.source) + 1 + min(words or [0], key=lambda step: likelihoods[step])
