"""The shipped models, as their users meet them."""

import re
import unicodedata

import pytest

from s2s.analysis.forcing import first_difference
from s2s.catalog import shipped_models
from s2s.text.pairs import read_pairs
from s2s.web.details.failures import failures
from tests.support import ROOT, load


def words(text):
    return text.rstrip(" .!?")


@pytest.mark.parametrize(
    ("name", "measure", "least"),
    [
        ("en-fr", "bleu", 55),
        ("en-fr-lstm", "bleu", 48),
        ("en-es-char", "chrf", 40),
        ("course-gru", "token_accuracy", 0.993),
        ("course-gru", "exact_match", 0.92),
        ("course-gru-onehot", "token_accuracy", 0.99),
    ],
)
def test_the_cards_test_scores_reach_their_marks(name, measure, least):
    assert getattr(load(name).card.scores["test"], measure) >= least


@pytest.mark.parametrize("name", sorted(shipped_models().keys() - {"tiny-gru"}))
def test_the_manual_gives_the_cards_scores(name):
    card = load(name).card
    scores = card.scores["test"]
    row = f"| `{name}` | {card.parameters:,} | {scores.bleu:.1f} | {scores.chrf:.1f} | {scores.token_accuracy:.2%} |"
    assert row in (ROOT / "docs" / "models.md").read_text("utf-8")


@pytest.mark.parametrize("typed", ["i love you", "I LOVE YOU!", "  I   love you . "])
def test_casual_typing_gives_the_same_words(en_fr, typed):
    assert words(en_fr.translate(typed)) == words(en_fr.translate("I love you.")) in ("Je t'aime", "Je vous aime")


def test_text_that_looks_the_same_is_the_same(en_fr):
    plain = "I don't know the café."
    for typed in (plain.replace("'", "’"), plain.replace(" ", "\u00a0"), unicodedata.normalize("NFD", plain)):
        assert en_fr.trace(typed).log_probability == en_fr.trace(plain).log_probability


def test_single_words_get_short_answers(en_fr):
    hello, cat = (words(text).lower() for text in en_fr.translate(["hello", "cat"]))
    assert hello in ("bonjour", "salut")
    assert cat in ("chat", "le chat", "un chat")


def test_unknown_text_is_marked_in_its_own_spelling(en_fr):
    assert [token.text for token in en_fr.trace("Zoë paid 5€ 🙂").source if token.unknown] == ["Zoë", "🙂"]
    assert [t.text for t in load("course-gru").trace("Paris is Gorgeous in June.").source if t.unknown] == ["Gorgeous"]


def test_the_opening_sentence_has_a_close_choice(en_fr):
    assert en_fr.trace(en_fr.card.about.examples[0]).token_probabilities.min() < 0.7


def test_no_sentence_is_dropped(en_fr):
    assert en_fr.translate("We like cats. I like tea.") == "Nous aimons les chats. J'aime le thé."


def test_embeddings_mean_something(en_fr):
    assert en_fr.similarity("cat", "dog") > en_fr.similarity("cat", "window") + 0.2
    kinds = {
        "red": "blue green yellow black white brown pink purple gray orange",
        "Monday": "tuesday wednesday thursday friday saturday sunday mondays sundays",
        "mother": "father sister brother aunt uncle wife husband daughter son mom grandmother grandfather parents",
    }
    for word, kind in kinds.items():
        assert en_fr.neighbors(word).word.isin(kind.split()).sum() >= 4


def test_the_beginning_of_a_word_is_no_neighbour(en_fr):
    assert {"r", "rom", "re"} <= set(en_fr.tables.source.vocabulary.tokens)
    offered = set(en_fr.neighbors("red", k=10_000).word)
    assert offered & {"r", "rom", "re", "a", "car", "brown"} == {"a", "car", "brown"}


def test_a_rare_word_that_also_begins_others_is_a_neighbour(en_fr):
    assert {"gate", "soft", "puzzle"} <= set(en_fr.neighbors("red", k=10_000).word)
    assert {"noire", "américain", "dent"} <= set(en_fr.neighbors("rouge", k=10_000, side="target").word)


@pytest.mark.parametrize(
    ("typed", "clean", "side"),
    [("don’t", "don't", "source"), ("ﬁsh", "fish", "source"), ("e\u0301cole", "école", "target")],
)
def test_a_word_is_not_its_own_neighbour_however_it_is_typed(en_fr, typed, clean, side):
    assert en_fr.neighbors(typed, side=side).equals(en_fr.neighbors(clean, side=side))


def test_the_character_model_gets_its_examples_right():
    model = load("en-es-char")
    written = [text.strip("¡!¿?. ") for text in model.translate(model.card.about.examples)]
    assert written == ["Hola", "Cómo estás", "Buenos días"]


def test_one_hot_words_are_all_unrelated():
    assert load("course-gru-onehot").similarity("apple", "pear") == 0


def test_the_tiny_gru_knows_its_sentences_from_two_numbers():
    model, pairs = load("tiny-gru"), dict(read_pairs(ROOT / "assets/corpora/tiny-en-fr.tsv").pairs)
    assert model.translate(list(pairs)) == list(pairs.values())
    trace = model.trace("We like cats")
    assert trace.history("encoder")[0].tolist() == [0, 0]
    assert model.tables.projection(trace.decoder_states).tolist() == trace.decoder_states.tolist()


@pytest.mark.parametrize("name", ["en-fr", "en-fr-lstm", "course-gru"])
def test_the_offered_examples_show_what_they_claim(name):
    model = load(name)
    source, reference = model.tables.sample.showcase["beam wins"]
    greedy, beam, truth = model.trace(source), model.trace(source, beam=3), model.score(source, reference)
    assert beam.target_ids == truth.target_ids
    assert beam.log_probability > greedy.log_probability
    for effect in ("snowballs", "recovers"):
        source, reference = model.tables.sample.showcase[effect]
        free, forced = model.trace(source), model.score(source, reference)
        after = first_difference(free.target_ids, forced.target_ids) + 1
        assert (free.target_ids[after:] == forced.target_ids[after:]) == (effect == "recovers")


def test_each_failure_in_the_gallery_is_real(en_fr):
    assert {"Repetition", "Omission", "Idiom", "Names", "Gender"} <= {failure.kind for failure in failures()}
    for failure in failures():
        assert re.search(failure.shows, en_fr.translate(failure.text)), failure.kind
        assert not re.search(failure.shows, failure.better), failure.kind


def test_the_assets_keep_to_their_budgets():
    sizes = {path: path.stat().st_size for path in (ROOT / "assets").rglob("*") if path.is_file()}
    large = [
        sum(size for path, size in sizes.items() if path.parent == shipped_models()[name])
        for name in ("en-fr", "en-fr-lstm")
    ]
    assert max(sizes.values()) <= 10e6
    assert max(large) <= 14e6
    assert sum(sizes.values()) - sum(large) <= 12e6


@pytest.mark.parametrize("name", ["en-fr", "en-fr-lstm"])
def test_glosses_are_spelt_as_english_is(name):
    target = load(name).tables.target
    glosses = [target.vocabulary.glosses[id] for id in target.encode("je chat lundi Tom")]
    assert glosses == ["I", "cat", "Monday", "Tom"]


@pytest.mark.parametrize(
    ("name", "source", "target", "word", "gloss"),
    [
        ("en-fr", "She wears a dress.", "Elle porte une robe.", "porte", "wears"),
        ("en-fr", "Open the door.", "Ouvre la porte.", "porte", "door"),
        ("en-fr", "I like summer.", "J'aime l'été.", "été", "summer"),
        ("en-fr-lstm", "A SMALL cat.", "Un petit chat.", "petit", "small"),
        ("en-fr", "A child.", "Une fille.", "fille", "girl, daughter"),
        ("en-fr", "I ate.", "J'ai mangé.", "ai", ""),  # not "I"
        ("en-fr", "It tickles.", "Ça chatouille.", "chat", ""),  # only a piece, and no cat
        ("course-gru", "he likes limes and pears .", "il aime les limes et les poires .", "les", ""),  # not "and"
        ("tiny-gru", "We like cats", "Nous aimons les chats", "les", ""),  # not "like"
    ],
)
def test_a_gloss_fits_its_sentence(name, source, target, word, gloss):
    trace = load(name).score(source, target)
    step = trace.target_tokens.index(word)
    assert trace.gloss(step, trace.target_ids[step]) == gloss
