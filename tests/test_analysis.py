import unicodedata
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

import keras
import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from s2s.analysis.attention import alignment
from s2s.analysis.bleu import worked_bleu
from s2s.analysis.compare import distances, parting_steps
from s2s.analysis.forcing import loss, side_by_side, training_view
from s2s.analysis.gates import gates, run_cell
from s2s.analysis.maps import vocabulary_map
from s2s.analysis.ngrams import ngram_model
from s2s.analysis.scoring import chain_rule, rank, sampling_probabilities
from s2s.analysis.tensors import IMPORTS, pipeline
from s2s.analysis.timeline import path_states
from s2s.card import CurvePoint
from s2s.errors import InputError
from s2s.figures.inside import vectors_chart
from s2s.figures.labels import _width, dots_along, place_labels
from s2s.figures.lines import curve_chart
from s2s.figures.numbers import decimal, from_log, percent
from s2s.figures.softmax import softmax_chart
from s2s.trace import log_softmax, top_indices
from tests.support import load, random_model

phrases = st.lists(st.sampled_from(["le", "chat", "dort", "un", "."]), min_size=1, max_size=9).map(" ".join)


def test_gates_recombine_into_keras_next_state(any_model):
    trace, config = any_model.trace("a e b c"), any_model.config
    for half in ("encoder", "decoder"):
        for layer in range(len(config.units)):
            states = run_cell(trace, half, layer).states
            for part in states.keys() & {"h", "c"}:
                assert_allclose(states[part], trace.history(half)[1:, config.state_slice(layer, part)], atol=1e-5)
    assert len(gates(trace, "encoder")) == 4 * config.units[0]


def test_the_lines_of_keras_rebuild_the_network(any_model):
    trace, weights = any_model.trace("a e b"), any_model.tables.weights

    class TrainedLayers:
        """Keras's layers, each starting from the model's weights of its name."""

        def __getattr__(self, kind):
            def make(*arguments, name="", **options):
                prefix = name.replace("_", "/", 1) + "/"
                for key in (key for key in weights if name and key.startswith(prefix)):
                    part = key.removeprefix(prefix).replace("recurrent_kernel", "recurrent")
                    options[f"{part}_initializer"] = lambda shape, dtype=None, key=key: weights[key].copy()
                options |= {"unit_forget_bias": False} if kind == "LSTM" else {}
                return getattr(keras.layers, kind)(*arguments, **options)

            return make

    names = {}
    exec(IMPORTS, names)
    names["layers"] = TrainedLayers()
    stages = pipeline(trace)
    for stage in stages.to_dict("records"):
        exec(stage["code"], names)
        if "bias" in names and stage["variable"] == "logits":
            names["logits"] += weights["decoder/bias"]
        result = np.asarray(names[stage["variable"]])
        assert result.shape == stage["shape"]
        if stage["values"] is not None:
            assert_allclose(result[0], stage["values"], atol=1e-4)
    assert stages.parameters.sum() == any_model.stepper.network.count_params()


@given(st.lists(st.integers(2, 6), max_size=3), st.booleans())
def test_ngram_probabilities_sum_to_one(history, smoothed):
    counter = ngram_model(random_model("gru").tables)
    counts = counter.counts(history)
    assert counter.probabilities(counts, smoothed).sum() == pytest.approx(1 if smoothed or counts.any() else 0)


def test_ngram_counts_are_those_of_a_plain_count():
    tables = random_model("gru").tables
    framed = [["<start>", *target.split(), "<end>"] for _, target in tables.sample.training]
    bigrams = Counter((words[n], words[n + 1]) for words in framed for n in range(len(words) - 1))
    table = ngram_model(tables).factors("x y x z", n=2)
    assert table.together.tolist() == [bigrams[pair] for pair in zip(table.history, table.token, strict=True)]
    assert table.probability.tolist() == pytest.approx([2 / 3, 2 / 3, 1 / 4, 0, 1])
    assert ngram_model(tables).factors("x z", n=2, smoothed=True).probability[1] == pytest.approx(1 / (3 + 5))


@given(phrases, st.lists(phrases, min_size=1, max_size=3))
def test_worked_bleu_is_sacrebleus(candidate, references):
    expected = sacrebleu.sentence_bleu(candidate, references, smooth_method="none")
    table = worked_bleu(candidate, references)
    assert table.attrs["bleu"] == pytest.approx(expected.score, abs=1e-6)
    assert table.matched.tolist() == expected.counts[: len(table)]


def test_scores_rank_and_multiply(en_fr):
    hate, love = traces = en_fr.score("I love you", ["Je te déteste", "Je t'aime"])
    assert rank(traces).text.tolist() == ["Je t'aime", "Je te déteste"]
    assert chain_rule(love).probability.prod() == pytest.approx(np.exp(love.log_probability))
    assert hate.log_probability == pytest.approx(en_fr.score("I love you", "Je te déteste").log_probability, abs=1e-4)


def test_the_training_view_averages_to_the_loss(any_model):
    short, long = any_model.score("a b", ["x", "z y x"])
    view = training_view([short, long])
    assert view["mask"].tolist() == [1, 1, 0, 0, 1, 1, 1, 1]
    assert view.decoder_input[4:].tolist() == ["<start>", "z", "y", "x"]
    assert view.target[4:].tolist() == ["z", "y", "x", "<end>"]
    assert loss(view) == pytest.approx(-(short.log_probability + long.log_probability) / 6)
    assert side_by_side(short, long)["forced"].token.tolist() == long.target_tokens


def test_attention_in_typed_order_gives_the_read_out():
    trace = random_model("gru").trace("a b c d")
    weights = alignment(trace)
    assert list(weights.columns) == ["a", "b", "c", "d"]
    assert_allclose(weights.to_numpy() @ trace.encoder_states, trace.attention.readouts, atol=1e-5)
    with pytest.raises(InputError, match="no attention"):
        alignment(random_model("rnn").trace("a"))


def test_cosines_equal_the_textbook_formula(en_fr):
    table, tokens = en_fr.tables.embeddings("source").astype(float), en_fr.tables.source.vocabulary.tokens

    def cosine(first, second):
        a, b = table[tokens.index(first)], table[tokens.index(second)]
        return sum(a * b) / (sum(a * a) * sum(b * b)) ** 0.5

    assert en_fr.similarity("Cat", "DOG") == pytest.approx(cosine("cat", "dog"))
    near = en_fr.neighbors("cat", k=4)
    assert near.cosine.tolist() == pytest.approx([cosine("cat", word) for word in near.word], abs=1e-6)
    assert near.word[0] == max((t for t in tokens if t.isalpha() and t != "cat"), key=lambda t: cosine("cat", t))
    mapped = vocabulary_map(en_fr.tables, ["cat", "window"])
    assert set(near.word) <= set(mapped.word[mapped.group == "cat"])


def test_two_sentences_distance_is_zero_until_they_differ():
    model = random_model("deep lstm")
    first, second = model.trace("a b c"), model.trace("a b e")
    table = distances(first, second)
    assert table.distance[:2].tolist() == [0, 0]
    assert table.distance[2] == pytest.approx(np.linalg.norm(first.encoder_states[2] - second.encoder_states[2]))
    assert parting_steps(*model.score("a", ["x y z", "x y x"])) == (2, 2)
    assert parting_steps(first, first) is None


def test_two_models_are_compared_as_text(en_fr):
    words, letters = en_fr.score("Hi", "Nous aimons les chats"), load("en-es-char").score("Hi", "nous aimons la")
    assert parting_steps(words, letters) == (2, 13)


def test_the_axes_part_unrelated_sentences_and_keep_like_ones_together(en_fr):
    def centre(text):
        return en_fr.tables.projection(path_states(en_fr.trace(text))).mean(axis=0)

    twins = [
        ("We like cats.", "We like dogs."),
        ("Where is the train station?", "Where is the bus station?"),
        ("She didn't sleep last night.", "He didn't sleep last night."),
    ]
    centres = np.array([[centre(text) for text in pair] for pair in twins])
    alike = np.linalg.norm(centres[:, 0] - centres[:, 1], axis=1).mean()
    unrelated = np.linalg.norm(centres[:, 0] - np.roll(centres[:, 0], 1, axis=0), axis=1).mean()
    assert unrelated > 3 * alike
    assert_allclose(en_fr.tables.projection.axes @ en_fr.tables.projection.axes.T, np.eye(2), atol=1e-5)


@given(st.integers(0, 1000))
def test_labels_never_overlap(seed):
    points = np.random.default_rng(seed).normal(150, 30, (42, 2))
    texts = ["longword"[: 2 + n % 7] for n in range(42)]
    centres = place_labels(points, texts, (300, 290), points)
    halves = np.array([[_width(text) / 2, 6] for text in texts])
    overlapping = (np.abs(centres[:, None] - centres) < halves[:, None] + halves).all(axis=2)
    assert not np.isnan(centres).any()
    assert overlapping.sum() == len(texts)


@pytest.mark.parametrize("angle", range(0, 180, 15))
def test_labels_keep_off_a_line_where_there_is_room(angle):
    direction = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    points = 150 + np.outer([-90, 0, 90], direction)
    centres = place_labels(points, ["label"] * 3, (300, 300), dots_along([points], np.array([[0, 0], [300, 300]])))
    line = np.linspace(points[0], points[-1], 500)
    assert not (np.abs(centres[:, None] - line) < [_width("label") / 2, 4]).all(axis=2).any()
    assert np.linalg.norm(centres - points, axis=1).max() < 35


@given(st.floats(-5_000, 5_000), st.sampled_from([3, 4]))
def test_a_number_of_any_size_reads_back(log, digits):
    text = unicodedata.normalize("NFKC", from_log(log, digits).replace(" × 10", "E")).replace("−", "-")
    assert "e" not in text
    assert float(Decimal(text.lstrip(">").replace(",", "")).ln()) == pytest.approx(log, abs=0.5 * 10 ** (2 - digits))


@given(st.integers(0, 1000), st.integers(0, 9) | st.integers(195, 255), st.sampled_from([7, 250]))
def test_the_top_few_are_those_of_a_stable_sort(seed, k, width):
    values = np.random.default_rng(seed).integers(-3, 3, (4, width))
    assert top_indices(values, k).tolist() == [sorted(range(width), key=(-row).__getitem__)[:k] for row in values]


def test_a_colour_key_says_where_numbers_go_past_its_end():
    def ends(row):
        return vectors_chart("", {"c": np.array(row)}).figure["data"][0]["colorbar"]["ticktext"][::2]

    assert ends([-2, 2]) == ["−2", "2"]
    assert ends([0] * 99 + [1]) == ["−1", "1"]
    assert ends([2] * 99 + [6]) == ["−2", "≥ 2"]
    assert ends([2] * 99 + [-6]) == ["≤ −2", "2"]


@pytest.mark.parametrize("lead", [20, 50, 300])
def test_a_far_leading_token_is_not_certain_and_all_others_keep_their_sum(lead):
    trace = load("tiny-gru").trace("We like cats")
    logits = np.where(np.arange(trace.logits.shape[1]) == np.c_[trace.target_ids], lead, 0).astype("float32")
    trace = replace(trace, logits=logits)
    assert {percent(p) for p in trace.token_probabilities} == {">99.9%"}
    assert from_log(trace.log_probability) == from_log(log_softmax(logits).max()) == ">0.999"
    others = softmax_chart(trace, 1).steps[1]["data"][0]["x"][-1]
    assert others == pytest.approx((logits.shape[1] - 5) * np.exp(-lead), rel=1e-3, abs=0)
    assert sampling_probabilities(trace, 1, top_k=1).max() == 1


def test_a_model_that_is_as_good_on_both_parts_draws_one_line_for_both():
    def loss_at(step):
        return 10 - step / 10

    steps = [1, 8, 31, 100]
    means = [loss_at(np.arange(before, step) + 1).mean() for before, step in pairwise([0, *steps])]
    curve = [
        CurvePoint(step=step, seconds=0, epoch=0, loss=mean, accuracy=0, valid_loss=loss_at(step), valid_accuracy=0)
        for step, mean in zip(steps, means, strict=True)
    ]
    training, validation = curve_chart("loss", curve).figure["data"]
    for line in (training, validation):
        assert_allclose(line["y"], loss_at(np.array(line["x"])))


def test_numbers_are_never_rounded_to_certainty():
    assert [percent(p) for p in (1e-9, 0.0123, 0.5, 0.997, 1 - 1e-9)] == ["<0.1%", "1.2%", "50%", "99.7%", ">99.9%"]
    assert [decimal(p) for p in (0, 3.08e-8, 0.00183, 0.9999, 1)] == ["0", "3.1 × 10⁻⁸", "0.00183", ">0.999", "1"]
    assert [from_log(x) for x in (np.log(0.25), -2000 * np.log(10), -np.inf)] == ["0.25", "1.0 × 10⁻²⁰⁰⁰", "0"]
