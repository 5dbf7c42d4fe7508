"""Small builders that make a Power Grid position for a test, and play on from it."""

from itertools import product
from random import Random

import pytest

from games.bots.power_grid.random_moves import random_move
from games.engines.power_grid import Build, Buy, Fuel, IllegalMove, Pass, Power, Settings, power_grid
from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.plants import STEP_3
from games.engines.power_grid.state import Options, Player, State
from games.engines.record import Record

EDITIONS = ("classic", "recharged")
PLAYERS = (2, 3, 4, 5, 6)
SET_UPS = [(board, *rest) for board in BOARDS for rest in product(BOARDS[board].editions, PLAYERS)]
FIRST_BOARDS = power_grid.boards[:8]
TABLED_BOARDS = power_grid.boards[8:]  # with their own tables (MB1)


def player(*plants, money=50, cities=(), **fuel):
    """As in `player(29, 35, coal=2, oil=2, cities=["boston"])`."""
    return Player(money, tuple(sorted(plants)), Fuel(**fuel), tuple(cities))


def offered(board, edition):
    return edition if edition in BOARDS[board].editions else BOARDS[board].editions[0]


def some_cities(count, board="usa", edition="classic"):
    return tuple(latest_rules(board, edition).map.cities)[:count]


def position(phase, *players, seats=3, board="usa", edition="classic", options=None, **fields):
    """The start of a phase in round 2, on the whole map, with the turn order 0, 1, 2 and so on.

    Seats beyond `players` have 50 Elektro and nothing else. The market is the lowest plants that
    nobody owns and that are not obsolete, and the deck the higher ones, lowest first. Any field of
    `State` can be given by name.
    """
    edition = offered(board, edition)
    rules = latest_rules(board, edition)
    players += (player(),) * (seats - len(players))
    fields = {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
    last_step = fields.get("step") == 3
    taken = {*fields.get("deck", ()), *(plant for each in players for plant in each.plants)}
    largest = max(len(each.cities) for each in players)
    free = [plant for plant in rules.plants if plant not in taken and plant > largest]
    market = fields.get("market", tuple(free[: rules.market_size - 2 * last_step]))
    deck = tuple(plant for plant in free if plant > max(market, default=50))
    order = fields.get("order", tuple(range(len(players))))
    fuel = fields.get("fuel", rules.opening_fuel())
    held = sum((each.fuel for each in players), NO_FUEL)
    if "fuel" not in fields:
        fuel = fuel.up_to(rules.fuel_box - held)
    houses = {}
    for seat, each in enumerate(players):
        houses.update({city: (*houses.get(city, ()), seat) for city in each.cities})
    defaults = {
        "revision": rules.revision,
        "facts": rules.facts_type(),
        "regions": rules.map.region_ids,
        "round": 2,
        "order": order,
        "waiting": order[::-1] if phase in ("fuel", "building") else order,
        "houses": houses,
        "fuel": fuel,
        "supply": rules.fuel_box - fuel - held,
        "market": market,
        "deck": deck if last_step else (*deck, STEP_3),
        "reshuffle": (),
        "discount": market[0] if phase == "auction" and rules.has_discount and market else None,
    }
    chosen = Options(**options or {})
    return State(
        board=board, edition=edition, options=chosen, phase=phase, players=players, **defaults | fields
    )


def turn(phase, me, *rivals, **fields):
    """A position in which seat 0, `me`, is the next to buy fuel or to build."""
    seats = max(fields.get("seats", 3), 1 + len(rivals))
    return position(phase, me, *rivals, **{"order": list(reversed(range(seats))), **fields})


def new_game(board="usa", edition="classic", players=3, seed=0, **options):
    """A game as dealt, with the turn order 0, 1, 2 and so on."""
    settings = Settings(board=board, edition=offered(board, edition), players=players, options=options)
    return power_grid.start(settings, power_grid.deal(settings, Random(seed), range(players)))


def play(state, *moves):
    for move in moves:
        state, _ = power_grid.apply(state, move)
    return state


def error_code(state, move):
    """The code with which this move is refused."""
    with pytest.raises(IllegalMove) as caught:
        power_grid.apply(state, move)
    return caught.value.code


def cost(state, move):
    return state.players[move.seat].money - play(state, move).players[move.seat].money


def for_sale(state):
    return list(power_grid.view(state, None).for_sale)


def finish_phase(state):
    """Let all who have yet to move in this phase do nothing."""
    phase = state.phase
    while state.phase == phase:
        seat = state.to_move[0]
        idle = {"fuel": Buy(seat, NO_FUEL), "building": Build(seat, ()), "power": Power(seat, (), NO_FUEL)}
        state = play(state, idle.get(phase, Pass(seat)))
    return state


def random_record(board="usa", edition="classic", players=3, seed=0, **options):
    """A whole game between players who pick any legal move."""
    chance = Random(seed)
    settings = Settings(board=board, edition=edition, players=players, options=options)
    setup = power_grid.deal(settings, chance)
    state, moves = power_grid.start(settings, setup), []
    while state.to_move:
        moves.append(random_move(power_grid.view(state, state.to_move[0]), chance))
        state = play(state, moves[-1])
    return Record(power_grid, settings, [f"Player {seat + 1}" for seat in range(players)], setup, moves)
