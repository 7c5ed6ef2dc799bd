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


@pytest.fixture
def visit(browser, address):
    """Opens the page as a new visitor. A script error, or a request to another host, fails the test."""
    tabs = []

    def open_tab(query="", at=address, size=(1440, 900), **options):
        tabs.append(Tab(browser, size, **options))
        return tabs[-1].go(f"{at}?{query}" if query else at)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
        assert not tab.errors
        assert all(url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")) for url in tab.requests)
