"""Every view of every model, and links as strangers might mangle them."""

import json
import re
from html import unescape
from urllib.parse import parse_qsl

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_json

from s2s.catalog import shipped_models
from s2s.web.details import DETAILS
from s2s.web.view import View

VIEWS = [
    {"memory": "units", "zoom": 0},
    *({"detail": name} for name in DETAILS),
    {"detail": "search", "method": "beam"},
    {"detail": "search", "method": "beam", "width": 1},
    {"detail": "search", "method": "sample", "top_k": 2},
    *({"detail": "context", "edit": edit} for edit in ("zero", "noise", "swap", "blend")),
    *({"tab": "compare", "compare": mode} for mode in ("models", "sentences", "map")),
    {"tab": "words"},
    {"tab": "words", "side": "target"},
]
MARKUP = '<b>hi</b> ${1+1} <unk> </s> "><img src=x> {{7*7}}'


def html(view):
    return "".join(view["regions"].values())


@pytest.mark.parametrize("model", shipped_models())
def test_every_view_works_for_every_model(ask, model):
    for state in VIEWS:
        for text in (None, "?"):
            view = ask({"model": model, "text": text} | state)
            assert 'role="alert"' not in html(view), state
            assert set(re.findall(r'data-chart="([^"]+)"', html(view))) <= view["charts"].keys()
            assert b"NaN" not in to_json(view)
            strings = re.findall(r'"((?:[^"\\]|\\.)*)"', to_json(view).decode())
            assert not re.search(r"\de[-+]\d", re.sub(r"<[^>]*>", " ", " ".join(strings))), state  # as in 8e+05


def test_every_figure_is_valid_plotly(ask):
    charts = {}
    for state in [*VIEWS, {"tab": "compare", "compare": "claims"}]:
        charts |= ask(state)["charts"]
    assert len(charts) > 25
    for chart in charts.values():
        assert go.Figure(json.loads(to_json(chart.figure))).data


def frame_and_points(view):
    figure = view["charts"]["path"].figure
    frame = np.array([figure["layout"][axis]["range"] for axis in ("xaxis", "yaxis")]).T
    return frame, np.array([figure["data"][-1]["x"], figure["data"][-1]["y"]]).T


def test_a_path_fills_its_frame_and_zoomed_out_the_same_points_lie_in_a_shared_one(ask):
    frames = []
    for text in ("We like cats.", "I like tea."):  # neither has a stray point, which would widen the frame
        whole, points = frame_and_points(ask(text=text, zoom="0"))
        close, same = frame_and_points(ask(text=text))
        assert (same == points).all() and (close[0] < points).all() and (points < close[1]).all()
        across, down = np.ptp(whole, axis=0) / np.ptp(close, axis=0)
        assert across == pytest.approx(down, rel=0.01) and across > 1.5
        assert (np.ptp(points, axis=0) / np.ptp(close, axis=0)).max() > 0.75
        frames.append(whole.tolist())
    assert frames[0] == frames[1]


@pytest.mark.parametrize("state", VIEWS, ids=str)
def test_typed_markup_stays_text_everywhere(ask, state):
    typed = dict.fromkeys(
        ["text", "text2", "word", "words", "other", "added", "reference", "candidates", "references"], MARKUP
    )
    view = ask(typed | state)
    assert "&lt;b&gt;hi" in html(view)
    assert not re.search("<b>hi|<img|<unk>", html(view) + to_json(view["charts"]).decode())


def test_a_link_restores_its_view(ask):
    view = ask(text="I like tea & cake.", method="beam", width=4, detail="score", smoothed=True, step=7)
    again = ask(dict(parse_qsl(view["query"])))
    assert (again["state"], again["regions"]) == (view["state"], view["regions"])
    assert ask(model="tiny-gru", text="We like cats", step=3)["query"] == "model=tiny-gru&text=We+like+cats&step=3"


odd = st.sampled_from(
    ["", "0", "1", "3", "-1", "1e999", "nan", "99999", "1.2", "3.3.3", "../x", "all", "beam", "\0", "٣"]
)


@given(
    st.dictionaries(st.sampled_from(sorted(View.model_fields.keys() - {"model"})), odd, max_size=3),
    st.sampled_from(VIEWS),
)
def test_any_link_gives_a_view_or_a_reason(ask, junk, state):
    view = ask({"model": "tiny-gru"} | state | junk)
    assert view["regions"]["main"]
    assert view["charts"] or re.search('role="(alert|status)"', html(view))


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"text": "   "}, "Type a sentence"),
        ({"text": "cat " * 300}, "The limit is 200"),
        ({"text": "a" * 10**6}, "The limit is 5,000"),
        ({"model": "../assets/models/en-fr"}, "There is no model"),
        ({"forced": "999999"}, "Token ids"),
    ],
    ids=range(5),
)
def test_a_refusal_takes_the_panels_place(ask, state, message):
    view = ask(state)
    assert message in view["regions"]["main"]
    assert not view["charts"]
    assert len(view["query"]) < 2000


@pytest.mark.parametrize("tab", ["translate", "compare", "words"])
def test_a_link_to_a_model_that_is_gone_says_so_and_keeps_the_picker(ask, tab):
    regions = ask({"tab": tab, "model": "gone"})["regions"]
    assert "There is no model" in regions["main"]
    assert 'value="en-fr"' in regions["controls"]


def test_a_typed_word_is_forced_at_the_selected_step(ask):
    state = ask(text="We like cats.", step=6)["state"]
    view = ask(state, force="adorons")
    assert "Nous adorons les chats." in view["regions"]["main"]
    assert "was “Nous aimons les chats.”" in view["regions"]["main"]
    assert "no token" in ask(state, force="🙂")["regions"]["alert"]
    assert ask(view["state"], text="We like dogs.")["state"]["forced"] == ""


def test_another_model_brings_its_own_example_but_keeps_typed_text(ask):
    assert "We like cats</textarea>" in ask(model="tiny-gru")["regions"]["controls"]
    assert ask({"text": "My own words"}, model="tiny-gru")["state"]["text"] == "My own words"


def test_the_context_vector_opens_on_a_model_without_attention(ask):
    state = ask({"text": "I like tea."}, detail="context")["state"]
    assert (state["model"], state["text"]) == ("en-fr-lstm", "I like tea.")


def test_an_unseen_sentence_comes_with_its_reference_translations(ask, site):
    view = ask(do="unseen")
    assert view["state"]["text"] in dict(site.public["en-fr"].model.tables.sample.unseen)
    assert "Its corpus translates it as" in view["regions"]["main"]


def test_an_unseen_text_is_one_sentence_where_the_sample_has_one(ask, site, monkeypatch):
    several = [(f"Hello. I have {n} cats.", "Bonjour. J'ai des chats.") for n in range(200)]
    sample = site.public["en-fr"].model.tables.sample
    monkeypatch.setitem(vars(sample), "unseen", (*several[:100], ("I like tea.", "J'aime le thé."), *several[100:]))
    assert ask(do="unseen")["state"]["text"] == "I like tea."


def test_the_arithmetic_on_paper_adds_up(ask):
    text = re.sub("<[^>]*>", "", ask(model="tiny-gru", detail="cell")["regions"]["under"])
    sums = re.findall(r"= (?:σ|tanh)\((.*)\) = (?:σ|tanh)\((.*)\) =", text.replace("−", "-").replace("×", "*"))
    assert len(sums) == 8 * 3 * 2
    for terms, total in sums:
        assert eval(terms) == pytest.approx(float(total), abs=0.03)
    shares = re.findall(r"tokens = (\S+) / (\S+) = (\S+)", text.replace(",", ""))
    assert shares
    for power, total, probability in shares:
        assert float(power) / float(total) == pytest.approx(float(probability), abs=0.002)


def test_each_failure_opens_at_the_step_that_writes_its_fault(ask):
    offers = re.findall(r'data-set="([^"]*)">Open it', ask(detail="failures")["regions"]["under"])
    written = []
    for offer in offers:
        view = ask(**dict(parse_qsl(unescape(offer))))
        chosen = rf'class="token[^>]*data-step="{view["state"]["step"]}"[^>]*><span>([^<]*)'
        written += re.findall(chosen, view["regions"]["main"])
    assert written == ["samedi", "et", "frappé", "La", "fier"]


def test_the_map_marks_questions_apart_from_first_words(ask):
    traces = ask(tab="compare", compare="map")["charts"]["sentence-map"].figure["data"]
    texts = {trace["name"]: trace["hovertext"] for trace in traces if "name" in trace}
    assert len(texts["questions"]) > 30 and all(text.endswith("?") for text in texts["questions"])
    assert all(re.match(r"I\b", text) and not text.endswith("?") for text in texts["I…"])


def test_a_lone_mark_is_quoted_in_a_sentence_about_it(ask):
    main = ask(text="Yes, please.")["regions"]["main"]
    assert 'reads <b class="said encoder">“,”</b>' in main


@pytest.mark.parametrize("model", shipped_models())
def test_no_token_is_its_own_neighbour(ask, model):
    steps = ask(model=model, text="We don’t like ＣＡＴＳ, Zoe\u0301.")["charts"]["neighbors"].steps
    assert max(cosine for patch in steps.values() for cosine in patch["data"][0]["x"]) < 1


@pytest.mark.parametrize(
    ("state", "key"),
    [({"detail": "score"}, "text"), ({"tab": "compare", "compare": "map"}, "added")],
)
def test_a_phones_apostrophe_and_stray_spaces_change_no_number(ask, site, state, key):
    def numbers(text):
        return re.findall(r"\d+\.\d+", html(ask(state | {key: text})))

    unseen = next(source for source, _ in site.public["en-fr"].model.tables.sample.unseen if "'" in source)
    assert numbers(unseen.replace("'", "’").replace(" ", " \xa0")) == numbers(unseen) != []
