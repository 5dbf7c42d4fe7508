"""Names keep their size as the map shrinks, so they reach further than the map was drawn for."""

from tests.browser.players import PHONE, TABLET
from tests.browser.scenes import described, newcomers
from tests.browser.test_glance import map_faults
from tests.engines.positions import position
from tests.tables import game_at


def western_games():
    users, west = newcomers(4), ("south", "north", "south-west")
    return described(
        users,
        narrow=game_at(position("auction", seats=3, regions=west), users),
        wide=game_at(position("auction", seats=4, regions=(*west, "north-east")), users),
    )


def test_regions_that_only_just_fit_open_with_all_their_names(browsers, site):
    games = site.call(western_games)
    page = browsers.open(games["narrow"], games["sessions"][0], TABLET)
    assert map_faults(page) == {}


def test_the_whole_map_includes_names_that_reach_past_its_edge(browsers, site):
    games = site.call(western_games)
    page = browsers.open(games["wide"], games["sessions"][0], TABLET)
    for viewport in (TABLET, PHONE):
        page.set_viewport_size(viewport)
        if viewport is PHONE:
            page.check("#tab-map")
        map_faults(page)  # waits for the fonts and the first view
        page.press("#map-view", "0")
        assert "unseen" not in map_faults(page), viewport
