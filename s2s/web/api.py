"""The two public endpoints, for `gradio_client` and its like."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import gradio as gr

from s2s.errors import InputError, LengthLimitWarning
from s2s.export import as_data
from s2s.model import Model
from s2s.text.source import check_text
from s2s.web.guards import Gate
from s2s.web.library import Entry


def add_api(app: gr.Server, models: Mapping[str, Entry], gate: Gate) -> None:
    default = next(iter(models))

    @contextmanager
    def using(name: object) -> Iterator[Model]:
        try:
            if not isinstance(name, str) or name not in models:
                raise InputError(f"No model {name!r:.80}. Choose one of: {', '.join(models)}.")
            with gate.turn():
                yield models[name].model
        except InputError as error:
            raise gr.Error(str(error), print_exception=False) from error

    def translate(text: str, model: str = default) -> str:
        """The text's translation."""
        with using(model) as chosen:
            [result] = chosen.translations([check_text(text)])
        if not result.finished:
            gr.Warning(str(LengthLimitWarning.__doc__))
        return result.text

    def trace(text: str, model: str = default) -> list[dict[str, Any]]:
        """For each sentence: its tokens, probabilities, top candidates, states and attention."""
        with using(model) as chosen:
            return [as_data(each) for each in chosen.traces(text)]

    for endpoint in (translate, trace):
        app.api(endpoint, name=endpoint.__name__, concurrency_limit=None)
