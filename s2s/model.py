"""`Model`, the object that users hold."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, overload

import numpy as np
import pandas as pd

from s2s.analysis import words
from s2s.analysis.context import edit_context
from s2s.config import Side
from s2s.decoding import beam as beam_search
from s2s.decoding.batching import batches, side_by_side
from s2s.decoding.choosers import forcing, greedy, sampling
from s2s.decoding.loop import decode, written_ids
from s2s.decoding.record import record
from s2s.decoding.stepper import Reading, Stepper
from s2s.errors import InputError, LengthLimitWarning, validated
from s2s.request import Request, Search
from s2s.tables import Tables
from s2s.text.source import Source, check_length, check_text, read_source, sentences_of
from s2s.trace import Trace


class Translation(NamedTuple):
    text: str
    finished: bool  # false if a sentence hit the length limit before its end token


class Model:
    """A trained encoder-decoder. It keeps nothing between calls, so threads may share it."""

    def __init__(self, tables: Tables, stepper: Stepper | None = None) -> None:
        self.tables = tables
        self.name, self.config, self.card = tables.name, tables.config, tables.card
        self.stepper = stepper or Stepper(tables)

    def __repr__(self) -> str:
        return f"Model({self.name!r})"

    @overload
    def translate(self, text: str, beam: int = 1) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, text: Iterable[str], beam: int = 1) -> list[str]: ...
    def translate(self, text: str | Iterable[str], beam: int = 1) -> str | list[str]:
        """A text's translation, or a list of them for a list of texts."""
        one = isinstance(text, str | bytes) or not isinstance(text, Iterable)
        results = self.translations([check_text(text)] if one else list(text), beam)
        if not all(result.finished for result in results):
            warnings.warn(LengthLimitWarning(LengthLimitWarning.__doc__), stacklevel=2)
        return results[0].text if one else [result.text for result in results]

    def translations(self, texts: Sequence[str], beam: int = 1) -> list[Translation]:
        """As `translate`, and says of each whether it came to its end."""
        return self._translate([self._sentences(text) for text in texts], beam)

    def translations_or_errors(self, texts: Sequence[str], beam: int = 1) -> list[Translation | InputError]:
        """As `translations`, but one refused text does not stop the others."""
        read: list[list[list[int]] | InputError] = []
        for text in texts:
            try:
                read.append(self._sentences(text))
            except InputError as error:
                read.append(error)
        results = iter(self._translate([each for each in read if isinstance(each, list)], beam))
        return [next(results) if isinstance(each, list) else each for each in read]

    def translate_from(self, text: str, contexts: np.ndarray) -> list[Translation]:
        """One text's greedy translation from each of several context vectors."""
        reading = self._read_once(self.source(text), len(contexts))
        reading = reading._replace(context=np.array([self._checked(each) for each in contexts]))
        steps = decode(self.stepper, reading, greedy, self._limits(reading))
        return [self._join([ids]) for ids in written_ids(steps, len(contexts))]

    def trace(
        self,
        text: str,
        beam: int = 1,
        prefix: str | Sequence[int] = "",
        context: np.ndarray | None = None,
        *,
        length_penalty: float = 1.0,
        temperature: float | None = None,
        top_k: int = 0,
        seed: int = 0,
    ) -> Trace:
        """Translates `text` as one sequence, and records everything.

        The translation starts with `prefix` (text or token ids), and the decoder from `context`.
        Giving a `temperature` samples.
        """
        search = validated(
            Search, beam=beam, length_penalty=length_penalty, temperature=temperature, top_k=top_k, seed=seed
        )
        if search.beam > 1 and search.temperature:
            raise InputError("Choose a beam or a temperature: a beam search draws no samples.")
        source, given = self.source(text), self._target_ids(prefix)
        reading = self.stepper.read([source.ids])
        if context is not None:
            reading = reading._replace(context=self._checked(context)[None])
        limits = np.maximum(self._limits(reading), len(given) + 1)
        choose = sampling(search.temperature, search.top_k, search.seed) if search.temperature else greedy
        path, levels = given, []
        if search.beam > 1:
            levels = list(beam_search.search(self.stepper, reading, search.beam, limits, given))
            [path] = beam_search.winners(levels, limits, search.length_penalty)
        steps = decode(self.stepper, reading, forcing([path], then=choose), limits)
        [trace] = record(self.tables, source, reading, steps)
        return replace(trace, forced=len(given), search_tree=beam_search.search_tree(levels))

    def traces(self, text: str, beam: int = 1) -> list[Trace]:
        """One trace for each sentence of the text."""
        return [self.trace(sentence, beam) for sentence in sentences_of(text, self.config)]

    def run(self, request: Request) -> Trace:
        """The trace that a request describes."""
        text, context = request.text, None
        if edit := request.context:
            own, other = self.contexts([text, edit.other if edit.kind == "blend" else text])
            context = edit_context(own, other, edit)
        return self.trace(text, prefix=request.forced, context=context, **request.search.model_dump())

    @overload
    def score(self, text: str, translation: str) -> Trace: ...  # type: ignore[overload-overlap]
    @overload
    def score(self, text: str, translation: Iterable[str]) -> list[Trace]: ...
    def score(self, text: str, translation: str | Iterable[str]) -> Trace | list[Trace]:
        """The teacher-forced trace of a given translation, or of each of a list, in one batch."""
        candidates = [translation] if isinstance(translation, str) else list(translation)
        source = self.source(text)
        targets = [[*self._target_ids(check_text(each)), self.stepper.end] for each in candidates]
        if not targets:
            return []
        reading = self._read_once(source, len(targets))
        steps = decode(self.stepper, reading, forcing(targets), np.array([len(t) for t in targets]))
        traces = [replace(t, forced=len(t.target_ids)) for t in record(self.tables, source, reading, steps)]
        return traces[0] if isinstance(translation, str) else traces

    def contexts(self, texts: Sequence[str]) -> np.ndarray:
        """[text, context size]: what the encoder hands over for each text."""
        contexts = np.empty((len(texts), sum(self.config.state_sizes)), "float32")
        for places, reading in self.read_in_batches([self.source(text).ids for text in texts]):
            contexts[places] = reading.context
        return contexts

    def similarity(self, word: str, other: str, side: Side = "source") -> float:
        """The cosine of two words' embeddings."""
        return float(words.cosine_matrix(self.tables, [word, other], side).to_numpy()[0, 1])

    def neighbors(self, word: str, k: int = 5, side: Side = "source") -> pd.DataFrame:
        """The `k` words whose embeddings are nearest, as columns `word` and `cosine`."""
        return words.neighbors(self.tables, word, k, side)

    def source(self, text: str) -> Source:
        return read_source(text, self.config, self.tables.source)

    def read_in_batches(self, sources: Sequence[Sequence[int]]) -> Iterator[tuple[list[int], Reading]]:
        """Encodes sources of like length together. Each batch comes with its places in `sources`."""
        for places in batches(sources):
            yield places, self.stepper.read([sources[place] for place in places])

    def _sentences(self, text: str) -> list[list[int]]:
        return [self.source(each).ids for each in sentences_of(text, self.config)]

    def _translate(self, texts: list[list[list[int]]], beam: int) -> list[Translation]:
        search = validated(Search, beam=beam)
        sources = [ids for sentences in texts for ids in sentences]

        def write(places: list[int]) -> list[list[int]]:
            reading = self.stepper.read([sources[place] for place in places])
            limits = self._limits(reading)
            if search.beam == 1:
                return written_ids(decode(self.stepper, reading, greedy, limits), len(places))
            levels = beam_search.search(self.stepper, reading, search.beam, limits)
            return beam_search.winners(levels, limits, search.length_penalty)

        groups = list(batches(sources, search.beam))
        written = dict(zip(chain(*groups), chain(*side_by_side(write, groups)), strict=True))
        in_order = (written[place] for place in range(len(sources)))
        return [self._join([next(in_order) for _ in sentences]) for sentences in texts]

    def _read_once(self, source: Source, rows: int) -> Reading:
        once = self.stepper.read([source.ids])
        return Reading(*(np.broadcast_to(part, (rows, *part.shape[1:])) for part in once))

    def _limits(self, reading: Reading) -> np.ndarray:
        return np.array([self.config.length_limit(length) for length in reading.mask.sum(axis=1)])

    def _join(self, targets: list[list[int]]) -> Translation:
        text = " ".join(map(self.tables.target.decode, targets))
        return Translation(text, all(ids[-1] == self.stepper.end for ids in targets))

    def _target_ids(self, target: str | Sequence[int]) -> list[int]:
        if isinstance(target, str):
            ids = self.tables.target.encode(check_text(target))
            check_length(ids)
            return ids
        ids = list(target)
        if not all(isinstance(id, int | np.integer) and 0 <= id < len(self.tables.target) for id in ids):
            raise InputError(f"Token ids of this model run from 0 to {len(self.tables.target) - 1}.")
        return ids[: ids.index(self.stepper.end) + 1] if self.stepper.end in ids else ids

    def _checked(self, context: np.ndarray) -> np.ndarray:
        vector, size = np.array(context, "float32"), sum(self.config.state_sizes)
        if vector.shape != (size,) or not np.isfinite(vector).all():
            raise InputError(f"This model's context is {size} finite numbers; got the shape {vector.shape}.")
        return vector
