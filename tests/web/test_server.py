"""The public endpoints, and the server's bounds."""

import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import gradio as gr
import httpx
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from s2s.web.guards import BusyError, Gate
from tests.support import free_port, serving


@pytest.fixture(scope="module")
def client(address):
    return Client(address, verbose=False, analytics_enabled=False)


def test_translate_and_trace_are_the_only_endpoints(client, en_fr):
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {"/translate", "/trace"}
    assert client.predict("We like cats.", api_name="/translate") == "Nous aimons les chats."
    assert client.predict(text="We like dogs", model="tiny-gru", api_name="/translate") == "Nous aimons les chiens"
    first, second = client.predict("We like cats. I like tea.", "en-fr", api_name="/trace")
    assert second["text"] == "J'aime le thé."
    assert first["token_probabilities"] == pytest.approx(en_fr.trace("We like cats.").token_probabilities, abs=1e-5)
    assert len(client.predict("We like cats.", api_name="/trace")) == 1


def test_a_server_that_is_well_prints_its_address_and_nothing_else():
    with serving(port := free_port(), stderr=subprocess.PIPE) as server:
        httpx.get(f"http://127.0.0.1:{port}/", timeout=60).raise_for_status()
        server.terminate()
        assert server.communicate(timeout=60) == ("", "")


@pytest.mark.filterwarnings("ignore::fastapi.exceptions.FastAPIDeprecationWarning")
def test_gradio_still_has_the_private_setting_that_slows_its_polling():
    assert gr.Blocks(analytics_enabled=False)._queue.sleep_when_free > 0


@pytest.mark.parametrize("endpoint", ["/translate", "/trace"])
@pytest.mark.parametrize(
    ("text", "model", "cause"),
    [
        (["a"], "en-fr", "string"),
        (None, "en-fr", "string"),
        ("a" * 10**6, "en-fr", "5,000"),
        ("a", "assets/models/en-fr", "No model"),
        ("a", {}, "No model"),
    ],
    ids=range(5),
)
def test_wrong_types_and_sizes_get_their_cause(client, endpoint, text, model, cause):
    with pytest.raises(AppError, match=cause):
        client.predict(text, model, api_name=endpoint)


@pytest.mark.parametrize("path", ["s2s/view", "s2s/export/csv", "s2s/pairs", "s2s/model", "gradio_api/queue/join"])
def test_no_route_fails_on_a_wrong_body(address, path):
    for body in (
        b"[1]",
        b"{",
        b'{"state": {"text": ["x"], "step": {}}}',
        b'{"state": {"text": "\\ud800"}, "changes": 1}',
        b" " * 30_000_000,
    ):
        response = httpx.post(address + path, content=body, headers={"Content-Type": "application/json"}, timeout=30)
        assert 400 <= response.status_code < 500, body[:40]


def test_gradios_upload_route_takes_nothing(address):
    assert httpx.post(address + "gradio_api/upload", files={"files": ("a.txt", b"secret")}).status_code == 413


def test_visitors_at_once_each_get_their_own_answer(address, en_fr):
    texts = [f"I have {number} {things}." for number in ("two", "three", "ten") for things in ("cats", "books", "cars")]
    with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as dropped:
        dropped.sendall(b"POST /s2s/view HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")

    def translate(text):
        return httpx.post(address + "s2s/view", json={"changes": {"text": text}}, timeout=60).json()["regions"]["main"]

    with ThreadPoolExecutor(9) as pool:
        for html, expected in zip(pool.map(translate, texts), en_fr.translate(texts), strict=True):
            assert expected.replace("'", "&#39;") in html


def test_past_the_limit_busy_comes_at_once_and_then_it_recovers():
    gate, inside, done = Gate(admitted=1), threading.Event(), threading.Event()

    def hold():
        with gate.turn():
            inside.set()
            done.wait()

    with ThreadPoolExecutor() as pool:
        pool.submit(hold)
        inside.wait()
        with pytest.raises(BusyError, match="busy"), gate.turn():
            pass
        done.set()
    with gate.turn():
        pass
