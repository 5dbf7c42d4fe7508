"""Seeded random games on every set-up, with what must always hold checked after each move."""

import json
import os
from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.bots.power_grid.random_moves import random_move
from games.engines.power_grid import (
    Bid,
    Build,
    Buy,
    Fuel,
    IllegalMove,
    Offer,
    Pass,
    Pick,
    Power,
    Scrap,
    Settings,
    power_grid,
)
from games.engines.power_grid.boards import BOARDS, rules_of
from games.engines.power_grid.deck import shuffled
from games.engines.power_grid.plants import PLANTS, STEP_3, is_low
from games.engines.power_grid.storage import storage
from games.engines.record import MAX_MOVES
from tests.engines.positions import SET_UPS

GAMES = int(os.environ.get("RANDOM_GAMES", 800))
LAID_ON_TOP = {"china": range(31), "brazil": (13, 14), "quebec": (13, 18, 22), "spain-portugal": (18, 22, 27)}
BOXES = {
    "india": (24, 24, 24, 8),
    "middle-east": (24, 24, 21, 11),
    "australia": (24, 24, 24, 0),
    "bremen": (22, 22, 22, 0),
}


def random_game(number):
    """Yield each state, the move played on it, and the result. The numbers go round all set-ups."""
    chance = Random(number)
    board, edition, players = SET_UPS[number % len(SET_UPS)]
    options = {name: chance.random() < 0.5 for name in ("flux_generator", "open_money", "pooled_fuel")}
    options["flux_generator"] &= BOARDS[board].offers_flux_generator
    options["bidding"] = chance.choice(["clockwise", "turn_order"])
    options["pick_regions"] = number % 3 == 1
    settings = Settings(board=board, edition=edition, players=players, options=options)
    state = power_grid.start(settings, power_grid.deal(settings, chance))
    for _ in range(MAX_MOVES):
        move = random_move(power_grid.view(state, chance.choice(state.to_move)), chance)
        before = msgspec.json.encode(state)
        after, events = power_grid.apply(state, move)
        assert msgspec.json.encode(state) == before
        yield state, move, after, events
        if after.phase == "over":
            return
        state = after
    pytest.fail(f"Game {number} does not end.")


def cards(state):
    owned = [plant for player in state.players for plant in player.plants]
    piled = [plant for pile in rules_of(state).piles(state.facts) for plant in pile.plants]
    return sorted(
        [*state.market, *state.discards, *owned, *piled, *(card for card in state.deck if card != STEP_3)]
    )


def check_conserved(before, state):
    piles = [state.fuel, state.supply, *(player.fuel for player in state.players)]
    piles += [getattr(state.facts, "north", Fuel()), Fuel(coal=getattr(state.facts, "store", 0))]
    assert sum(piles, Fuel()) == Fuel(*BOXES.get(state.board, (24, 24, 24, 12)))
    assert min(map(min, piles)) >= 0
    assert cards(state) == cards(before)
    is_out = state.board == "manhattan" or getattr(state.facts, "card", None) == "standing"
    assert (STEP_3 in state.deck) == (state.step < 3 and not state.step_3_due and not is_out)


def check_limits(state):
    limit = 4 if len(state.players) == 2 else 3
    for seat, player in enumerate(state.players):
        assert player.money >= 0
        own = rules_of(state).cards(state.regions)
        assert sum(own[plant].fuel != "mine" for plant in player.plants) <= limit + bool(
            state.scrapping and state.scrapping.seat == seat
        )
        assert storage(own, player.plants).fits(player.fuel)
    assert list(state.market) == sorted(state.market)
    assert bool(state.to_move) == (state.phase != "over")


def check_market_size(state):
    if state.board == "china":
        assert len(state.market) <= (4 if state.step == 3 else max(4, len(state.players)))
        return
    full = {"russia": 6, "europe": 9}.get(state.board, 8)
    is_short = state.step == 3 or (state.step_3_due and state.phase != "auction")
    gone = 2 if is_short else state.step_3_due or getattr(state.facts, "card", None) == "standing"
    gone += state.board == "europe" and (state.step > 1 or is_short)
    assert len(state.market) == full - gone or not state.deck


def check_market_and_houses(state):
    view = power_grid.view(state, None)
    check_market_size(state)
    if state.edition == "classic" and state.board not in ("russia", "baden-wuerttemberg", "china"):
        assert all(plant > view.largest_network for plant in state.market)
    assert state.discount is None or (state.discount == state.market[0] and state.phase == "auction")
    held = [(city, seat) for seat, player in enumerate(state.players) for city in player.cities]
    assert sorted(set(held)) == sorted((city, seat) for city in state.houses for seat in state.houses[city])
    for city, seats in state.houses.items():
        assert view.rules.map.cities[city].slots[len(seats) - 1].step <= state.step


def check_money(before, after, events):
    """The log accounts for every Elektro."""
    money = [player.money for player in before.players]
    for event in (event for event in events if event.seat is not None):
        money[event.seat] += event.values.get("income", 0) - event.values.get("price", 0)
    assert money == [player.money for player in after.players]


def through_storage(stored):
    """As PostgreSQL gives JSON back: with its keys in another order."""
    return json.loads(json.dumps(stored, sort_keys=True))


def check_storage(before, move, after, events):
    loaded = power_grid.load_state(through_storage(power_grid.dump(before)), power_grid.state_format)
    assert loaded == before
    assert power_grid.apply(loaded, power_grid.load_move(through_storage(power_grid.dump(move)))) == (
        after,
        events,
    )
    assert all(through_storage(event.values) == event.values for event in events)


def check_secrets(state, buried, chance):
    """Swap the deck's plants, unseen ones included, and change what others have in cash.

    Everyone saw the `buried` plants go under the deck, so those only change places with each other.
    """
    seat = chance.choice([None, *range(len(state.players))])
    on_top = power_grid.view(state, None).next_plants
    assert set(on_top) <= set(LAID_ON_TOP.get(state.board, ()))
    fixed = {STEP_3, *on_top}
    known = set(cards(state)) - set(state.deck) | buried | fixed
    unseen = shuffled((plant for plant in PLANTS if plant not in known), chance)
    seen = shuffled((card for card in state.deck if card in buried - fixed), chance)
    if state.edition == "recharged" and state.deck and state.deck[0] not in fixed:  # its back shows
        pile = seen if state.deck[0] in buried else unseen
        alike = [plant for plant in pile if is_low(plant) == is_low(state.deck[0])]
        pile.sort(key=lambda plant: plant in alike)
    deck = tuple(card if card in fixed else (seen if card in buried else unseen).pop() for card in state.deck)
    if power_grid.view(replace(state, deck=deck), None).next_plants != on_top:
        return  # no deal of this board gives such a deck
    shown = state.options.open_money or state.phase == "over"
    players = tuple(
        player if shown or at == seat else replace(player, money=player.money + 7)
        for at, player in enumerate(state.players)
    )
    view = power_grid.view(state, seat)
    other = power_grid.view(replace(state, deck=deck, reshuffle=state.reshuffle[::-1], players=players), seat)
    assert (view, view.choices) == (other, other.choices)


def wild_move(state, chance):
    """A move that is well formed, usually of the kind asked for, and seldom legal."""
    seat = chance.choice([*state.to_move * 9, -1, *range(7)])
    own = state.players[seat % len(state.players)].plants
    plants = tuple(chance.choices([*own * 3, *state.market, 41], k=3))
    fuel = Fuel(*chance.choices([-1, 0, 0, 0, 0, 0, 0, 1, 2, 9], k=4))
    cities = tuple(chance.choices([*power_grid.view(state, None).rules.map.cities, "atlantis"], k=3))
    count, bid = chance.randint(1, 3), chance.randint(-1, 80)
    moves = {
        "auction": [Offer(seat, plants[0], bid), Bid(seat, bid), Pass(seat), Scrap(seat, plants[0], fuel)],
        "fuel": [Buy(seat, fuel, chance.choice([None, None, "north", "south", "east"]))],
        "building": [Build(seat, cities[:count], chance.choice([None, None, *cities]))],
        "power": [Power(seat, plants[:count], fuel)],
    }
    if state.phase == "picking":
        moves["picking"] = [Pick(seat, region) for region in (*rules_of(state).map.region_ids, "atlantis")]
    return chance.choice(moves[state.phase if chance.random() < 0.9 else chance.choice(list(moves))])


def check_wild_move(state, chance):
    before = msgspec.json.encode(state)
    with suppress(IllegalMove):
        after, _ = power_grid.apply(state, wild_move(state, chance))
        check_conserved(state, after)
        check_limits(after)
    assert msgspec.json.encode(state) == before


def check_game(number):
    chance, buried = Random(number), set()
    for before, move, after, events in random_game(number):
        buried |= {event.values["plant"] for event in events if event.kind in ("buried", "piled")}
        check_conserved(before, after)
        check_limits(after)
        check_market_and_houses(after)
        check_money(before, after, events)
        check_storage(before, move, after, events)
        check_secrets(after, buried, chance)
        check_wild_move(before, chance)
    assert min(score.place for score in after.result) == 1


def case(number):
    """One game on every third board is quick, and they share out the editions and the numbers of players."""
    board = SET_UPS[number][0]
    own = [at for at, each in enumerate(SET_UPS) if each[0] == board]
    at = power_grid.boards.index(board)
    marks = [] if at % 3 == 0 and number == own[at * 7 % len(own)] else [pytest.mark.slow]
    return pytest.param(number, id="-".join(map(str, SET_UPS[number])), marks=marks)


@pytest.mark.parametrize("number", [case(number) for number in range(len(SET_UPS))])
def test_all_holds_after_each_move(number):
    check_game(number)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(len(SET_UPS), len(SET_UPS) + GAMES, 100))
def test_many_games_end_with_fuel_and_cards_conserved(first):
    for number in range(first, first + 100):
        for before, _, after, _ in random_game(number):
            check_conserved(before, after)
            check_limits(after)
