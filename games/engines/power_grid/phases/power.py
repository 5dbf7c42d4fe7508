"""Phase 5: running plants, income and the round's upkeep (P20 to P22)."""

from games.engines.power_grid import plant_market, storage
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.moves import Power
from games.engines.power_grid.plants import capacity
from games.engines.power_grid.table import Table
from games.engines.protocol import IllegalMove


def begin(table: Table) -> None:
    table.state.waiting = table.state.order


def end(table: Table) -> None:
    state = table.state
    resupply = table.rules.resupply(state, state.step).up_to(state.supply)
    state.fuel += resupply
    state.supply -= resupply
    table.tell("resupplied", fuel=resupply.counts())
    if state.step == 3:
        plant_market.replace_lowest(table, "round_end")
    else:
        plant_market.bury_highest(table)
    state.round += 1


def power(table: Table, move: Power) -> None:
    state = table.state
    player = state.players[move.seat]
    check_run(player.plants, player.fuel, move, pooled=state.options.pooled_fuel)
    cities = min(capacity(move.plants), len(player.cities))
    income = table.rules.income(cities)
    table.change_player(move.seat, money=player.money + income, fuel=player.fuel - move.fuel)
    state.supply += move.fuel
    table.finish_turn(move.seat)
    table.tell("powered", move.seat, fuel=move.fuel.counts(), cities=cities, income=income)


def check_run(plants: storage.Plants, held: Fuel, move: Power, *, pooled: bool) -> None:
    for index, plant in enumerate(move.plants):
        if plant not in plants:
            raise IllegalMove("not_your_plant", plant=plant)
        if plant in move.plants[:index]:
            raise IllegalMove("plant_runs_twice", plant=plant)
    if min(move.fuel) < 0:
        raise IllegalMove("negative_fuel")
    if missing := storage.shortfall(move.plants, held):
        raise IllegalMove("too_little_fuel", count=missing)
    if not storage.feeds(move.plants, move.fuel):
        raise IllegalMove("wrong_fuel")
    if not held.covers(move.fuel):
        raise IllegalMove("fuel_not_held")
    if not pooled and not storage.lies_on(plants, held, move.plants, move.fuel):
        raise IllegalMove("fuel_lies_elsewhere")
