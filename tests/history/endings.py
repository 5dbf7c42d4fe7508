from games.actions import seats
from games.engines.power_grid import Build
from tests.engines.positions import player, some_cities, turn
from tests.tables import game_at, seat, submit


def finish(users, monies, resigning=(), board="usa", **fields):
    """A finished game in which money alone decides the places."""
    players = [player(50, cities=some_cities(21, board), money=money) for money in monies]
    game = game_at(
        turn("building", *players, seats=len(monies), board=board, step=3, waiting=[0]), users, **fields
    )
    for number in resigning:
        seats.resign(seat(game, number))
    return submit(game, Build(0, ())) if game.is_running else game
