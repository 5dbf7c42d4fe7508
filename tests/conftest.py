import gc
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.utils import timezone, translation
from hypothesis import settings

from tests.needs import RECORDS_ABSENT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the browser tests and other slow ones")
    parser.addoption("--firefox", action="store_true", help="run only the main browser tests, in Firefox")
    parser.addoption("--no-skips", action="store_true", help="fail on a skip, unless for want of ../shared")


def pytest_configure(config):
    if config.option.firefox:
        config.option.all = config.option.no_skips = True  # without Firefox, the run must not look green
        config.option.markexpr = config.option.markexpr or "firefox"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "db" in item.fixturenames or item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.database)
    if not config.getoption("--all"):
        left_out = {item for item in items if item.get_closest_marker("slow")}
        if (
            config.args_source != pytest.Config.ArgsSource.ARGS
            and not config.option.markexpr + config.option.keyword
        ):
            left_out |= further_cases(item for item in items if item not in left_out)
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def further_cases(items):
    """All but the first of each database test. They run with --all, and whenever tests are picked."""
    cases = [item for item in items if item.get_closest_marker("database")]
    firsts = {(item.path, item.originalname): item for item in reversed(cases)}
    return set(cases) - set(firsts.values())


def pytest_sessionstart():
    from powergrid.processes import prepare

    prepare.compile_translations()


def pytest_collection_finish():
    gc.freeze()  # parsing pages makes much garbage, and each collection would walk all that is imported
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips") and RECORDS_ABSENT not in report.longrepr[-1]:
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped here. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _empty_memory_caches():
    caches["local"].clear()
    caches["template_fragments"].clear()


@pytest.fixture(autouse=True)
def _forget_language():
    """The test client leaves its last page's language active. A server gives each request its own."""
    yield
    translation.deactivate()


@pytest.fixture
def users(db):
    """Six accounts: ann, bob, cem, dee, eli and fay."""
    from tests.tables import NAMES, make_user

    return [make_user(name) for name in NAMES]


@pytest.fixture
def ann(users):
    return users[0]


@pytest.fixture
def bob(users):
    return users[1]


@pytest.fixture
def cem(users):
    return users[2]


@pytest.fixture
def outsider(users):
    return users[-1]


@pytest.fixture
def boss(db):
    from tests.tables import make_user

    return make_user("boss", is_staff=True, is_superuser=True)


@pytest.fixture
def game(users):
    """A public game of ann, bob and cem at its start, in that turn order."""
    from tests.tables import start_game

    return start_game(users[:3])


@pytest.fixture
def later(monkeypatch):
    """Move the site's clock on, as in `later(days=3)`."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def move_on(to=None, **span):
        now[0] = to or now[0] + timedelta(**span)

    return move_on
