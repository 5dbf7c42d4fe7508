from datetime import timedelta

import pytest

from tests.pages import visit
from tests.tables import skip_to, start_game

DAY = timedelta(days=1)


@pytest.fixture
def game(ann, bob):
    """Public, with ann away today and again next week."""
    for day in (ann.today, ann.today + 7 * DAY):
        ann.holidays.create(first_day=day, last_day=day + DAY)
    return start_game([ann, bob], turn_time=DAY)


def holidays_shown(user, game):
    seats, table = visit(user, f"{game.get_absolute_url()}seats/"), visit(user, game)
    assert seats.status == table.status == 200
    return seats.text(".seats").count("away"), "on holiday" in table.text()


def test_only_those_at_the_table_see_its_holidays(game, bob, outsider):
    assert holidays_shown(bob, game) == (2, True)
    assert holidays_shown(outsider, game) == holidays_shown(None, game) == (0, False)


def test_a_replay_shows_no_holidays(game, bob):
    page = visit(bob, f"{skip_to(game).get_absolute_url()}replay/", at=3)
    assert page.status == 200
    assert "on holiday" not in page.text()
