"""A class on one server. The clients run on the same cores."""

import asyncio
import html
import random
import time
from collections.abc import Iterator

import httpx
import numpy as np

import s2s
from benchmarks.measuring import Data, Row, megabytes, shown
from s2s.catalog import shipped_models
from tests.support import free_port, serving

PACE_SECONDS = 2
TRAINEE = {"X-Visitor": "0" * 32}


def shows(response: httpx.Response, translations: list[str]) -> bool:
    """The page gives each sentence of a text apart."""
    top = html.unescape(response.json()["regions"]["main"][:3000])
    return all(text in top for text in translations)


async def lesson(url: str, answers: dict[str, list[str]], visitors: int, seconds: int) -> tuple[list[float], int, int]:
    """Waits for the right answers, and how many were "busy" and how many wrong or lost. Nobody slows down."""
    texts, waits, busy, wrong = list(answers), [], 0, 0

    async def translate(client: httpx.AsyncClient, at: float, text: str) -> None:
        nonlocal busy, wrong
        await asyncio.sleep(at)
        start = time.perf_counter()
        try:
            response = await client.post(url, json={"changes": {"text": text}})
        except httpx.TransportError:
            wrong += 1
            return
        if response.status_code == 503:
            busy += 1
        elif response.is_success and shows(response, answers[text]):
            waits.append(time.perf_counter() - start)
        else:
            wrong += 1

    chance = random.Random(0)
    times = [
        offset + at
        for offset in (chance.uniform(0, PACE_SECONDS) for _ in range(visitors))
        for at in range(0, seconds, PACE_SECONDS)
    ]
    # The server closes an idle connection after 5 s. A browser would send again; this client must let go sooner.
    connections = httpx.Limits(max_connections=None, keepalive_expiry=1)
    async with httpx.AsyncClient(timeout=60, limits=connections) as client:
        await asyncio.gather(*(translate(client, at, texts[n % len(texts)]) for n, at in enumerate(times)))
    return waits, busy, wrong


def rows(data: Data) -> Iterator[Row]:
    model = s2s.load()
    answers = {text: [trace.text for trace in model.traces(text)] for text in data.sentences}
    with serving(port := free_port()) as server, httpx.Client(timeout=60) as client:
        url = f"http://127.0.0.1:{port}/s2s/view"
        yield Row("Server: memory with the default model", f"{megabytes(server.pid):,.0f} MB", "", "", "1 GB")
        chance, memory = random.Random(0), []
        details = ["", "", "", "", "cell", "attention", "search", "forcing", "score", "tensors"]
        for n, text in enumerate(data.sentences[:2000]):
            state = {
                "text": text,
                "model": chance.choice(list(shipped_models())),
                "detail": chance.choice(details),
                "width": chance.randint(2, 6),
            }
            client.post(url, json={"state": state}).raise_for_status()
            if n in (499, 1999):
                memory.append(f"{megabytes(server.pid):,.0f} MB")
        yield Row(
            "Server: memory after 2,000 varied requests to all models",
            memory[1],
            f"{memory[0]} after 500",
            "",
            "flat; 1.5 GB",
        )

        def ask(**changes: object) -> str:
            return client.post(url, json={"state": {"tab": "train"}, "changes": changes}, headers=TRAINEE).text

        ask(do="train", task="course", seconds=170)
        while "seconds left" not in ask():
            time.sleep(1)
        for visitors, seconds, target in [
            (30, 120, "0.5 s, no error"),
            (60, 10, ""),
            (90, 10, ""),
            (150, 10, "busy, at once"),
            (30, 6, "it recovers"),
        ]:
            waits, busy, wrong = asyncio.run(lesson(url, answers, visitors, seconds))
            what = f"Server: {visitors} visitors for {seconds} s, while one trains"
            yield Row(
                what,
                f"p95 {shown(np.percentile(waits, 95))}; {len(waits):,} right, {busy} busy, {wrong} wrong",
                "",
                "",
                target,
            )
