import pytest

from games.leagues.rulings import Grounds
from tests.games.conftest import failing, sent  # noqa: F401
from tests.leagues.seasons import make_season, start
from tests.tables import make_user


@pytest.fixture
def organiser(db):
    return make_user("olga")


@pytest.fixture
def grounds(organiser):
    return Grounds(organiser, "As agreed")


@pytest.fixture
def draft(organiser):
    return make_season(organiser)


@pytest.fixture
def season(organiser, users):
    """Ann, bob, cem and dee play two games together, one after the other."""
    return start(make_season(organiser, games_each=2, by_rounds=True), users[:4])
