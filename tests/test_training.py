import itertools
import json
import random
import subprocess
import time
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import s2s
from s2s.errors import InputError
from s2s.experiments.designs import EXPERIMENTS, WORD_FOR_WORD
from s2s.experiments.run import measure
from s2s.training.anchors import company_vectors
from s2s.training.batches import as_dataset, bucket, make_batch
from s2s.training.casual import retype
from s2s.training.checkpoint import read_checkpoint
from s2s.training.corpus import Corpus, Example
from s2s.training.elders import whole_curve
from s2s.training.learner import Learner
from s2s.training.optimizer import learning_rate
from s2s.training.plan import hold_out
from s2s.training.recipe import Training, read_recipe
from s2s.training.tasks import course_pairs
from s2s.training.train import train_to_folder
from tests.support import ROOT, S2S, run

SMALL = """
[model]
cell = "gru"
units = [48]
attention = true
source = { tokens = "char", embedding = 16 }
target = { tokens = "char", embedding = 16 }
[training]
epochs = 1
least_steps = 300
batch_tokens = 400
learning_rate = 0.015
dropout = 0
anchors_from = 0.5
"""


@pytest.fixture
def recipe(tmp_path):
    (tmp_path / "small.toml").write_text(SMALL)
    return tmp_path / "small.toml"


def test_a_killed_run_resumes_and_learns_to_reverse(tmp_path, recipe):
    chance = random.Random(0)
    words = list(dict.fromkeys("".join(chance.choices("abcdef", k=chance.randint(3, 7))) for _ in range(3000)))
    for name, part in (("train", words[100:]), ("unseen", words[:100])):
        (tmp_path / name).write_text("".join(f"{word}\t{word[::-1]}\n" for word in part))
    out, checkpoint = tmp_path / "model", tmp_path / "model.checkpoint"
    command = ["train", tmp_path / "train", "--out", out, "--recipe", recipe]
    with subprocess.Popen([*S2S, *command], stderr=subprocess.DEVNULL) as first:
        while not checkpoint.exists() and first.poll() is None:
            time.sleep(0.05)
        first.kill()
    assert not out.exists()
    with pytest.raises(InputError, match="--resume"):
        s2s.train([("a", "b")], out)
    with pytest.raises(InputError, match="other sentence pairs"):
        s2s.train([("a", "b")], out, resume=True)
    before = read_checkpoint(checkpoint)[0].position.curve

    status, _, remarks = run(*command, "--resume")
    assert status == 0, remarks
    assert "accuracy" in remarks and "left" in remarks and "tensorflow" not in remarks.lower()
    assert not checkpoint.exists()
    assert s2s.load(out).card.curve[: len(before)] == before
    scores = json.loads(run("evaluate", tmp_path / "unseen", "--model", out, "--json")[1])
    assert scores["exact_match"] >= 0.95
    assert {"bleu", "chrf", "token_accuracy", "perplexity"} <= scores.keys()


def test_other_scripts_are_learned_letter_for_letter_from_a_dataframe():
    pairs = {
        "I read.": "আমি বই পড়ি।",
        "I like books.": "मुझे किताबें पसंद हैं।",
        "I drink water.": "ฉันดื่มน้ำ",
        "Hello": "안녕하세요",
    }
    model = s2s.train(pd.DataFrame({"source": list(pairs), "target": list(pairs.values())}))
    assert model.translate(list(pairs)) == list(pairs.values())
    assert "किताबें" in s2s.show(model.trace("I like books."))._repr_html_()


def test_minutes_bound_a_run_and_its_schedule(tmp_path, recipe):
    endless, seen = read_recipe(recipe).with_training(epochs=None), []
    train_to_folder([("ab", "ba")], tmp_path / "model", endless, minutes=0.01, watch=seen.append)
    assert seen[-1].share == 1
    assert seen[-2].position.seconds < 0.6 <= seen[-1].position.seconds
    assert learning_rate(endless.training, 1000, 0.1) == 0.015
    assert learning_rate(endless.training, 1000, 1) == 0


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [([], "no sentence pairs"), (["ab"], "Pair 1"), ([("a", "b"), ("word " * 300, "c")], "300 tokens")],
)
def test_unusable_pairs_are_refused(pairs, cause):
    with pytest.raises(InputError, match=cause):
        s2s.train(pairs)


def test_a_run_can_start_from_one_model_and_learn_from_another():
    tiny, shipped = read_recipe("tiny-gru"), s2s.load("tiny-gru").tables
    corpus = Corpus([("We like cats", "Ils")] * 200, tiny.with_training(start_from="tiny-gru", teacher="tiny-gru"))
    targets = Counter(corpus.target.decode(example.target[1:]) for example in corpus.epoch(0))
    assert targets.keys() == {"Ils", "Nous aimons les chats"} and 30 < targets["Ils"] < 70
    for name, weight in Learner(corpus).network.named_weights().items():
        assert np.array_equal(weight.numpy(), shipped.weights[name])
    first = shipped.card.curve
    assert whole_curve(corpus.start, first)[-1].step == 2 * first[-1].step
    with pytest.raises(InputError, match=r"\[model\] table"):
        Corpus([("a", "b")], tiny.with_training(start_from="course-gru"))


def test_a_later_stage_keeps_what_the_earlier_one_was_trained_on(tmp_path):
    (tmp_path / "later.toml").write_text(
        (ROOT / "assets/recipes/tiny-gru.toml").read_text("utf-8") + 'start_from = "tiny-gru"\n', "utf-8"
    )
    earlier = s2s.load("tiny-gru").tables.sample.training
    later = s2s.train([("We like cats", "Nous")], recipe=tmp_path / "later.toml", minutes=0.002)
    assert later.card.pairs == 4
    assert set(later.tables.sample.training) == {*earlier, ("We like cats", "Nous")}
    assert later.config == s2s.load("tiny-gru").config  # its length limit too


@pytest.mark.parametrize("role", ["start_from", "teacher"])
def test_a_later_stage_names_the_stage_that_is_missing(role):
    with pytest.raises(InputError, match="--recipe en-fr-draft --out en-fr-draft"):
        Corpus([("a", "b")], read_recipe("default").with_training(**{role: "en-fr-draft"}))


def test_only_short_sources_are_repeated_and_the_card_counts_them_once():
    pairs = [("Hi", "Salut"), ("We go", "On va"), ("We sit", "On siège")]
    corpus = Corpus(pairs, read_recipe("tiny-gru").with_training(repeat_sources_up_to=5))
    targets = Counter(corpus.target.decode(example.target[1:]) for example in corpus.epoch(0))
    assert (targets, corpus.pairs) == ({"Salut": 8, "On va": 8, "On siège": 1}, pairs)


def test_a_misspelt_recipe_is_refused(recipe):
    recipe.write_text("[training]\nlearning_rat = 1")
    with pytest.raises(InputError, match="learning_rat"):
        read_recipe(recipe)


@pytest.mark.parametrize("path", sorted((ROOT / "assets" / "recipes").iterdir()), ids=lambda path: path.stem)
def test_a_shipped_recipe_is_the_one_its_model_was_trained_by(path):
    from s2s.catalog import shipped_models
    from s2s.store import read_card

    recipe = read_recipe(path.stem)
    stages = {read_recipe(other.stem).training.start_from for other in path.parent.iterdir()}
    assert (path.stem in shipped_models()) == (path.stem not in ("default", "multi30k-en-fr", *stages))
    if recipe.training.start_from:
        assert read_recipe(recipe.training.start_from).model == recipe.model
    if path.stem in shipped_models():
        config, card = read_card(shipped_models()[path.stem])
        assert config.model_dump(exclude={"longest_target"}) == recipe.model.model_dump(exclude={"longest_target"})
        assert (Training(**card.training), card.about) == (recipe.training, recipe.about)


def test_no_source_is_both_trained_and_validated_on():
    pairs = [(f"source {n % 500}", f"target {n}") for n in range(1500)]
    training, valid = hold_out(pairs)
    assert valid and sorted(training + valid) == sorted(pairs)
    assert not dict(training).keys() & dict(valid).keys()


def test_buckets_hold_every_example_once_with_little_padding():
    rng = np.random.default_rng(0)
    examples = [Example([n] * length, [0] * (length + 2)) for n, length in enumerate(rng.integers(1, 30, 3000))]
    groups = bucket(examples, 500, rng)
    assert sorted(example for group in groups for example in group) == sorted(examples)
    padded = sum(len(group) * max(len(each.target) for each in group) for group in groups)
    assert padded < 1.05 * sum(len(each.target) for each in examples)


def test_the_dataset_gives_each_batch_once_and_in_order():
    batches = (make_batch([Example([n] * (1 + n % 3), [2, n, 3])]) for n in itertools.count(4))
    found = [(batch.source.numpy().tolist(), labels.numpy().tolist()) for batch, labels in as_dataset(batches).take(50)]
    assert found == [([[n] * (1 + n % 3)], [n, 3]) for n in range(4, 54)]


def test_words_that_keep_the_same_company_get_like_anchors():
    corpus = Corpus(course_pairs()[:3000], read_recipe("course-gru"))
    vectors = company_vectors(corpus, 32)
    june, march, apple = (vectors[corpus.source.encode(word)[0]] for word in ("june", "march", "apple"))
    assert june @ march > june @ apple + 0.5


def test_the_word_for_word_baseline_learns_only_what_keeps_its_order():
    whole = EXPERIMENTS["word-for-word"]
    results = measure(replace(whole, variants={WORD_FOR_WORD: whole.variants[WORD_FOR_WORD]}, steps=200), [0], print)
    assert results.mean(WORD_FOR_WORD, "same order", "exact_match") > 0.9
    assert results.mean(WORD_FOR_WORD, "adjective moves", "exact_match") < 0.1


@pytest.mark.parametrize(("target", "exclaimed"), [("Geh.", "Geh!"), ("geh .", "geh !"), ("Geh...", "Geh!")])
def test_a_retyped_target_keeps_its_own_spacing(target, exclaimed):
    chance = random.Random(0)
    assert {retype("Go.", target, chance)[1] for _ in range(300)} == {target, exclaimed}


def test_a_gloss_has_the_capital_that_its_word_has_in_mid_sentence():
    subjects, places = {"I": "Ich", "We": "Wir", "They": "Sie"}, {"Rome": "Rom", "cats": "Katzen", "tea": "Tee"}
    pairs = [
        (f"{start}{(who if who == 'I' or not start else who.lower())} see {what}", f"{anfang}{wer} sehen {was}")
        for start, anfang in {"": "", "Good. Now ": "Gut. Jetzt ", "Good, ": "Gut, "}.items()
        for who, wer in subjects.items()
        for what, was in places.items()
    ]
    target = Corpus(pairs, read_recipe("en-fr-draft")).glossed_target().vocabulary
    glosses = {target.tokens[id].lower(): word for id, word in target.glosses.items()}
    assert [glosses[word] for word in ("ich", "rom", "wir", "jetzt", "tee")] == ["I", "Rome", "we", "now", "tea"]


def test_a_word_of_two_meanings_keeps_both_and_a_mere_companion_gets_none():
    nouns = {"castle": "Schloss", "lock": "Schloss", "dog": "Hund", "cats": "Katzen", "cat": "Katzen"}
    verbs = {"I saw": "ich sah", "I had": "ich hatte", "I found": "ich habe gefunden", "found": "gefunden"}
    pairs = [(f"{verb} {noun}", f"{wort} {ding}") for verb, wort in verbs.items() for noun, ding in nouns.items()]
    target = Corpus(3 * [*pairs, *nouns.items()], read_recipe("en-fr-draft")).glossed_target()
    castle, cats, have = target.encode("ich Schloss Katzen habe")[1:]
    glosses, senses = target.vocabulary.glosses, target.vocabulary.senses
    assert set(glosses[castle].split(", ")) == set(senses[castle]) == {"castle", "lock"}
    assert glosses[cats] in ("cat", "cats")
    assert set(senses[cats]) == {"cat", "cats"}
    assert have not in glosses


def test_a_word_that_is_in_every_pair_gets_no_gloss():
    subjects, animals = {"We": "Nous aimons", "They": "Ils aiment"}, {"cats": "chats", "dogs": "chiens"}
    pairs = [
        (f"{who} like {what}.", f"{qui} les {quoi}.") for who, qui in subjects.items() for what, quoi in animals.items()
    ]
    target = Corpus(pairs, read_recipe("tiny-gru")).glossed_target()
    assert [target.vocabulary.glosses.get(id) for id in target.encode("les chats")] == [None, "cats"]


def test_a_model_that_keeps_letter_case_glosses_a_word_apart_from_its_namesake():
    pairs = 4 * [("see Rose", "sieh Rosa"), ("ask Rose", "frag Rosa"), ("see it", "sieh es"), ("ask it", "frag es")]
    pairs += 3 * [("it rose", "es stieg")]
    recipe = read_recipe("en-fr-draft")
    model = recipe.model.model_copy(update={"source": recipe.model.source.model_copy(update={"casing": "keep"})})
    target = Corpus(pairs, recipe.model_copy(update={"model": model})).glossed_target()
    assert [target.vocabulary.glosses[id] for id in target.encode("stieg Rosa")] == ["rose", "Rose"]
