"""The page in Chromium, timed by the browser's own clock from the event to the frame after it is drawn."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gradio_client import Client

from benchmarks.measuring import Data, Row, median_seconds, shown
from tests.support import S2S, chromium, free_port, serving
from tests.web.browsing import Tab

BARE = (sys.executable, str(Path(__file__).with_name("bare_gradio.py")))
ROUNDS = 22
SETTLING_SECONDS = 10  # the server builds its other models after the first visit

# Starts with the next key or click, and ends once `done` holds and that frame has been painted.
WATCH = """done => {
  window.timing = new Promise(resolve => {
    const start = ({ timeStamp }) => {
      const finish = () => resolve(performance.now() - timeStamp);
      const first = { priority: "user-blocking" };  // or the page's own timers would count too
      const look = () => eval(done) ? scheduler.postTask(finish, first) : requestAnimationFrame(look);
      requestAnimationFrame(look);
    };
    for (const type of ["keydown", "click"]) addEventListener(type, start, { once: true, capture: true });
  });
}"""
OURS_DONE = "!document.querySelector('[aria-busy=true]')"
BARE_DONE = "[...document.querySelectorAll('.gtitle')].filter(t => t.textContent == '%s').length == 4"
ACTIONS = {
    "force a candidate": ".glance [aria-current] td:nth-child(3) button",
    **{
        f"open {name}": f"[data-set='detail={name}']"
        for name in ("cell", "attention", "search", "forcing", "score", "tensors", "context")
    },
}


def timed(tab: Tab, done: str, act) -> float:
    tab.page.wait_for_timeout(150)
    tab.page.evaluate(WATCH, done)
    act()
    return tab.page.evaluate("timing") / 1000


def enter(tab: Tab, box: str, text: str, done: str) -> float:
    tab.page.fill(box, text)
    elapsed = timed(tab, done, lambda: tab.page.press(box, "Enter"))
    if done == OURS_DONE:
        tab.rest()  # or what our page draws ahead would slow whoever is timed next
    time.sleep(0.2)
    return elapsed


def wait_for(tab: Tab, selector: str) -> None:
    """This looks at every frame; `wait_for_selector` would look only twice a second."""
    tab.page.wait_for_function("selector => document.querySelector(selector)", arg=selector)


def start_to_paint(browser, command: tuple[str, ...], painted: str) -> float:
    port, tab, start = free_port(), Tab(browser), time.perf_counter()
    with serving(port, command, stderr=subprocess.DEVNULL):
        tab.page.goto(f"http://127.0.0.1:{port}/", wait_until="commit")
        wait_for(tab, painted)
        elapsed = time.perf_counter() - start
    tab.page.close()
    return elapsed


def rows(data: Data) -> Iterator[Row]:
    texts, port = data.sentences[:ROUNDS], free_port()
    with chromium() as browser:
        starts = [
            (
                start_to_paint(browser, (*S2S, "serve"), "[data-chart=cosines-source] .js-plotly-plot"),
                start_to_paint(browser, BARE, "#source"),
            )
            for _ in range(4)
        ]
        ours, theirs = map(statistics.median, zip(*starts, strict=True))
        yield Row(
            "Page: start to first paint",
            shown(ours),
            f"{shown(theirs)}, TensorFlow and an empty Gradio page",
            f"{ours / theirs:.2f} of its time",
            "at most 1.5",
        )

        with serving(port, (*BARE, "plots"), stderr=subprocess.DEVNULL), serving(our_port := free_port()):
            yardstick = Tab(browser).go(f"http://127.0.0.1:{port}/")
            tab = Tab(browser).go(address := f"http://127.0.0.1:{our_port}/")
            time.sleep(SETTLING_SECONDS)
            # In turns, so that a busy moment of the machine slows all three alike.
            rounds = [
                (
                    enter(yardstick, "#source input", text, BARE_DONE % ("odd", "even")[n % 2]),
                    enter(tab, "#source textarea", text, OURS_DONE),
                    enter(tab, "#source textarea", data.sentences[ROUNDS + n].rstrip(".!?"), OURS_DONE),
                )
                for n, text in enumerate(texts)
            ]
            yardstick.page.close()
            bare, closed, plain = map(statistics.median, zip(*rounds[2:], strict=True))
            for typed, own in (("a closing mark", closed), ("no closing mark", plain)):
                yield Row(
                    f"Page: Enter to four panels painted, {typed}",
                    shown(own),
                    f"{shown(bare)}, four ready-made `gr.Plot`s",
                    f"{bare / own:.1f}×",
                    "2×",
                )
            yield from _steps(tab, address)
            yield from _actions(tab, texts)
            client = Client(address, verbose=False, analytics_enabled=False)
            for name in ("/translate", "/trace"):
                yield Row(
                    f"Web API: `{name}`",
                    shown(median_seconds(lambda text, name=name: client.predict(text, api_name=name), texts)),
                )
            yield from _training(tab, address)


def _steps(tab: Tab, address: str) -> Iterator[Row]:
    tokens = tab.go(address).press("First step").page.locator(".token").all()
    far_apart = [tokens[7 * n % len(tokens)] for n in range(1, len(tokens))]

    def pointed_at(token) -> float:
        token.hover()
        return timed(tab, "true", lambda: (tab.page.mouse.down(), tab.page.mouse.up()))

    ways = {
        "by an arrow key": [timed(tab, "true", lambda: tab.page.keyboard.press("ArrowRight")) for _ in tokens[1:]],
        "by pointing at a token and clicking": [pointed_at(token) for token in far_apart],
        "by a jump with no warning": [timed(tab, "true", partial(token.press, "Enter")) for token in far_apart],
    }
    for way, times in ways.items():
        yield Row(f"Page: moving the step, {way}", shown(statistics.median(times)), "", "", "two frames, 33 ms")


def _actions(tab: Tab, texts: list[str]) -> Iterator[Row]:
    times: dict[str, list[float]] = {what: [] for what in ACTIONS}
    translating = []
    for text in texts[:6]:
        tab.page.select_option("select[name=model]", "en-fr")
        translating.append(enter(tab.settle().rest(), "#source textarea", text.rstrip(".!?"), OURS_DONE))
        for what, selector in ACTIONS.items():
            times[what].append(timed(tab, OURS_DONE, tab.page.locator(selector).first.click))
            tab.page.locator("[data-set='detail='], [data-set^='forced=&']").first.click()
            tab.settle().rest()
    plain = statistics.median(translating[1:])
    for what, own in times.items():
        middle = statistics.median(own[1:])
        yield Row(
            f"Page: {what}", shown(middle), "a plain translation", f"{middle / plain:.1f} of its time", "at most 2"
        )


def _training(tab: Tab, address: str) -> Iterator[Row]:
    tab.go(address + "?tab=train")
    time.sleep(SETTLING_SECONDS + 5)  # as long as a visitor takes to read the tab
    for task, share, target in (("Greetings", 100, "15 s"), ("Dates", 95, "60 s")):
        tab.press(task)
        start = time.perf_counter()
        tab.page.click("[data-set='do=train']")
        wait_for(tab, "[data-status=running] [data-chart=loss] .js-plotly-plot")
        yield Row(f"Train tab, {task.lower()}: the first point", shown(time.perf_counter() - start), "", "", "5 s")
        tab.page.wait_for_function(f"() => parseInt(document.querySelector('[data-exact]')?.textContent) >= {share}")
        yield Row(f"Train tab, {task.lower()}: {share}% exact", shown(time.perf_counter() - start), "", "", target)
        tab.page.evaluate("""document.querySelector('[data-set="do=stop"]')?.click()""")
        tab.page.wait_for_selector("[data-status=done]")
