import pytest
from axe_playwright_python.sync_playwright import Axe

VIEWS = [
    "lesson=all&detail=attention",
    "model=tiny-gru&detail=cell&lesson=two-numbers",
    "text=We+like+cats.&detail=search",
    "text=We+like+cats.&detail=forcing&reference=On+aime+les+chats.",
    "text=We+like+cats.&detail=score&references=On+aime+les+chats.",
    "model=course-gru&detail=context&edit=blend",
    "tab=compare&compare=sentences",
    "tab=words",
    "tab=train&task=own",
]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, address, scheme):
    tab, found = visit(color_scheme=scheme), []
    for query in VIEWS:
        page = tab.go(f"{address}?{query}").page
        results = Axe().run(page, {"exclude": [".js-plotly-plot"]}, {"resultTypes": ["violations"]})
        found += [
            (query, violation["id"], node["html"][:150], node["failureSummary"][:250])
            for violation in results.response["violations"]
            for node in violation["nodes"][:2]
            if violation["impact"] in ("serious", "critical")
        ]
    assert not found


def test_the_keyboard_alone_is_enough(visit):
    tab = visit()
    keyboard = tab.page.keyboard

    def tab_to(selector):
        for _ in range(150):
            keyboard.press("Tab")
            if tab.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("#source textarea")
    keyboard.press("Control+A")
    keyboard.type("We like cats.\n")
    tab.settle()
    tab_to(".decoder .token")
    keyboard.press("Enter")
    tab_to(".glance td:nth-child(3) button")
    keyboard.press("Enter")
    assert tab.settle().text(".result") == "On aime les chats."
    tab_to("[data-set='detail=cell']")
    keyboard.press("Enter")
    assert "What does the cell do?" in tab.settle().text("[data-panel=detail]")
    assert tab.page.evaluate("document.activeElement.textContent") == "Cell"
