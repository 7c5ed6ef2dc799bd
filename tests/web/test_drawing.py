"""Charts that are drawn ahead, or only have their marks moved, against the same charts drawn from nothing."""

import pytest

CATS = "text=We+like+cats."

# How many figures Plotly has to draw during an action.
REDRAWS = """async action => {
    const react = Plotly.react;
    let count = 0;
    Plotly.react = (node, ...figure) => (count += node.isConnected, react(node, ...figure));
    await eval(action);
    Plotly.react = react;
    return count;
}"""

# For each chart in sight, the look and the box of every mark.
DRAWN = """async () => await document.fonts.ready && Object.fromEntries(
    [...document.querySelectorAll(".js-plotly-plot")]
    .filter(plot => plot.checkVisibility())
    .map(plot => {
        const origin = plot.getBoundingClientRect();
        const marks = [...plot.querySelectorAll("text, path, image")].map(mark => {
            const { x, y, width, height } = mark.getBoundingClientRect(), { fill, stroke } = getComputedStyle(mark);
            const look = [mark.textContent, mark.getAttribute("href"), fill, stroke].join();
            return width || height ? [look, [x - origin.x, y - origin.y, width, height]] : null;
        });
        return [plot.closest("[data-chart]").dataset.chart, marks.filter(Boolean)];
    }))"""


def assert_as_if_new(visit, tab, **options):
    fresh = visit(tab.url.split("?")[1], **options)
    drawn, expected = tab.page.evaluate(DRAWN), fresh.page.evaluate(DRAWN)
    assert drawn.keys() == expected.keys() and len(drawn) >= 4
    for chart, marks in expected.items():
        assert len(drawn[chart]) == len(marks) > 0
        for look, box in marks:
            assert [look, pytest.approx(box, abs=0.1)] in drawn[chart], chart


@pytest.mark.parametrize(
    ("view", "scheme"),
    [("detail=cell", "dark"), ("detail=search&method=beam&memory=units&side=target", "light")],
)
def test_a_step_on_or_back_is_ready_and_right(visit, view, scheme):
    tab = visit(f"{CATS}&{view}&step=4", color_scheme=scheme)
    for move in ("on", "on", "back", "back", "back", "on", "on", "on"):
        assert tab.rest().page.evaluate(REDRAWS, f"page.viewer.move('{move}')") == 0
    assert tab.step == 6
    assert_as_if_new(visit, tab, color_scheme=scheme)


def test_the_shorter_sentences_halo_goes_when_it_has_ended(visit):
    tab = visit(CATS + "&tab=compare&compare=sentences&text2=Hi.&step=1")
    halos = tab.page.locator("[data-chart*=path] .shapelayer path")
    assert halos.count() == 2
    tab.press("Last step")
    assert halos.count() == 1


def test_every_step_is_ready_for_a_tap(visit):
    tab = visit(CATS + "&step=1").rest()
    redraws = [
        tab.page.evaluate(REDRAWS, f"page.viewer.act('step={step}')") for step in (10, 2, 7, 4, 9, 1, 6, 3, 5, 8)
    ]
    assert redraws == [0] * 10
    assert "Nearest to chats" in tab.text("[data-panel=embeddings]")
    assert_as_if_new(visit, tab)


def test_of_a_long_sentence_the_steps_near_the_pointer_are_ready_and_others_are_drawn_when_asked_for(visit):
    tab = visit("text=" + "+and+".join(["we+like+the+red+cats"] * 12) + "&step=1").rest()
    tab.page.hover(".token[data-step='70']")
    assert tab.rest().page.evaluate(REDRAWS, "document.querySelector('.token:hover').click()") == 0
    assert tab.step == 70
    tab.page.mouse.move(0, 0)
    assert tab.rest().page.evaluate(REDRAWS, "page.viewer.act('step=20')") > 0
    assert_as_if_new(visit, tab.rest())
    assert tab.page.evaluate("page.viewer.drawing.pads.get('neighbors').spares.length") == 32


def test_new_sentences_are_drawn_on_the_old_ones_sheets(visit):
    tab = visit(CATS).rest()
    sheets = "[...page.viewer.drawing.pads.values()].reduce((count, pad) => count + pad.spares.length, 0)"
    before = tab.page.evaluate(sheets)
    for animals in ("dogs", "birds", "books"):
        tab.type(f"We like {animals}").rest()
    assert tab.page.evaluate(sheets) <= before + 2
    assert tab.page.evaluate(REDRAWS, "page.viewer.act('step=2')") == 0
    assert_as_if_new(visit, tab)


def test_an_early_answer_is_drawn_out_of_sight(visit):
    tab = visit(CATS)
    before = tab.page.evaluate(DRAWN)
    tab.page.fill("#source textarea", "We like dogs.")
    tab.page.evaluate("page.early.view")
    assert tab.rest().page.evaluate(DRAWN) == before
    assert tab.page.evaluate(REDRAWS, "page.waiting.push({ text: 'We like dogs.' }), page.send()") == 0
    assert tab.text(".result") == "Nous aimons les chiens."
    assert_as_if_new(visit, tab)


@pytest.mark.parametrize(("changes", "redrawn"), [("detail: 'tensors'", 0), ("zoom: 0", 1), ("text: 'Go on'", 4)])
def test_only_the_charts_that_an_answer_changes_are_drawn_again(visit, changes, redrawn):
    tab = visit(CATS).rest()
    assert tab.page.evaluate(REDRAWS, f"page.waiting.push({{ {changes} }}), page.send()") == redrawn
    assert_as_if_new(visit, tab)


def test_what_was_drawn_for_another_size_or_theme_is_not_shown(visit):
    tab = visit(CATS + "&step=5").rest()
    tab.page.set_viewport_size({"width": 390, "height": 844})
    assert_as_if_new(visit, tab.press("Step on").rest(), size=(390, 844))
    tab.page.evaluate("page.setTheme('dark'), page.viewer.move('on')")
    assert_as_if_new(visit, tab, size=(390, 844), color_scheme="dark")


def test_charts_fit_again_when_a_late_font_rewraps_the_text(visit, address):
    tab, held = visit(at="about:blank"), []
    tab.page.route("**/*.woff2", lambda route: held.append(route))
    tab.page.goto(f"{address}?{CATS}&detail=search&method=beam&memory=units&step=6", wait_until="domcontentloaded")
    tab.page.wait_for_selector("[data-chart=units] .js-plotly-plot")
    tab.rest()
    assert held
    for route in held:
        route.continue_()
    tab.page.unroute("**/*.woff2")
    assert_as_if_new(visit, tab)


def test_a_bar_that_was_drawn_ahead_forces_its_own_word(visit, en_fr):
    tab, trace = visit(CATS + "&step=5").rest().press("Step on"), en_fr.trace("We like cats.")
    second = int(trace.probabilities[1].argsort()[-2])
    forced = en_fr.trace("We like cats.", prefix=[trace.target_ids[0], second])
    assert tab.click_in_chart("softmax", 0.01, 1).text(".result") == forced.text != trace.text


@pytest.mark.parametrize(("chart", "view"), [("beam", "detail=search&method=beam"), ("units", "memory=units")])
def test_a_chart_that_scrolls_follows_the_step_and_the_page_stays_put(visit, chart, view):
    text = "+and+".join(["we+like+the+red+cats"] * 4)
    tab = visit(f"text={text}&{view}&step=25", size=(390, 844))
    scroller = tab.page.locator(f"[data-chart={chart}] .chart-scroll")

    def shows_its_mark():
        box, mark = scroller.bounding_box(), scroller.locator(".shapelayer path").last.bounding_box()
        middles = {axis: mark[axis] + mark[size] / 2 - box[axis] for axis, size in (("x", "width"), ("y", "height"))}
        return 0 < middles["x"] < box["width"] and 0 < middles["y"] < box["height"]

    assert shows_its_mark()
    assert tab.press("Last step").page.evaluate("scrollY") == 0
    assert shows_its_mark()
    scroller.evaluate("node => node.scrollTo(0, 0)")
    tab.page.evaluate("page.viewer.refresh()")
    assert not shows_its_mark()  # the visitor's own scrolling is left alone


@pytest.mark.parametrize(
    ("query", "width", "row"),
    [
        ("model=course-gru", 1440, ".examples .chip"),
        ("lesson=softmax", 1024, ".ask > *"),
        (CATS, 390, "[data-panel=trajectory] .key span"),
    ],
)
def test_what_is_meant_as_one_row_does_not_wrap(visit, query, width, row):
    tab = visit(query, size=(width, 900))
    tops = [each.bounding_box()["y"] for each in tab.page.locator(row).all()]
    assert len(tops) >= 3 and max(tops) - min(tops) < 5
