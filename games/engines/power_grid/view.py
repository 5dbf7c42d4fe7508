"""What one seat, or a spectator, may know (P28). Built field by field, so a new secret stays out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import msgspec

from games.engines.power_grid import rounds
from games.engines.power_grid.choices import Choices, choices_for
from games.engines.power_grid.deck import Pile
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.fuel_market import Basket, FuelMarket, FuelPrices
from games.engines.power_grid.moves import Buy
from games.engines.power_grid.network import Grid, Houses, Network
from games.engines.power_grid.plants import STEP_3, Cards, Number, is_low
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Auction, Facts, Options, Phase, Sale, Score, State
from games.engines.power_grid.storage import fuelled_capacity


class PlayerView(msgspec.Struct, frozen=True):
    seat: int
    money: int | None  # None where it is hidden from this reader
    plants: tuple[Number, ...]
    fuel: Fuel
    cities: tuple[str, ...]
    has_special_house: bool
    capacity: int  # the cities that the plants could power
    fuelled_capacity: int  # and those that they can power on the fuel held

    @property
    def jumped(self) -> bool:
        """The released name of `has_special_house`."""
        return self.has_special_house


@dataclass(frozen=True, kw_only=True)
class View:
    seat: int | None
    rules: Rules
    options: Options
    regions: tuple[str, ...]
    cards: Cards
    plant_limit: int
    step_2_cities: int | None  # None where no network starts Step 2
    end_cities: int

    round: int
    step: int
    coming_step: int  # once this phase has ended, as far as cards have decided it
    phase: Phase
    task: rounds.Task | None
    order: tuple[int, ...]
    waiting: tuple[int, ...]
    to_move: tuple[int, ...]
    players: tuple[PlayerView, ...]
    houses: Houses
    facts: Facts

    fuel: Fuel
    supply: Fuel
    fuel_prices: FuelPrices
    resupply: tuple[Fuel, ...]  # for each Step
    fuel_markets: tuple[FuelMarket, ...]
    fuel_market: FuelMarket  # the one that `fuel`, `fuel_prices` and `resupply` are of

    for_sale: Mapping[Number, int]  # with the minimum bids
    future: tuple[Number, ...]
    barred: tuple[Number, ...]  # the plants in the market that this seat may not offer or bid on
    discount: Number | None
    deck_size: int
    cards_before_step_3: int | None  # the fewest, where the board hides the card's place
    known_in_deck: tuple[Number, ...]  # the plants that everyone saw go under it, lowest first
    next_plants: tuple[Number, ...]  # its top cards, as far as everyone knows them
    piles: tuple[Pile, ...]
    top_card: Literal["low", "high"] | None  # where the backs differ
    step_3_due: bool
    discards: tuple[Number, ...]
    sales: tuple[Sale, ...]
    auction: Auction | None
    scrapping: Sale | None

    result: tuple[Score, ...] | None

    @property
    def me(self) -> PlayerView:
        assert self.seat is not None, "a spectator has no seat"
        return self.players[self.seat]

    @property
    def money(self) -> int:
        return self.me.money or 0

    def has_finished(self, phase: Phase, seat: int) -> bool:
        """Whether the seat's turn in this phase of the round is behind it."""
        if phase == self.phase:
            return seat not in self.waiting
        phases = ("picking", *self.rules.phases)
        return self.phase == "over" or phases.index(phase) < phases.index(self.phase)

    def bought(self, seat: int, in_round: int) -> tuple[Number, ...]:
        return tuple([sale.plant for sale in self.sales if (sale.seat, sale.round) == (seat, in_round)])

    @property
    def largest_network(self) -> int:
        return max(len(player.cities) for player in self.players)

    def reaches_step_2(self, cities: int) -> bool:
        """Whether a network of this size starts Step 2, once everyone has built."""
        return self.step == 1 and self.step_2_cities is not None and cities >= self.step_2_cities

    def at_each_market(self) -> list["View"]:
        """This view as it is at each fuel market, so that prices and advice can be compared."""
        return [
            self
            if market is self.fuel_market
            else replace(
                self,
                fuel_market=market,
                fuel=market.tokens,
                fuel_prices=market.prices,
                resupply=market.resupply,
            )
            for market in self.fuel_markets
        ]

    @property
    def basket(self) -> Basket:
        return self.rules.basket(self.facts, self.me.seat)

    def buying(self, fuel: Fuel) -> Buy:
        """The move that buys these tokens at this view's market."""
        return Buy(self.me.seat, fuel, self.fuel_market.key if fuel.total else None)

    def earnings(self, powered: int, player: PlayerView | None = None) -> int:
        """What the seat, or this player, is paid in this round as things stand."""
        return self.rules.earnings(self.facts, powered, len((player or self.me).cities))

    @cached_property
    def grid(self) -> Grid:
        return self.rules.grid(self.regions)

    def network_of(self, player: PlayerView) -> Network:
        return Network(self.grid, self.houses, self.round, self.step, player.seat, player.cities, self.facts)

    @property
    def network(self) -> Network:
        return self.network_of(self.me)

    @cached_property
    def choices(self) -> Choices | None:
        """What this seat can do now, with prices; None if it is not to move."""
        return choices_for(self) if self.seat in self.to_move else None


def view_of(state: State, rules: Rules, seat: int | None) -> View:
    for_sale, cards = rules.for_sale(state), rules.cards(state.regions)
    cities = () if seat is None else state.players[seat].cities
    markets, next_plants = rules.fuel_markets(state, cities), rules.next_plants(state)
    barred = () if seat is None else [p for p in state.market if not rules.may_bid(cards[p], cities)]
    return View(
        seat=seat,
        rules=rules,
        options=state.options,
        regions=state.regions,
        cards=cards,
        plant_limit=rules.plant_limit[len(state.players)],
        step_2_cities=rules.cities_for_step_2(state),
        end_cities=rules.cities_to_end(state),
        round=state.round,
        step=state.step,
        coming_step=rules.coming_step(state),
        phase=state.phase,
        task=rounds.task(state),
        order=state.order,
        waiting=state.waiting,
        to_move=state.to_move,
        players=_players(state, rules, cards, seat),
        houses=Houses(state.houses),
        facts=state.facts,
        fuel=state.fuel,
        supply=state.supply,
        fuel_prices=markets[0].prices,
        resupply=markets[0].resupply,
        fuel_markets=markets,
        fuel_market=markets[0],
        for_sale={plant: rules.minimum_bid(state, plant) for plant in for_sale},
        future=tuple([plant for plant in state.market if plant not in for_sale]),
        barred=tuple(barred),
        discount=state.discount,
        deck_size=len(state.deck),
        cards_before_step_3=_cards_before_step_3(state, rules, next_plants),
        known_in_deck=rules.known_in_deck(state),
        next_plants=next_plants,
        piles=rules.piles(state.facts),
        top_card=_top_card(state, rules),
        step_3_due=state.step_3_due,
        discards=state.discards,
        sales=state.sales,
        auction=state.auction,
        scrapping=state.scrapping,
        result=state.result,
    )


def _players(state: State, rules: Rules, cards: Cards, seat: int | None) -> tuple[PlayerView, ...]:
    open_money = state.options.open_money or state.phase == "over"
    return tuple(
        PlayerView(
            at,
            p.money if open_money or at == seat else None,
            p.plants,
            p.fuel,
            p.cities,
            rules.has_special_house(state.facts, at),
            cards.capacity(p.plants),
            fuelled_capacity(cards, p.plants, p.fuel),
        )
        for at, p in enumerate(state.players)
    )


def _cards_before_step_3(state: State, rules: Rules, next_plants: tuple[Number, ...]) -> int | None:
    if STEP_3 not in state.deck:
        return None
    return len(next_plants) if rules.hides_step_3_card else state.deck.index(STEP_3)


def _top_card(state: State, rules: Rules) -> Literal["low", "high"] | None:
    """What its back tells, in an edition whose backs differ."""
    if not (rules.edition.low_backs and state.deck):
        return None
    return "low" if is_low(state.deck[0]) else "high"
