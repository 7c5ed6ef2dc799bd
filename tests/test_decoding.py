from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from s2s.analysis.scoring import hypotheses, sampling_probabilities
from s2s.decoding import beam
from s2s.decoding.choosers import sampling
from s2s.decoding.stepper import Stepper
from s2s.errors import InputError, LengthLimitWarning
from s2s.model import Model
from tests import oracle
from tests.support import random_model, random_tables

sentences = st.lists(st.sampled_from("abcde"), min_size=1, max_size=9).map(" ".join)


@given(st.lists(sentences, min_size=1, max_size=5), st.sampled_from([1, 3]))
def test_a_batch_gives_what_each_sentence_gives_alone(texts, width):
    model = random_model("full lstm")
    assert [each.text for each in model.translations(texts, width)] == [model.trace(t, width).text for t in texts]


@pytest.mark.parametrize("width", [1, 4])
def test_many_batches_come_back_in_the_order_given(width):
    model, rng = random_model("full lstm"), np.random.default_rng(0)
    distinct = [" ".join(rng.choice(list("abcde"), length)) for length in range(1, 20)]
    alone = {text: model.trace(text, width).text for text in distinct}
    texts = rng.choice(distinct, 1_000).tolist()
    assert len(set(alone.values())) > 2
    assert [each.text for each in model.translations(texts, width)] == [alone[text] for text in texts]


def test_a_beam_of_one_is_greedy(any_model):
    reading, limits = any_model.stepper.read([any_model.source("a c e").ids]), np.array([20])
    [found] = beam.winners(beam.search(any_model.stepper, reading, 1, limits), limits, 1.0)
    assert found == any_model.trace("a c e").target_ids


@pytest.mark.parametrize("penalty", [0, 1])
def test_a_wide_beam_finds_what_exhaustive_search_finds(any_model, penalty):
    stepper, size = any_model.stepper, len(any_model.tables.target)
    typed = any_model.tables.source.encode("b a d")

    def merit(ids):
        rows = oracle.probabilities(any_model.tables, typed, [stepper.start, *ids[:-1]])
        return np.log(rows[range(len(ids)), ids]).sum() / len(ids) ** penalty

    others = [id for id in range(size) if id != stepper.end]
    everything = [[*ids, stepper.end] for length in range(3) for ids in product(others, repeat=length)]
    reading, limits = stepper.read([any_model.source("b a d").ids]), np.array([3])
    assert beam.winners(beam.search(stepper, reading, size**3, limits), limits, penalty) == [max(everything, key=merit)]


def test_the_beams_scores_are_those_of_teacher_forcing(en_fr):
    trace = en_fr.trace("Where do you want to go?", beam=4)
    found = hypotheses(trace)
    assert len(found) == 4
    assert found.text[0] == trace.text
    forced = [en_fr.trace(trace.source_text, prefix=ids).log_probability for ids in found.ids]
    assert_allclose(found.log_probability, forced, atol=1e-4)


def test_forcing_the_greedy_tokens_changes_nothing(any_model):
    free = any_model.trace("a b")
    forced = any_model.trace("a b", prefix=free.target_ids[:2])
    assert forced.target_ids == free.target_ids
    assert_allclose(forced.logits, free.logits)


def test_the_decoder_goes_on_from_a_forced_prefix(en_fr):
    assert en_fr.trace("We like cats.", prefix="Nous adorons").text == "Nous adorons les chats."
    assert en_fr.trace("We like cats.", beam=3, prefix="On").text == "On aime les chats."


def test_without_attention_the_context_is_all_that_the_decoder_has():
    model = random_model("deep lstm")
    own, other = model.trace("a b"), model.trace("e e d")
    assert_allclose(model.trace("a b", context=own.context).logits, own.logits)
    assert_allclose(model.trace("a b", context=other.context).logits, other.logits)
    assert [each.text for each in model.translate_from("c", model.contexts(["a b", "e e d"]))] == [own.text, other.text]


@pytest.mark.parametrize(("temperature", "top_k"), [(1, 0), (0.5, 0), (2, 3)])
def test_sampling_frequencies_match_the_softmax(temperature, top_k):
    trace = random_model("gru").trace("a")
    expected = oracle.softmax(trace.logits[0] / temperature)
    if top_k:
        expected[np.argsort(-expected)[top_k:]] = 0
        expected /= expected.sum()
    drawn = sampling(temperature, top_k, seed=1)(0, np.arange(40_000), np.tile(trace.logits[0], (40_000, 1)))
    assert_allclose(np.bincount(drawn, minlength=len(expected)) / 40_000, expected, atol=0.01)
    assert_allclose(sampling_probabilities(trace, temperature, top_k)[0], expected, atol=1e-6)


def test_a_seed_decides_a_sample(en_fr):
    texts = [en_fr.trace("I like it.", temperature=1.5, seed=seed).text for seed in (0, 0, 1, 2, 3)]
    assert texts[0] == texts[1]
    assert len(set(texts)) > 1


def test_a_model_that_never_ends_is_stopped_and_says_so():
    tables = random_tables("rnn")
    bias = np.where(np.arange(len(tables.target)) == tables.target.special.end, -99, 0).astype("float32")
    model = Model(replace(tables, weights={**tables.weights, "decoder/output/bias": bias}))
    for width in (1, 3):
        trace = model.trace("a b", beam=width)
        assert (trace.finished, len(trace.target_ids)) == (False, 20)
    with pytest.warns(LengthLimitWarning):
        model.translate("a b")


def test_a_stepper_that_is_given_new_weights_keeps_none_of_the_old():
    stepper, later = Stepper(random_tables("deep lstm")), random_tables("deep lstm", seed=1)
    stepper.assign(later.weights)
    trace = Model(later, stepper).trace("a c e")
    expected = oracle.probabilities(later, [t.id for t in trace.source], [stepper.start, *trace.target_ids[:-1]])
    assert_allclose(trace.probabilities, expected, atol=1e-5)


def test_nothing_is_compiled_again_for_a_new_length_width_or_batch(monkeypatch):
    traced = []
    unpack = Stepper._unpack
    monkeypatch.setattr(Stepper, "_unpack", lambda self, vector: traced.append(1) or unpack(self, vector))
    model = Model(random_tables("gru"))
    compiled = len(traced)
    for size in (1, 4, 30):
        model.translations(["a " * size] * size, beam=size)
        model.score("b " * size, ["x"] * size)
    assert len(traced) == compiled > 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda model: model.trace("a", beam=0), "beam"),
        (lambda model: model.trace("a", beam=2, temperature=1), "draws no samples"),
        (lambda model: model.trace("a", prefix=[999]), "run from 0"),
        (lambda model: model.trace("a", context=np.zeros(2)), "6 finite numbers"),
        (lambda model: model.trace(" "), "Type a sentence"),
        (lambda model: model.translate(7), "string"),
        (lambda model: model.translate("caf\udce9"), "not UTF-8"),
        (lambda model: model.translate("a " * 300), "The limit is 200"),
        (lambda model: model.translate("a" * 10**6), "The limit is 5,000"),
        (lambda model: model.similarity("a", "nonsense"), "unknown"),
    ],
)
def test_bad_arguments_are_refused_by_name(call, cause):
    with pytest.raises(InputError, match=cause):
        call(random_model("gru"))
