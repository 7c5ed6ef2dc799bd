import json
from dataclasses import replace

import keras
import numpy as np
import pytest
from keras import layers
from numpy.testing import assert_allclose

import s2s
from s2s.errors import InputError
from s2s.training.importing import convert
from s2s.training.importing.convert import TextOptions, import_keras
from tests.support import run

LETTERS, OUT_LETTERS = [" ", "a", "b", "c"], ["\t", "\n", " ", "x", "y"]
WORDS, OUT_WORDS = {"we": 1, "like": 2, "cats": 3}, {"<s>": 1, "</s>": 2, "nous": 3, "chats": 4}


def tutorial_model(cell=layers.LSTM, depth=1, embed=None, length=None, wrap=lambda layer: layer, swap=False):
    """`embed` is None for one-hot input, or the options of an Embedding."""
    keras.utils.set_random_seed(0)

    def entry(size, steps):
        given = keras.Input((steps, size) if embed is None else (steps,))
        return given, given if embed is None else layers.Embedding(size, 3, "normal", **embed)(given)

    (source, x), (target, y) = entry(4, length), entry(5, None)
    for _ in range(depth):
        x, *state = cell(6, return_sequences=True, return_state=True, bias_initializer="normal")(x)
        y = layers.Dropout(0.5)(cell(6, return_sequences=True, bias_initializer="normal")(y, initial_state=state))
    sharp = layers.Dense(5, "softmax", kernel_initializer=keras.initializers.RandomNormal(stddev=4))
    return keras.Model([target, source] if swap else [source, target], wrap(sharp)(y))


def imported(folder, model, words=False, suffix="keras", **changes):
    model.save(folder / f"model.{suffix}")
    for name, vocabulary in zip("st", (WORDS, OUT_WORDS) if words else (LETTERS, OUT_LETTERS), strict=True):
        (folder / f"{name}.json").write_text(json.dumps(vocabulary))
    options = TextOptions(
        folder / "s.json", folder / "t.json", *(("word", "<s>", "</s>") if words else ("char", r"\t", r"\n"))
    )
    import_keras(folder / f"model.{suffix}", replace(options, **changes), folder / "out", print)
    return s2s.load(folder / "out")


@pytest.mark.parametrize(("pad", "filler"), [(" ", [1, 0, 0, 0]), ("zeros", [0, 0, 0, 0])])
def test_keras_own_example_with_its_unmasked_padding(tmp_path, pad, filler):
    original = tutorial_model()
    trace = imported(tmp_path, original, reverse=True, pad_to=6, pad=pad).score("ab c", "xy")
    source = np.vstack([np.eye(4)[[3, 0, 2, 1]], filler, filler])
    assert_allclose(trace.probabilities, original([source[None], np.eye(5)[[0, 3, 4]][None]])[0], atol=1e-5)


@pytest.mark.parametrize(
    ("shape", "suffix"),
    [
        ({"cell": layers.GRU, "depth": 2, "embed": {"mask_zero": True}, "swap": True}, "keras"),
        ({"cell": layers.SimpleRNN, "embed": {}, "wrap": layers.TimeDistributed}, "h5"),
        ({"embed": {"mask_zero": True}, "length": 5}, "h5"),
    ],
)
def test_word_models_with_a_keras_word_index(tmp_path, shape, suffix):
    original = tutorial_model(**shape)
    trace = imported(tmp_path, original, words=True, suffix=suffix).score("We like cats", "nous chats")
    inputs = [np.array([[1, 2, 3, 0, 0][: shape.get("length", 3)]]), np.array([[1, 3, 4]])]
    assert_allclose(trace.probabilities, original(inputs[:: -1 if shape.get("swap") else 1])[0], atol=1e-5)
    assert "data-panel" in s2s.show(trace)._repr_html_()


def with_relu(*arguments, **options):
    return layers.GRU(*arguments, activation="relu", **options)


def normalized(dense):
    return lambda y: dense(layers.LayerNormalization(name="evener")(y))


@pytest.mark.parametrize(
    ("shape", "options", "cause"),
    [
        ({"wrap": normalized}, {}, r"'evener' \(LayerNormalization\)"),
        ({"cell": with_relu}, {}, "activation='relu'"),
        ({}, {"start": "GO"}, "start token 'GO' is not in t.json"),
        ({}, {"end": "STOP"}, "end token 'STOP'"),
        ({"length": 7}, {}, "--pad-to 7"),
        ({}, {"pad_to": 7}, "--pad TOKEN"),
    ],
)
def test_what_cannot_be_imported_is_named(tmp_path, shape, options, cause):
    with pytest.raises(InputError, match=cause):
        imported(tmp_path, tutorial_model(**shape), **options)
    assert not (tmp_path / "out").exists()


def test_a_mismatch_is_refused(tmp_path, monkeypatch):
    copy = convert._tables

    def spoilt(*arguments):
        tables = copy(*arguments)
        return replace(tables, weights=tables.weights | {"encoder/layer_0/bias": np.ones(24, "float32")})

    monkeypatch.setattr(convert, "_tables", spoilt)
    with pytest.raises(InputError, match="does not match the original"):
        imported(tmp_path, tutorial_model())


def test_the_command_refuses_swapped_vocabularies(tmp_path):
    tutorial_model().save(tmp_path / "model.keras")
    (tmp_path / "s").write_text(json.dumps(OUT_LETTERS))
    (tmp_path / "t").write_text(json.dumps(LETTERS))
    options = ["--source-vocab", "s", "--target-vocab", "t", "--tokens", "char", "--start", r"\t", "--end", r"\n"]
    status, _, remarks = run("import", "model.keras", *options, "--out", "out", cwd=tmp_path)
    assert status == 1
    assert "swapped" in remarks and "Traceback" not in remarks
