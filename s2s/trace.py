"""The frozen record of one sentence's decoding. Every view is drawn from one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from s2s.tables import Tables
from s2s.text.tokenizer import Token

Half = Literal["encoder", "decoder"]
_FEW = 200  # for so many of the largest values, striking them out one by one beats sorting


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    total = np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    shifted -= np.maximum(total, np.finfo(total.dtype).eps)  # rounding must not make a token certain
    return np.asarray(shifted)


def top_indices(values: np.ndarray, k: int) -> np.ndarray:
    """[rows, k]: the places of each row's largest values, largest first; of equal ones, the earliest."""
    if k > _FEW:
        return np.argsort(-values, axis=1, kind="stable")[:, :k]
    left, rows = values.astype(np.result_type(values, "float32")), np.arange(len(values))
    places = np.empty((len(values), min(k, values.shape[1])), int)
    for rank in range(places.shape[1]):
        places[:, rank] = left.argmax(axis=1)
        left[rows, places[:, rank]] = -np.inf
    return places


def tempered(logits: np.ndarray, temperature: float, top_k: int) -> np.ndarray:
    """The logits that sampling draws from: scaled, and all but the `top_k` ruled out (0: none are)."""
    if 0 < top_k < logits.shape[1]:
        lowest = np.partition(logits, -top_k, axis=1)[:, -top_k, None]
        logits = np.where(logits >= lowest, logits, -np.inf)
    return np.asarray(logits / temperature)


@dataclass(frozen=True)
class Branch:
    """One candidate that a beam search weighed."""

    ids: tuple[int, ...]
    log_probability: float
    fate: Literal["kept", "pruned", "finished"]


@dataclass(frozen=True, eq=False)
class AttentionRecord:
    scores: np.ndarray  # [target step, source step]
    weights: np.ndarray  # [target step, source step]; each row sums to 1
    readouts: np.ndarray  # [target step, units]


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """Source arrays are in typed order. A `memory` row is every layer's h, then c, after a step."""

    tables: Tables
    source_text: str
    source: tuple[Token, ...]
    reading_order: tuple[int, ...]  # places in `source`, as the encoder read them
    encoder_inputs: np.ndarray  # [source step, width]: what the first layer read
    encoder_memory: np.ndarray  # [source step, context size]
    context: np.ndarray  # [context size]: the decoder's first state
    target_ids: list[int]
    decoder_memory: np.ndarray  # [target step, context size]
    logits: np.ndarray  # [target step, target vocabulary]
    attention: AttentionRecord | None = None
    forced: int = 0  # how many target tokens, from the first on, were given and not chosen
    search_tree: tuple[Branch, ...] = ()

    def __post_init__(self) -> None:
        for value in [*vars(self).values(), *(vars(self.attention).values() if self.attention else ())]:
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __repr__(self) -> str:
        return f"Trace({self.source_text!r} -> {self.text!r})"

    @property
    def text(self) -> str:
        """The translation."""
        return self.tables.target.decode(self.target_ids)

    @property
    def finished(self) -> bool:
        """False if the length limit came before the end token."""
        return self.target_ids[-1] == self.tables.target.special.end

    @cached_property
    def target(self) -> tuple[Token, ...]:
        return tuple(self.candidate(step, id) for step, id in enumerate(self.target_ids))

    @property
    def source_tokens(self) -> list[str]:
        return [token.text for token in self.source]

    @property
    def target_tokens(self) -> list[str]:
        return [token.text for token in self.target]

    @property
    def decoder_input(self) -> tuple[Token, ...]:
        """What each decoder step read: the start token, then the target shifted by one."""
        start = self.tables.target.special.start
        assert start is not None
        return (self.tables.target.token(start), *self.target[:-1])

    def candidate(self, step: int, id: int) -> Token:
        """A token as it would be spelt if written at this step."""
        return self.tables.target.token(id, self._sentence_starts[step])

    def gloss(self, step: int, id: int) -> str:
        """Roughly what a token would mean at this step: by preference, a word of the source."""
        vocabulary = self.tables.target.vocabulary
        usual = vocabulary.glosses.get(id, "")
        for sense in vocabulary.senses.get(id, [usual]):
            if sense.lower() in self._source_words:
                return sense
        begins_a_word = id == self.target_ids[step] and any(t.continues for t in self.target[step + 1 : step + 2])
        return "" if begins_a_word else usual

    @cached_property
    def _source_words(self) -> set[str]:
        return {word.lower() for word in self.tables.source.words(self.source_text)}

    @cached_property
    def _sentence_starts(self) -> list[bool]:
        return self.tables.target.sentence_starts(self.target_ids)

    @cached_property
    def log_probabilities(self) -> np.ndarray:
        return _read_only(log_softmax(self.logits.astype("float64")))

    @cached_property
    def probabilities(self) -> np.ndarray:
        """[target step, target vocabulary]: the whole softmax of every step."""
        return _read_only(np.exp(self.log_probabilities))

    @property
    def token_log_probabilities(self) -> np.ndarray:
        """[target step]: the natural log of the probability of each token that was written."""
        return np.asarray(self.log_probabilities[np.arange(len(self.target_ids)), self.target_ids])

    @property
    def token_probabilities(self) -> np.ndarray:
        return np.asarray(np.exp(self.token_log_probabilities))

    @property
    def log_probability(self) -> float:
        return float(self.token_log_probabilities.sum())

    @property
    def entropy(self) -> np.ndarray:
        """[target step], in bits."""
        return np.asarray(-(self.probabilities * self.log_probabilities).sum(axis=1) / np.log(2))

    @property
    def encoder_states(self) -> np.ndarray:
        """[source step, units]: the top layer's h."""
        return self.encoder_memory[:, self.tables.config.state_slice(-1)]

    @property
    def decoder_states(self) -> np.ndarray:
        """[target step, units]: the top layer's h."""
        return self.decoder_memory[:, self.tables.config.state_slice(-1)]

    def history(self, half: Half) -> np.ndarray:
        """[steps + 1, context size]: the initial state, then each step's, in the order they ran."""
        if half == "decoder":
            return np.vstack([self.context, self.decoder_memory])
        return np.vstack([np.zeros_like(self.context), self.encoder_memory[list(self.reading_order)]])

    def layer_inputs(self, half: Half, layer: int) -> np.ndarray:
        """[steps, width]: what one layer read, in the order the steps ran."""
        if layer > 0:
            return self.history(half)[1:, self.tables.config.state_slice(layer - 1)]
        if half == "encoder":
            return self.encoder_inputs[list(self.reading_order)]
        return self.tables.vectors("target", [token.id for token in self.decoder_input])


def _read_only(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
