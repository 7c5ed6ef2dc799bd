"""Guided lessons: YAML files whose steps set the view, and whose numbers come from the live trace."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import jinja2
import regex
import yaml
from markupsafe import Markup, escape
from pydantic import Field, ValidationError, field_validator

from s2s.assets import asset
from s2s.config import Settings
from s2s.errors import InputError, explain
from s2s.text.files import decode_text
from s2s.viewer.part import Part, part, templates
from s2s.web.lesson_facts import facts
from s2s.web.view import View, advance
from s2s.web.visit import Visit

type Changes = dict[str, str | bool | int | float]
Panel = Literal["", "controls", "translation", "softmax", "trajectory", "embeddings", "detail", "main"]
Claim = Literal["reversal", "cells", "bottleneck", "word-for-word"]


class Step(Settings):
    view: Changes = {}  # keys of a link; it goes on from the step before
    highlight: Panel | Claim = ""
    say: str
    ask: str = ""
    then: Changes = {}  # what revealing the answer changes
    answer: str = ""
    checks: tuple[str, ...] = ()  # expressions that are true if the text is

    @field_validator("view", "then")
    @classmethod
    def _keys_of_a_view(cls, changes: Changes) -> Changes:
        if unknown := changes.keys() - View.model_fields.keys():
            raise ValueError(f"a view has no key {', '.join(sorted(unknown))}")
        advance({}, changes)
        return changes

    @field_validator("say", "ask", "answer")
    @classmethod
    def _is_a_template(cls, text: str) -> str:
        try:
            templates.parse(text)
        except jinja2.TemplateSyntaxError as error:
            raise ValueError(error.message) from error
        return text


class Lesson(Settings):
    title: str
    steps: tuple[Step, ...] = Field(min_length=1)

    def view_at(self, page: int, revealed: bool) -> View:
        view = View()
        for step in self.steps[:page]:
            view = advance(view.model_dump(), step.view)
        return advance(view.model_dump(), self.steps[page - 1].then) if revealed else view


def read_lessons(extra: Path | None = None) -> dict[str, Lesson]:
    """By name, in the order of their files' names. A name is its file's, less any leading number."""
    if extra and not extra.is_dir():
        raise InputError(f"{extra} is not a folder of lessons.")
    lessons = {}
    for folder in filter(None, (asset("lessons"), extra)):
        for path in sorted(folder.glob("[!.]*.y*ml")):
            try:
                content = yaml.safe_load(decode_text(path.read_bytes(), path.name))
                lessons[regex.sub(r"^\d+-", "", path.stem)] = Lesson.model_validate(content)
            except (yaml.YAMLError, ValidationError) as error:
                cause = explain(error) if isinstance(error, ValidationError) else error
                raise InputError(f"The lesson {path.name} cannot be read. {cause}") from error
    return lessons


def lesson_view(lessons: Mapping[str, Lesson], view: View, changes: Mapping[str, object]) -> View:
    """The view that a lesson's page sets, if a page of one was asked for."""
    if view.lesson not in lessons:
        return view.model_copy(update={"page": 1, "reveal": False})
    lesson = lessons[view.lesson]
    page = min(view.page if "page" in changes or "lesson" not in changes else 1, len(lesson.steps))
    reveal = view.reveal and "reveal" in changes
    return lesson.view_at(page, reveal).model_copy(update={"lesson": view.lesson, "page": page, "reveal": reveal})


def lesson_panel(lessons: Mapping[str, Lesson], visit: Visit) -> Part:
    view = visit.view
    if view.lesson not in lessons:
        return part("lessons.html", lessons=lessons) if view.lesson else Part()
    lesson = lessons[view.lesson]
    page = min(view.page, len(lesson.steps))
    step, known = lesson.steps[page - 1], step_facts(lesson, page, visit)
    try:
        texts = {name: _rendered(getattr(step, name), known) for name in ("say", "ask", "answer")[: 2 + view.reveal]}
    except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
        texts = {"say": escape(f"This step cannot be shown: {error}"), "ask": Markup()}
    names = list(lessons)
    following = next(iter(names[names.index(view.lesson) + 1 :]), None)
    return part(
        "lesson.html",
        view=view,
        lesson=lesson,
        page=page,
        step=step,
        texts=texts,
        number=names.index(view.lesson) + 1,
        following=following,
    )


def step_facts(lesson: Lesson, page: int, visit: Visit) -> dict[str, Any]:
    """Of the step's own view, wherever the student has wandered since."""
    before, after = (visit.changed(**lesson.view_at(page, revealed).model_dump()) for revealed in (False, True))
    return facts(before, after)


def _rendered(text: str, known: Mapping[str, Any]) -> Markup:
    return Markup(_template(text).render(known))


@cache
def _template(text: str) -> jinja2.Template:
    """`*this*` is in italics, and `[a term]` or `[some words|a term]` explains itself."""
    pieces = regex.split(r"(\{\{.*?\}\}|\{%.*?%\})", text, flags=regex.DOTALL)
    pieces[::2] = map(escape, pieces[::2])
    outside = r"\{\{.*?\}\}(*SKIP)(*FAIL)|"
    source = regex.sub(outside + r"\*((?:\{\{.*?\}\}|[^*])+)\*", r"<i>\1</i>", "".join(pieces))
    return templates.from_string(regex.sub(outside + r"\[([\w -]+)\|?([\w -]*)\]", r'{{ term("\1", "\2") }}', source))
