"""Phase 4: building (P16 to P19), and what it sets off: Step 2 (P23) and the end (P26, P27)."""

from games.engines.power_grid import plant_market, tables
from games.engines.power_grid.moves import Build
from games.engines.power_grid.network import Network, grid_for
from games.engines.power_grid.prices import price_houses
from games.engines.power_grid.state import Player, Score
from games.engines.power_grid.storage import fuelled_capacity
from games.engines.power_grid.table import Table


def begin(table: Table) -> None:
    table.state.waiting = table.state.order[::-1]


def end(table: Table) -> None:
    state = table.state
    players = len(state.players)
    if state.largest_network >= tables.END_CITIES[players]:
        state.result = _scores(state.players)
        table.tell("over")
    elif state.step == 1 and state.largest_network >= table.rules.step_2_cities[players]:
        table.start_step(2)
        plant_market.replace_lowest(table, "step_2")


def build(table: Table, move: Build) -> None:
    state = table.state
    player = state.players[move.seat]
    grid = grid_for(table.rules.map, state.regions)
    network = Network(grid, state.houses, state.round, state.step, player.cities, player.jumped)
    houses = price_houses(table.rules, network, move.cities, move.jump)
    price = sum(house.price for house in houses)
    table.charge(move.seat, price)
    table.finish_turn(move.seat)
    links = sum(house.link for house in houses)
    jump = Build.of(move.seat, houses).jump
    table.tell("built", move.seat, cities=list(move.cities), price=price, links=links, jump=jump)
    for house in houses:
        network = network.extended(house)
        state.houses = {**state.houses, house.city: (*state.houses.get(house.city, ()), move.seat)}
        table.change_player(move.seat, cities=network.cities, jumped=network.jumped)
        plant_market.replace_obsolete(table)


def _scores(players: tuple[Player, ...]) -> tuple[Score, ...]:
    ranks = [
        (
            min(len(player.cities), fuelled_capacity(player.plants, player.fuel)),
            player.money,
            len(player.cities),
        )
        for player in players
    ]
    return tuple(Score(place=1 + sum(other > rank for other in ranks), powered=rank[0]) for rank in ranks)
