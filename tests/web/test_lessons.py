from urllib.parse import parse_qsl

import pytest

from s2s.errors import InputError
from s2s.viewer.part import templates
from s2s.web.lessons import read_lessons, step_facts
from s2s.web.page import Site

STEPS = [(name, page) for name, lesson in read_lessons().items() for page in range(1, len(lesson.steps) + 1)]


@pytest.mark.parametrize(("name", "page"), STEPS)
def test_each_step_shows_what_it_claims(site, ask, name, page):
    lesson = site.lessons[name]
    step, view = lesson.steps[page - 1], ask(lesson=name, page=page)
    assert "answer" not in view["regions"]["lesson"].split("Predict")[-1].split("Reveal")[0] or not step.ask
    for shown in (view, ask(view["state"], reveal=1)):
        page_html = "".join(shown["regions"].values())
        assert 'role="alert"' not in page_html and "cannot be shown" not in page_html
        assert step.highlight in ("", "controls", "main") or f'data-panel="{step.highlight}"' in page_html
    facts = step_facts(lesson, page, site.visit({}, {}, site.workspaces.of("")))
    assert step.checks or "{{" not in step.say + step.answer
    for check in step.checks:
        assert templates.compile_expression(check)(facts), check


def test_a_link_that_names_only_a_lesson_sets_it_up(ask):
    opened = ask({"lesson": "two-numbers", "__theme": "dark"})
    assert opened["state"]["model"] == "tiny-gru"
    wandered = ask(ask(lesson="two-numbers")["state"], model="en-fr", detail="", step="")
    assert ask(dict(parse_qsl(wandered["query"])))["state"] == wandered["state"]


def test_a_teacher_adds_a_lesson_with_one_file(site, tmp_path):
    text = "title: Été\nsteps:\n- view: {model: tiny-gru}\n  say: 1 < 2. It writes *{{ now.trace.text }}* by [softmax]."
    (tmp_path / "01-mine.yaml").write_text(text, "utf-8-sig")
    own = Site(site.public, read_lessons(tmp_path))
    panel = own.respond({}, {"lesson": "mine"}, own.workspaces.of(""))["regions"]["lesson"]
    assert "Été" in panel and "1 &lt; 2. It writes <i>Nous aimons les chats</i> by <dfn" in panel


@pytest.mark.parametrize(
    ("step", "cause"), [("{say: Hi, view: {modle: x}}", "modle"), ("{say: '{{ oops'}", "say"), ("{say: [", "bad.yaml")]
)
def test_a_faulty_lesson_is_named_at_the_start(tmp_path, step, cause):
    (tmp_path / "bad.yaml").write_text(f"title: Bad\nsteps:\n- {step}")
    with pytest.raises(InputError, match=cause):
        read_lessons(tmp_path)
