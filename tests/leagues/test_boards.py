"""A season's boards and regions."""

from tests.leagues.seasons import crowd, make_season, now, start
from tests.leagues.test_admin import settings_page
from tests.pages import visit

SAVE = "[name=_save]"


def test_mb4_a_board_that_lacks_the_seasons_edition_is_refused(draft, organiser):
    page = settings_page(organiser, draft).press(SAVE, boards=["usa", "europe", "manhattan"])
    assert "do not offer the edition Classic: Europe and Manhattan" in page.text(".errorlist")
    page.press(SAVE, game="powergrid/recharged", pick_regions="on", random_boards="on")
    season = now(draft)
    assert (len(season.boards), season.pick_regions, season.random_boards) == (3, True, True)


def test_a_game_without_regions_has_no_draft(draft, organiser):
    settings_page(organiser, draft).press(
        SAVE, game="dunkelflaute/base", pick_regions="on", random_boards="on"
    )
    season = now(draft)
    assert (season.kind, season.pick_regions, season.random_boards) == ("dunkelflaute", False, False)


def test_random_boards_all_come_before_any_comes_again(db):
    boards = ["usa", "france", "italy", "japan", "russia"]
    season = make_season(boards=boards, random_boards=True)
    laps = [[season.board_of(5 * lap + at) for at in range(1, 6)] for lap in range(6)]
    assert all(sorted(lap) == sorted(boards) for lap in laps)
    assert len(set(map(tuple, laps))) > 1


def test_a_seasons_games_begin_with_the_draft_on_the_board_that_the_schedule_named(db):
    season = make_season(
        boards=["usa", "france", "italy"], random_boards=True, pick_regions=True, games_each=2
    )
    season = start(season, crowd(4))
    fixtures = list(season.fixtures.all())
    assert [(each.game.board, each.game.phase) for each in fixtures] == [
        (season.board_of(each.round), "picking") for each in fixtures
    ]
    assert "The players pick the regions in turn." in visit(None, season.get_absolute_url()).text()
