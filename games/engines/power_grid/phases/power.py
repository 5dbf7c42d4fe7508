"""Phase 5: running plants, income and the round's upkeep (P20 to P22)."""

from games.engines.power_grid import plant_market, storage
from games.engines.power_grid.fuel import KINDS, Fuel
from games.engines.power_grid.moves import Power
from games.engines.power_grid.plants import Cards
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove


def begin(game: WorkingCopy) -> None:
    game.state.waiting = game.state.order


def end(game: WorkingCopy) -> None:
    state = game.state
    empty_spaces = Fuel(*(len(game.rules.fuel_spaces[kind]) for kind in KINDS)) - state.fuel
    resupply = game.rules.resupply(state, state.step).up_to(state.supply).up_to(empty_spaces)
    state.fuel += resupply
    state.supply -= resupply
    game.tell("resupplied", fuel=resupply.counts())
    if state.step == 3:
        plant_market.replace_lowest(game, "round_end")
    else:
        plant_market.bury_highest(game)


def power(game: WorkingCopy, move: Power) -> None:
    state = game.state
    player = state.players[move.seat]
    check_run(game.cards, player.plants, player.fuel, move, pooled=state.options.pooled_fuel)
    cities = min(game.cards.capacity(move.plants), len(player.cities))
    income = game.rules.income(cities)
    game.change_player(move.seat, money=player.money + income, fuel=player.fuel - move.fuel)
    state.supply += move.fuel
    game.finish_turn(move.seat)
    game.tell("powered", move.seat, fuel=move.fuel.counts(), cities=cities, income=income)


def check_run(cards: Cards, plants: storage.Plants, held: Fuel, move: Power, *, pooled: bool) -> None:
    for index, plant in enumerate(move.plants):
        if plant not in plants:
            raise IllegalMove("not_your_plant", plant=plant)
        if plant in move.plants[:index]:
            raise IllegalMove("plant_runs_twice", plant=plant)
    if min(move.fuel) < 0:
        raise IllegalMove("negative_fuel")
    if missing := storage.shortfall(cards, move.plants, held):
        raise IllegalMove("too_little_fuel", count=missing)
    if not storage.feeds(cards, move.plants, move.fuel):
        raise IllegalMove("wrong_fuel")
    if not held.covers(move.fuel):
        raise IllegalMove("fuel_not_held")
    if not pooled and not storage.lies_on(cards, plants, held, move.plants, move.fuel):
        raise IllegalMove("fuel_lies_elsewhere")
