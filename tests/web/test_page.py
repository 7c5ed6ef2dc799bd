"""The real page, in Chromium."""

import io
import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from s2s.store import unzip_model

PANELS = ["translation", "softmax", "trajectory", "embeddings"]
CATS = "text=We+like+cats."
LONG = "Yesterday my old friend told me that he would never come back to this small town again because he hates rain."


def test_it_opens_filled_and_all_in_sight(visit):
    tab = visit()
    for name in PANELS:
        box = tab.page.locator(f"[data-panel={name}]").bounding_box()
        assert box["y"] + box["height"] <= 900
    assert tab.page.locator(".js-plotly-plot:visible").count() == 4
    assert tab.type("We like cats.").text(".result") == "Nous aimons les chats."


def test_a_click_anywhere_selects_the_step_everywhere_with_no_request(visit, en_fr):
    tab, trace = visit(CATS), en_fr.trace("We like cats.")
    sent = len(tab.requests)
    tab.page.click(".token:has-text('aimons')")
    assert "reads Nous" in tab.text(".narration") and "writes aimons" in tab.text(".narration")
    bars = tab.traces("softmax")[0]["x"]
    assert bars[:5] == pytest.approx(sorted(trace.probabilities[1])[:-6:-1], rel=1e-3)
    assert sum(bars) == pytest.approx(1, abs=1e-3)
    assert "Nearest to aimons" in tab.text("[data-panel=embeddings]")
    assert tab.click_in_chart("path", *en_fr.tables.projection(trace.encoder_states[2]).tolist()).step == 3
    assert tab.click_in_chart("cosines-source", 0, 1).step == 2
    tab.page.click(".glance tr[data-step='8'] td")
    tab.page.keyboard.press("ArrowLeft")
    assert tab.step == 7
    tab.press("Play")
    expect(tab.page.locator("[data-step-number]")).to_have_text("2")
    assert len(tab.requests) == sent


def test_the_units_are_fetched_when_first_shown(visit, en_fr):
    tab = visit(CATS + "&step=3")
    assert "units" not in tab.page.evaluate("Object.keys(page.viewer.charts)")
    [cells] = tab.press("Units").traces("units")
    assert cells["z"][2] == pytest.approx(en_fr.trace("We like cats.").encoder_states[2].tolist(), abs=1e-3)
    sent = len(tab.requests)
    assert tab.press("Path").press("Units").step == 3 and len(tab.requests) == sent


def test_the_key_to_the_grey_band_is_that_of_the_band_shown(visit):
    tab = visit(CATS + "&step=2")
    for act, language in [
        (lambda: None, "English"),
        (lambda: tab.press("Last step"), "French"),
        (lambda: tab.type("window", "[name=word]"), "English"),
        (lambda: tab.type("fenêtre", "[name=word]"), "French"),
    ]:
        act()
        [band] = tab.page.locator("[data-chart$=neighbors]:visible .js-plotly-plot").evaluate("p => p.layout.shapes")
        key = " ".join(tab.text(".band:visible").replace("−", "-").split())
        assert key == f"random {language} pairs: {band['x0']:.2f} to {band['x1']:.2f}"


def test_the_address_restores_the_view_in_another_browser(visit):
    tab = visit().type("I like tea. You like coffee.")
    tab.page.click(".sentences button:nth-child(2)")
    tab.settle().press("Tensors").press("First step").press("Step on").press("Zoom out")
    zoomed = tab.traces("path")
    other = visit(tab.press("Units").url.split("?")[1])
    assert other.text("main") == tab.text("main")
    assert other.step == 2 and "café" in other.text(".result")
    assert other.press("Path").traces("path") == zoomed != other.press("Zoom out").traces("path")


def test_a_comparison_is_shared_as_a_link_and_not_as_a_file(visit):
    tab = visit("tab=compare&text=I+like+tea.", permissions=["clipboard-read", "clipboard-write"])
    tab.page.click(".menu summary")
    assert tab.page.locator(".menu button:visible").all_inner_texts() == ["Copy a link to this view"]
    expect(tab.press("Copy a link to this view").page.locator("[data-copy-link]")).to_have_text("Copied")
    assert visit(at=tab.page.evaluate("navigator.clipboard.readText()")).text("main") == tab.text("main")


def test_a_candidate_is_forced_and_one_click_goes_back(visit):
    tab = visit(CATS + "&step=5")
    assert tab.click_in_chart("softmax", 0.01, 1).text(".result") == "On aime les chats."
    assert tab.traces("path")[0]["x"]
    assert tab.press("↩ Back to the original").text(".result") == "Nous aimons les chats."


def test_a_click_on_the_beams_tree_loads_that_hypothesis(visit):
    tab = visit(CATS + "&detail=search&method=beam")
    [stars] = [trace for trace in tab.traces("beam") if trace.get("name") == "finished"]
    other = next(n for n, text in enumerate(stars["hovertext"]) if not text.startswith(tab.text(".result")))
    tab.click_in_chart("beam", stars["x"][other], stars["y"][other])
    assert tab.text(".result") == stars["hovertext"][other].rsplit(": ", 1)[0]


def test_typed_markup_is_shown_as_typed(visit):
    tab = visit().type("<b>hi</b> ${1+1} <unk> </s>")
    assert "".join(tab.page.locator(".encoder .token span").all_inner_texts()) == "<b>hi</b>${1+1}<unk></s>"
    assert "<" in tab.page.locator("[data-chart=path] .textpoint").all_text_contents()
    assert tab.page.input_value("#source textarea") == "<b>hi</b> ${1+1} <unk> </s>"


def test_one_token_draws_and_none_prompts(visit):
    tab = visit().type("?")
    assert tab.page.locator(".js-plotly-plot:visible").count() == 4
    assert "Type a sentence" in tab.type("  ").text("[data-region=main]")


@pytest.mark.parametrize("size", [(1440, 900), (1280, 720), (390, 844)])
def test_labels_of_a_long_sentence_do_not_collide(visit, size):
    tab = visit(size=size).type(LONG)
    for labels in ("[data-chart=path] .textpoint", "[data-chart=cosines-source] .ytick"):
        boxes = tab.page.locator(f"{labels} text").evaluate_all("all => all.map(each => each.getBoundingClientRect())")
        assert len(boxes) >= 18
        for a, b in combinations(boxes, 2):
            across, down = (
                min(a[high], b[high]) - max(a[low], b[low]) for low, high in (("left", "right"), ("top", "bottom"))
            )
            assert across < 1 or down < 3
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_clicking_faster_than_answers_ends_on_the_last(visit):
    tab = visit()
    tab.page.evaluate(
        "[...document.querySelectorAll('.examples button')].slice(0, 3).reverse().slice(0, 2).forEach(b => b.click())"
    )
    assert tab.settle().text(".result") == "Nous aimons les chats."
    assert tab.page.input_value("#source textarea") == "We like cats."


def test_a_closing_mark_asks_early_and_only_enter_shows_the_answer(visit):
    tab = visit(CATS)
    sent = len(tab.requests)
    with tab.page.expect_request_finished():
        tab.page.fill("#source textarea", "I like tea.")
    assert tab.text(".result") == "Nous aimons les chats."
    tab.page.press("#source textarea", "Enter")
    assert tab.settle().text(".result") == "J'aime le thé."
    assert len(tab.requests) == sent + 1


def test_an_early_answer_is_dropped_if_it_failed_or_the_text_changed(visit, en_fr):
    tab = visit(CATS)
    with tab.page.expect_request_finished():
        tab.page.fill("#source textarea", "I like tea.")
    assert tab.type("I like coffee").text(".result") == en_fr.translate("I like coffee")
    tab.page.route("**/s2s/view", lambda route: route.fulfill(status=503), times=1)
    assert tab.type("I like tea.").text(".result") == "J'aime le thé."
    expect(tab.page.locator("[data-trouble]")).to_be_hidden()


def test_a_lost_connection_is_said_and_nothing_stale_looks_new(visit):
    tab = visit()
    tab.page.context.set_offline(True)
    assert "cannot be reached" in tab.type("I like tea.").text("[data-trouble]")
    expect(tab.page.locator("[data-region=main]")).to_have_css("opacity", "0.25")
    tab.page.context.set_offline(False)
    assert tab.press("Try again").text(".result") == "J'aime le thé."
    expect(tab.page.locator("[data-trouble]")).to_be_hidden()


def test_the_old_view_fades_while_an_answer_is_late(visit):
    tab, held = visit(), []
    main = tab.page.locator("[data-region=main]")
    tab.page.route("**/s2s/view", lambda route: held.append(route))
    tab.page.click(".examples button:nth-of-type(2)")
    expect(main).to_have_css("opacity", "0.45")
    held[0].continue_()
    expect(main).to_have_css("opacity", "1")


def test_charts_save_as_pictures_and_tables(visit):
    tab = visit(CATS + "&step=5")
    tool = tab.page.locator("[data-chart=softmax] [data-tool]")
    tab.page.hover("[data-chart=softmax]")
    assert tab.download(tool.nth(1).click).startswith(b"\x89PNG")
    assert b"Nous" in tab.download(tool.nth(2).click)
    tool.first.click()
    _, *rows = (line.split("\t") for line in tab.text("dialog table").splitlines())
    assert [row[-1] for row in rows][::5] == ["Nous", "all others"]
    assert sum(float(row[-2]) for row in rows) == pytest.approx(1, abs=1e-3)


def test_the_exported_page_works_offline_with_a_picker(visit, tmp_path):
    tab = visit().type("We like cats. I like </script> tea.")
    for format in ("json", "html"):
        tab.page.click("summary:has-text('Share')")
        (tmp_path / f"s2s.{format}").write_bytes(tab.download(tab.page.locator(f"[data-download={format}]").click))
    first, second = json.loads((tmp_path / "s2s.json").read_bytes())
    offline = visit(at=(tmp_path / "s2s.html").as_uri(), offline=True)
    assert offline.text(".result") == first["text"]
    assert offline.press("I like </script> tea.").text(".result") == second["text"]
    assert offline.press("First step").step == 1
    assert offline.page.locator(".js-plotly-plot:visible").count() == 4
    assert offline.page.locator("input").count() == 0
    close = offline.traces("path")
    zoomed = visit("text=We+like+cats.+I+like+</script>+tea.&sentence=1&zoom=0").traces("path")
    assert offline.press("Zoom out").traces("path") == zoomed != close
    assert offline.step == 1 and offline.page.get_by_role("button", name="Zoom out", pressed=True).count() == 1
    assert offline.press("Zoom out").traces("path") == close


def test_a_lesson_drives_the_page(visit):
    tab = visit().press("Lessons")
    tab.page.click(".lesson-list button:has-text('A memory of two numbers')")
    assert tab.settle().page.input_value("select[name=model]") == "tiny-gru"
    assert tab.page.locator(".spotlight").count() == 1
    tab.press("Next")
    assert "2 of" in tab.text(".lesson") and "page=2" in tab.url
    tab.page.locator("dfn:visible").first.focus()
    expect(tab.page.locator("[role=tooltip]")).to_be_visible()


def test_pasted_pairs_become_a_private_model_that_can_be_taken_home(visit, tmp_path):
    tab = visit("tab=train").press("Your own pairs")
    tab.page.fill("textarea[data-upload]", "red fox | zorro rojo\nblue sky | cielo azul\nred sky | cielo rojo")
    tab.page.click("[data-set='do=train']")
    tab.page.wait_for_selector("[data-status=done]", timeout=150_000)
    assert tab.text("[data-exact]") == "100%"
    assert tab.text(".tries").count("✓") == 3 and tab.text(".result") == "zorro rojo"
    tab.page.fill("[name=replay]", "1")
    assert tab.settle().text(".result") != "zorro rojo"
    assert tab.traces("path") != tab.press("Zoom out").traces("path")

    (tmp_path / "mine.zip").write_bytes(tab.download(tab.page.get_by_role("button", name="Download").click))
    assert unzip_model(io.BytesIO((tmp_path / "mine.zip").read_bytes()), "mine", 10**7).card.pairs == 3
    assert tab.press("Translate with it").type("blue sky").press("Cell").text(".result") == "cielo azul"
    assert "?" not in tab.url
    tab.page.reload()
    expect(tab.page.locator(".result")).to_have_text("cielo azul")

    stranger = visit("tab=train&task=own")
    assert "zorro" not in stranger.page.content() and "my model" not in stranger.page.content()
    stranger.page.set_input_files("[data-upload=model]", tmp_path / "mine.zip")
    assert stranger.settle().press("Translate with it").type("red sky").text(".result") == "cielo rojo"
