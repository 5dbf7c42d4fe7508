import pytest

from games.leagues import tasks
from games.sending import delivery
from tests.leagues import years


@pytest.mark.slow
def test_a_league_runs_three_seasons_and_a_cup_of_25_with_no_organiser(db, later, caplog):
    def sweep():
        while not years.is_idle():
            tasks.sweep()
            delivery.send_due()
            assert "Traceback" not in caplog.text

    years.set_up()
    for _day in range(years.MOST_DAYS):
        sweep()
        if years.is_over():
            break
        years.play_a_day(in_full=False)
        sweep()
        later(days=1)
    years.check()
