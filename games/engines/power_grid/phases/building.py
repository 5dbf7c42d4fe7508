"""Phase 4: building (P16 to P19), and what it sets off: Step 2 (P23) and the end (P26, P27)."""

from games.engines.power_grid import plant_market
from games.engines.power_grid.moves import SPECIAL_KEY, Build
from games.engines.power_grid.network import Houses, Network
from games.engines.power_grid.plants import Cards
from games.engines.power_grid.prices import price_houses
from games.engines.power_grid.state import Player, Score
from games.engines.power_grid.storage import fuelled_capacity
from games.engines.power_grid.working_copy import WorkingCopy


def begin(game: WorkingCopy) -> None:
    game.state.waiting = game.state.order[::-1]


def end(game: WorkingCopy) -> None:
    state = game.state
    if game.rules.ends_game(state):
        game.rules.before_scoring(game)
        state.result = _scores(game.cards, state.players)
        game.tell("over")
    elif state.step == 1 and game.rules.starts_step_2(state):
        game.rules.begin_step_2(game)


def build(game: WorkingCopy, move: Build) -> None:
    state, rules = game.state, game.rules
    grid, held = rules.grid(state.regions), state.players[move.seat].cities
    network = Network(grid, Houses(state.houses), state.round, state.step, move.seat, held, state.facts)
    houses = price_houses(rules, network, move.cities, move.special)
    price = sum(house.price for house in houses)
    game.charge(move.seat, price)
    game.finish_turn(move.seat)
    links = sum(house.link for house in houses)
    special = {SPECIAL_KEY: Build.of(move.seat, houses).special}
    game.tell("built", move.seat, cities=list(move.cities), price=price, links=links, **special)
    for house in houses:
        state.houses = {**state.houses, house.city: (*state.houses.get(house.city, ()), move.seat)}
        state.facts = rules.facts_after(state.facts, move.seat, house)
        game.change_player(move.seat, cities=(*state.players[move.seat].cities, house.city))
        plant_market.replace_obsolete(game)


def _scores(cards: Cards, players: tuple[Player, ...]) -> tuple[Score, ...]:
    ranks = [
        (
            min(len(player.cities), fuelled_capacity(cards, player.plants, player.fuel)),
            player.money,
            len(player.cities),
        )
        for player in players
    ]
    return tuple(Score(place=1 + sum(other > rank for other in ranks), powered=rank[0]) for rank in ranks)
