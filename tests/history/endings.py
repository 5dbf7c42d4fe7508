from games.actions import seats
from games.engines.power_grid import Build
from tests.engines.positions import player, some_cities, turn
from tests.tables import game_at, seat, submit


def last_turn(users, monies, board="usa", **fields):
    """A game that ends when seat 0 builds, and in which money alone decides the places."""
    players = [player(50, cities=some_cities(21, board), money=money) for money in monies]
    return game_at(
        turn("building", *players, seats=len(monies), board=board, step=3, waiting=[0]), users, **fields
    )


def finish(users, monies, resigning=(), **fields):
    game = last_turn(users, monies, **fields)
    for number in resigning:
        seats.resign(seat(game, number))
    return submit(game, Build(0, ())) if game.is_running else game
