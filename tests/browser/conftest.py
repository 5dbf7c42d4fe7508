import pytest

from tests.browser.firefox import Firefox
from tests.browser.players import Browsers
from tests.services import Site, program


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Under a name of its own, as friends on other devices would reach it.

    Any two tests may share it, so each needs its own names for accounts and leagues.
    """
    with Site(tmp_path_factory.mktemp("site"), host="club.test") as site:
        yield site


def chromium(playwright):
    # The shell opens a page in a quarter of the time, since it draws no browser around it.
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    flags = [
        "--host-resolver-rules=MAP club.test 127.0.0.1, MAP * ~NOTFOUND",
        "--disable-background-networking",
        "--no-proxy-server",
        "--js-flags=--min-semi-space-size=64",  # axe makes much garbage
    ]
    return playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="package")
def browser(pytestconfig):
    # Not for the whole run: while Playwright's loop is open, Django refuses queries in this thread.
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield (Firefox if pytestconfig.getoption("--firefox") else chromium)(playwright)


@pytest.fixture
def browsers(browser, site):
    """Opens pages. Every test fails on a console error, or on a request to another host."""
    opened = Browsers(browser, site)
    yield opened
    opened.close()
    assert opened.complaints == []
