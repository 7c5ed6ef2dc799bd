import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from s2s.config import SideConfig
from s2s.text.learn import learn_tokenizer
from s2s.text.sentences import split_sentences
from s2s.text.tokenizer import Tokenizer
from s2s.text.words import tidy

SCRIPTS = ["আমি বই পড়ি।", "मुझे किताबें पसंद हैं।", "ฉันดื่มน้ำ", "나는 고양이를 좋아해요.", "J'aime l'été, et toi ?"]


@pytest.mark.parametrize("tokens", ["char", "word", "subword"])
def test_every_script_comes_back_letter_for_letter(tokens):
    tokenizer = learn_tokenizer(SCRIPTS, SideConfig(tokens=tokens), 200)
    for text in SCRIPTS:
        assert tokenizer.decode(tokenizer.encode(text)) == unicodedata.normalize("NFC", text)


def test_a_token_is_a_mere_beginning_only_if_it_hardly_ever_stands_alone():
    texts = ["ax ay az bx by bz"] * 4 + ["a"] + ["b"] * 2  # with no room for pieces, all is spelt letter by letter
    assert learn_tokenizer(texts, SideConfig(), 5).vocabulary.beginnings == ("a",)


def test_marks_stay_with_their_letters():
    assert learn_tokenizer(SCRIPTS, SideConfig(tokens="word"), 200).words("मुझे किताबें") == ["मुझे", "किताबें"]


@given(st.lists(st.text("abcé 12.,?-", min_size=1, max_size=20), min_size=1, max_size=8), st.integers(5, 60))
def test_subwords_of_the_training_text_join_to_that_text(texts, size):
    tokenizer = learn_tokenizer(texts, SideConfig(), size)
    assert [tokenizer.decode(tokenizer.encode(text)) for text in texts] == [tidy(text) for text in texts]


@given(st.text(max_size=40))
def test_shown_tokens_are_the_encoded_ones_and_never_special(en_fr, text):
    for tokenizer in (en_fr.tables.source, en_fr.tables.target):
        ids = tokenizer.encode(text)
        assert [token.id for token in tokenizer.tokenize(text)] == ids
        assert not set(ids) & (tokenizer.special_ids - {tokenizer.special.unknown})


def test_text_from_a_pdf_reads_as_if_typed(en_fr):
    assert en_fr.tables.source.tokenize("ﬁve ﬂowers, oﬀ") == en_fr.tables.source.tokenize("five flowers, off")


def test_a_stored_token_with_a_ligature_is_still_found():
    stored = learn_tokenizer(["ﬁsh ﬂy fly"], SideConfig(tokens="word", spacing="ignore", normalization="none"), 20)
    tokenizer = Tokenizer(SideConfig(tokens="word", spacing="ignore"), stored.vocabulary)
    assert tokenizer.encode("ﬁsh fish fly") == stored.encode("ﬁsh ﬁsh fly")


def test_typed_special_tokens_are_only_text(en_fr):
    trace = en_fr.trace("<b>hi</b> ${1+1} <unk> </s> <end>")
    assert "".join(trace.source_tokens) == "<b>hi</b>${1+1}<unk></s><end>"
    assert not any(token.special for token in trace.source)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("We like cats. They like us.", ["We like cats.", "They like us."]),
        ("we like cats. they like us", ["we like cats.", "they like us"]),
        ("Mr. Smith paid 3.50 at 5 p.m. today.", ["Mr. Smith paid 3.50 at 5 p.m. today."]),
        ('"Stop!" she said. Why?\nNo idea', ['"Stop!" she said.', "Why?", "No idea"]),
    ],
)
def test_sentences_are_split_where_people_would(text, sentences):
    assert split_sentences(text) == sentences


@given(st.text("aAb .!?\n", max_size=40))
def test_splitting_drops_nothing(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())
