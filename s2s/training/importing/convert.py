"""Copying a Keras model's weights into a model folder, once both give the same probabilities."""

import random
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import keras
import numpy as np

from s2s.analysis.projection import fit_projection
from s2s.card import About, Card
from s2s.config import FixedPadding, ModelConfig
from s2s.errors import InputError, validated
from s2s.model import Model
from s2s.shapes import weight_shapes
from s2s.store import check_free, write_model
from s2s.tables import Projection, Tables
from s2s.text.tokenizer import Tokenizer
from s2s.trace import Trace, log_softmax
from s2s.training.importing.graph import CELLS, Found, Half, find_parts
from s2s.training.importing.vocabularies import index_of, make_tokenizer, read_vocabulary

_PROBES = 6
_PROJECTION_PROBES = 40
_TOLERANCE = 1e-4


@dataclass(frozen=True)
class TextOptions:
    """How the model's text was prepared, which its file does not say."""

    source_vocabulary: Path
    target_vocabulary: Path
    tokens: Literal["char", "word"]
    start: str
    end: str
    reverse: bool = False
    pad_to: int | None = None
    pad: str | None = None


def import_keras(path: Path, options: TextOptions, out: Path, remark: Callable[[str], object]) -> float:
    """Gives the largest difference between the two models' probabilities."""
    check_free(out)
    original = _load(path)
    found = find_parts(original)
    model = Model(_tables(found, options, out.name))
    chance = random.Random(0)
    traces = [model.trace(_probe(model, found, chance), temperature=2, seed=n) for n in range(_PROJECTION_PROBES)]
    gap = max(_gap(original, found, trace) for trace in traces[:_PROBES])
    if not gap < _TOLERANCE:
        raise InputError(
            f"The imported network does not match the original: their probabilities differ by up to {gap:.2g}."
        )
    if options.pad_to is None and not found.encoder.masked:
        remark("This encoder has no mask. If its sources were padded in training, import it with --pad-to and --pad.")
    card = Card(
        about=About(summary=f"Imported from {path.name}."),
        parameters=sum(weight.size for weight in model.tables.weights.values()),
    )
    write_model(replace(model.tables, projection=fit_projection(traces), card=card), out)
    return gap


def _load(path: Path) -> keras.Model:
    if not path.is_file():
        raise InputError(f"{path} does not exist.")
    # An .h5 file holds the operations that make a mask, and Keras does not look those up itself.
    masks = {name: getattr(keras.src.ops.numpy, name) for name in ("NotEqual", "Any")}
    try:
        with warnings.catch_warnings(action="ignore"):
            return keras.saving.load_model(path, masks, compile=False, safe_mode=True)
    except Exception as error:  # Keras raises many kinds, for a damaged file as for an unknown layer
        raise InputError(f"Keras cannot load {path.name}: {str(error)[:400]}") from error


def _tables(found: Found, options: TextOptions, name: str) -> Tables:
    encoder, decoder = found.encoder, found.decoder
    if decoder.vocabulary_size != found.output.units:
        raise InputError(f"The decoder reads {decoder.vocabulary_size} tokens and writes {found.output.units}.")
    sources = read_vocabulary(options.source_vocabulary, encoder.vocabulary_size)
    targets = read_vocabulary(options.target_vocabulary, decoder.vocabulary_size)
    ends = {
        role: index_of(getattr(options, role), targets, role, options.target_vocabulary) for role in ("start", "end")
    }
    source = make_tokenizer(sources, options.tokens, encoder.embedding and encoder.embedding.output_dim)
    target = make_tokenizer(targets, options.tokens, decoder.embedding and decoder.embedding.output_dim, **ends)
    kinds = {(CELLS[type(layer)], getattr(layer, "reset_after", True)) for layer in encoder.stack + decoder.stack}
    if len(kinds) > 1:
        raise InputError("All the recurrent layers must be of one kind, and these are not.")
    [(cell, reset_after)] = kinds
    config = validated(
        ModelConfig,
        source=source.side,
        target=target.side,
        cell=cell,
        units=[layer.units for layer in encoder.stack],
        reset_after=reset_after,
        reverse_source=options.reverse,
        padding=_padding(encoder, sources, options),
        longest_target=min(400, decoder.input.shape[1] or 100),
    )
    layers = {"decoder/output": found.output}
    for prefix, half in (("encoder", encoder), ("decoder", decoder)):
        layers |= {f"{prefix}/layer_{n}": layer.cell for n, layer in enumerate(half.stack)}
        layers[f"{prefix}/embedding"] = half.embedding
    weights = {}
    for key, shape in weight_shapes(config, len(source), len(target)).items():
        owner, _, part = key.rpartition("/")
        variable = getattr(layers[owner], part)  # None for the bias of a layer that has none
        weights[key] = np.zeros(shape, "float32") if variable is None else np.array(variable, "float32")
    return Tables(name, config, source, target, weights, Projection.first_two(config.units[-1]))


def _padding(encoder: Half, tokens: list[str], options: TextOptions) -> FixedPadding | Literal["masked"]:
    fixed = encoder.input.shape[1]
    if options.pad_to is None:
        if options.pad is not None or (fixed and not encoder.masked):
            raise InputError(
                f"This model needs --pad-to {fixed or 'N'} with --pad: its encoder reads padding, unmasked."
            )
        return "masked"
    if fixed not in (None, options.pad_to):
        raise InputError(f"This model reads sources of exactly {fixed} tokens, not {options.pad_to}.")
    if options.pad is None:
        raise InputError("Say what the sources were padded with: --pad TOKEN, or --pad zeros.")
    token = (
        (0 if encoder.embedding else None)
        if options.pad == "zeros"
        else index_of(options.pad, tokens, "padding", options.source_vocabulary)
    )
    if encoder.masked and token == (0 if encoder.embedding else None):
        return "masked"
    return validated(FixedPadding, length=options.pad_to, token=token)


def _probe(model: Model, found: Found, chance: random.Random) -> str:
    """Random text in the source vocabulary, short enough for any fixed length."""
    tokenizer: Tokenizer = model.tables.source
    ids = [id for id in range(found.encoder.masked, len(tokenizer)) if id not in tokenizer.special_ids]
    words = [
        word for id in ids if (word := tokenizer.vocabulary.tokens[id]).strip() and tokenizer.words(word) == [word]
    ]
    if not words:
        raise InputError("The source vocabulary has no token that could be typed.")
    padding = model.config.padding
    longest = min(8, found.encoder.input.shape[1] or 8, 8 if padding == "masked" else padding.length)
    return ("" if tokenizer.side.tokens == "char" else " ").join(chance.choices(words, k=chance.randint(1, longest)))


def _gap(original: keras.Model, found: Found, trace: Trace) -> float:
    fed = [token.id for token in trace.decoder_input][: found.decoder.input.shape[1]]
    if found.decoder.masked and 0 in fed[1:]:
        fed = fed[: fed.index(0, 1)]  # a sampled padding token, which the original would skip
    given = {
        id(found.encoder.input): _as_input(found.encoder, [trace.source[place].id for place in trace.reading_order]),
        id(found.decoder.input): _as_input(found.decoder, fed),
    }
    inputs = keras.tree.map_structure(lambda symbol: given[id(symbol)], original.input)
    with warnings.catch_warnings(action="ignore"):
        theirs = np.array(keras.tree.flatten(original(inputs, training=False))[0], "float64")[0, : len(fed)]
    probabilities = np.exp(log_softmax(theirs)) if found.gives_logits else theirs
    return float(np.abs(probabilities - trace.probabilities[: len(fed)]).max())


def _as_input(half: Half, ids: list[int]) -> np.ndarray:
    """As the original takes it. A fixed length is filled up with zeros, which are masked or come later."""
    rows = (
        np.array(ids, "float32")
        if half.embedding
        else np.equal.outer(ids, range(half.vocabulary_size)).astype("float32")
    )
    missing = (half.input.shape[1] or len(ids)) - len(ids)
    return np.pad(rows, [(0, missing)] + [(0, 0)] * (rows.ndim - 1))[None]
