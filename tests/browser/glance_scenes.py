"""Positions for reading the table. These run in the site's own process, through `Site.call`."""

from random import Random

from games.engines.power_grid import Build, Buy, Fuel
from games.engines.power_grid.boards import BOARDS, latest_rules
from games.models import Game
from tests.browser.scenes import described, newcomers
from tests.engines.positions import new_game, player, position, turn
from tests.tables import game_at, submit

PLANTS = [(20, 29, 46), (21, 30, 36), (22, 31, 37), (23, 32, 38), (24, 33, 39), (25, 34, 40)]


def late_games(board, counts):
    """For each number of players: all are four cities from the end, and the first user is to buy fuel."""
    users, rules, games = newcomers(6, length=30), latest_rules(board, "classic"), {}
    for seats in counts:
        regions = Random(seats).choice(rules.playable_regions(seats))
        in_play, size = rules.grid(regions).neighbours, rules.end_cities[seats] - 4
        cities = [city for slot in range(3) for city in in_play if slot < len(rules.map.cities[city].slots)]
        extra = [(26,), (27,)] if seats == 2 else [()] * seats
        players = [
            player(*PLANTS[at], *extra[at], cities=cities[at * size : (at + 1) * size], money=120)
            for at in range(seats)
        ]
        state = turn("fuel", *players, seats=seats, board=board, regions=regions, step=3)
        games[f"of {seats}"] = game_at(state, users)
    return described(users, **games)


def far_apart():
    """The first user is to build in Florida. A rival has just built in Seattle."""
    users = newcomers(3)
    players = player(5, cities=["savannah"], money=80), player(4, cities=["portland"])
    game = game_at(turn("building", *players, waiting=[1, 0, 2]), users)
    submit(game, Build(1, ("seattle",)))
    return described(users, game=game)


def waiting_for_fuel():
    users = newcomers(3)
    players = player(5, cities=["savannah"]), player(4, cities=["portland"]), player(8)
    return described(users, game=game_at(position("fuel", *players), users))


def buy_coal(path):
    submit(Game.objects.get(code=path.split("/")[2]), Buy(2, Fuel(coal=4)))


def all_level():
    users = newcomers(6)
    return described(users, game=game_at(position("auction", seats=6), users))


def mid_game(board, seats=4, language=""):
    """Each player has spread to a few cities, and the first user is to build."""
    users, edition = newcomers(seats), BOARDS[board].editions[-1]
    users[0].language = language
    users[0].save()
    dealt = new_game(board, edition, seats)
    rules, chance = latest_rules(board, edition), Random(1)
    grid, houses = rules.grid(dealt.regions), []
    free = [city for city in grid.neighbours if city not in rules.closed_cities(dealt.facts)]
    for _ in range(seats):
        distances = grid.distances(chance.choice(free))
        houses.append(sorted(free, key=lambda city: distances.get(city, 999))[: 3 if seats > 4 else 4])
        free = [city for city in free if city not in houses[-1]]
    players = [player(PLANTS[at][0], cities=cities, money=70) for at, cities in enumerate(houses)]
    fields = {"board": board, "edition": edition, "regions": dealt.regions, "facts": dealt.facts}
    return described(users, game=game_at(turn("building", *players, seats=seats, **fields), users))
