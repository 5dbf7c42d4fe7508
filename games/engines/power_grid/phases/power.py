"""Phase 5: running plants, income and the round's upkeep (P20 to P22)."""

from games.engines.power_grid import plant_market, storage
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.moves import Power
from games.engines.power_grid.plants import Cards
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove


def begin(game: WorkingCopy) -> None:
    game.state.waiting = game.state.order


def end(game: WorkingCopy) -> None:
    game.rules.refill_fuel(game)
    if game.state.step == 3:
        plant_market.replace_lowest(game, "round_end")
    else:
        game.rules.renew_market(game)


def power(game: WorkingCopy, move: Power) -> None:
    state = game.state
    player = state.players[move.seat]
    check_run(game.cards, player.plants, player.fuel, move, pooled=state.options.pooled_fuel)
    cities = min(game.cards.capacity(move.plants), len(player.cities))
    if game.rules.must_power_most:
        most = min(storage.fuelled_capacity(game.cards, player.plants, player.fuel), len(player.cities))
        if cities < most:
            raise IllegalMove("must_power_most", count=most)
    income = game.rules.earnings(state.facts, cities, len(player.cities))
    game.change_player(move.seat, money=player.money + income, fuel=player.fuel - move.fuel)
    game.rules.after_run(game, move)
    game.finish_turn(move.seat)
    game.tell("powered", move.seat, fuel=move.fuel.counts(), cities=cities, income=income)


def check_run(cards: Cards, plants: storage.Plants, held: Fuel, move: Power, *, pooled: bool) -> None:
    for index, plant in enumerate(move.plants):
        if plant not in plants:
            raise IllegalMove("not_your_plant", plant=plant)
        if not cards.generating([plant]):
            raise IllegalMove("never_runs", plant=plant)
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
