import pytest

from s2s.web.lessons import read_lessons
from s2s.web.library import public_models
from s2s.web.page import Site
from tests.support import chromium, free_port, serving
from tests.web.browsing import Tab


@pytest.fixture(scope="session")
def site():
    """The page's logic, with no server around it."""
    return Site(public_models(), read_lessons())


@pytest.fixture
def ask(site):
    return lambda state=None, **changes: site.respond(state or {}, changes, site.workspaces.of(""))


@pytest.fixture(scope="session")
def address():
    port = free_port()
    with serving(port):
        yield f"http://127.0.0.1:{port}/"


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def idle_tabs():
    """A tab that has compiled Plotly before opens the page in a third of the time."""
    return []


@pytest.fixture
def visit(browser, address, idle_tabs):
    """Opens the page as a new visitor. A script error, or a request to another host, fails the test."""
    tabs = {}

    def open_tab(query="", at=address, size=(1440, 900), color_scheme="light", **options):
        is_ordinary = at == address and not options
        tab = idle_tabs.pop() if is_ordinary and idle_tabs else Tab(browser, **options)
        tabs[tab] = is_ordinary
        tab.page.set_viewport_size({"width": size[0], "height": size[1]})
        tab.page.emulate_media(color_scheme=color_scheme)
        return tab.go(f"{at}?{query}" if query else at)

    yield open_tab
    errors, requests = [], []
    for tab, is_ordinary in tabs.items():
        errors += tab.errors
        requests += tab.requests
        if is_ordinary:
            idle_tabs.append(tab.forget(address))
        else:
            tab.page.context.close()
    assert not errors
    assert all(url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")) for url in requests)
