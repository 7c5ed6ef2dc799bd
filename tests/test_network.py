import numpy as np
import pytest
import tensorflow as tf
from numpy.testing import assert_allclose

from s2s.training.batches import make_batch
from s2s.training.corpus import Example
from s2s.training.evaluate import evaluate
from s2s.training.loss import cross_entropy, twice
from tests import oracle

PAIRS = [("a b c d e a", "x y"), ("b", "z z y x x"), ("e d c", "y")]


def ids_of(tokens):
    return [token.id for token in tokens]


def test_decoding_matches_an_independent_numpy_network(any_model):
    for trace in (any_model.trace("a b c d"), any_model.score("e a", "x z y")):
        expected = oracle.probabilities(any_model.tables, ids_of(trace.source), ids_of(trace.decoder_input))
        assert_allclose(trace.probabilities, expected, atol=1e-5)


def test_a_padded_training_batch_gives_what_each_sentence_gives_alone(any_model):
    traces = [any_model.score(*pair) for pair in PAIRS]
    examples = [Example(any_model.source(t.source_text).ids, [any_model.stepper.start, *t.target_ids]) for t in traces]
    batch, labels = make_batch(examples)
    logits = any_model.stepper.network(tf.nest.map_structure(tf.constant, batch))
    assert labels.tolist() == [id for trace in traces for id in trace.target_ids]
    assert_allclose(logits, np.vstack([trace.logits for trace in traces]), atol=1e-4)
    assert float(cross_entropy(logits, labels)) == pytest.approx(-sum(t.log_probability for t in traces), rel=1e-4)


def test_accuracy_and_perplexity_count_no_padding(any_model):
    traces = [any_model.score(*pair) for pair in PAIRS]
    scores = evaluate(any_model, PAIRS)
    assert scores.token_accuracy == sum((t.logits.argmax(axis=1) == t.target_ids).sum() for t in traces) / 11
    assert scores.perplexity == pytest.approx(np.exp(-sum(t.log_probability for t in traces) / 11), rel=1e-4)


def test_the_output_depends_on_the_source_but_not_on_later_targets(any_model):
    first, second = any_model.score("a b", ["x y z", "x y x x"])
    assert_allclose(first.logits[:3], second.logits[:3], atol=1e-6)
    assert not np.allclose(first.logits[3], second.logits[3], atol=1e-4)
    assert not np.allclose(first.logits[0], any_model.score("c e", "x").logits[0], atol=1e-4)


def test_the_encoders_last_state_is_the_decoders_first(any_model):
    trace = any_model.trace("a b c")
    assert_allclose(trace.context, trace.encoder_memory[trace.reading_order[-1]])


def test_the_written_out_gradient_is_tensorflows_own():
    logits, labels = tf.random.stateless_normal((4, 7), (1, 2)), tf.constant([0, 6, 3, 3])
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(logits)
        ours = 0.3 * cross_entropy(logits, labels)
        theirs = 0.3 * tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))
    assert_allclose(tape.gradient(ours, logits), tape.gradient(theirs, logits), atol=1e-6)


def test_consistency_is_the_divergence_from_the_twins_softmax():
    logits, labels = tf.random.stateless_normal((6, 7), (1, 2)), tf.constant([0, 6, 3] * 2)
    twins = tf.gather(tf.nn.softmax(logits), [3, 4, 5, 0, 1, 2])
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(logits)
        ours = cross_entropy(logits, labels, consistency=1.5)
        plain = tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))
        theirs = plain + 1.5 * tf.reduce_sum(twins * (tf.math.log(twins) - tf.nn.log_softmax(logits)))
    assert float(ours) == pytest.approx(float(plain))
    assert_allclose(tape.gradient(ours, logits), tape.gradient(theirs, logits), atol=1e-6)


def test_a_doubled_batch_lines_each_token_up_with_its_twin(any_model):
    examples = [Example([4, 5, 6], [2, 4, 3]), Example([5], [2, 6, 5, 4, 3])]
    batch, labels = tf.nest.map_structure(tf.constant, make_batch(examples))
    doubled, doubled_labels = twice(batch, labels)
    network = any_model.stepper.network
    assert_allclose(network(doubled), np.tile(network(batch), (2, 1)), atol=1e-5)
    assert list(doubled_labels) == 2 * list(labels)
    assert len(set(doubled.real_steps.numpy())) == 12
