"""Games in their region draft. These run in the site's own process, through `Site.call`."""

from datetime import timedelta

from tests.browser.scenes import described, newcomers
from tests.tables import start_game


def draft(board, players=3, length=6):
    users = newcomers(players, length)
    options = {"pick_regions": True}
    game = start_game(users, board=board, edition="recharged", options=options, turn_time=timedelta(days=1))
    return described(users, game=game)
