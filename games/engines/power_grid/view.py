"""What one seat, or a spectator, may know (P28). Built field by field, so a new secret stays out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import msgspec

from games.engines.power_grid import rounds, tables
from games.engines.power_grid.choices import Choices, choices_for
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.network import Grid, Network, grid_for
from games.engines.power_grid.plants import STEP_3, Number, capacity, is_low
from games.engines.power_grid.rules import FuelPrices, Rules
from games.engines.power_grid.state import Auction, Options, Phase, Sale, Score, State
from games.engines.power_grid.storage import fuelled_capacity


class PlayerView(msgspec.Struct, frozen=True):
    seat: int
    money: int | None  # None where it is hidden from this reader
    plants: tuple[Number, ...]
    fuel: Fuel
    cities: tuple[str, ...]
    jumped: bool

    @property
    def capacity(self) -> int:
        return capacity(self.plants)

    @property
    def fuelled_capacity(self) -> int:
        return fuelled_capacity(self.plants, self.fuel)


@dataclass(frozen=True, kw_only=True)
class View:
    seat: int | None
    rules: Rules
    options: Options
    regions: tuple[str, ...]

    round: int
    step: int
    phase: Phase
    task: rounds.Task | None
    order: tuple[int, ...]
    waiting: tuple[int, ...]
    to_move: tuple[int, ...]
    players: tuple[PlayerView, ...]
    houses: Mapping[str, tuple[int, ...]]

    fuel: Fuel
    supply: Fuel
    fuel_prices: FuelPrices
    resupply: tuple[Fuel, ...]  # for each Step

    for_sale: Mapping[Number, int]  # with the minimum bids
    future: tuple[Number, ...]
    discount: Number | None
    deck_size: int
    cards_before_step_3: int | None  # anyone can count them: the card starts at the bottom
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

    @property
    def plant_limit(self) -> int:
        return tables.PLANT_LIMIT[len(self.players)]

    @property
    def step_2_cities(self) -> int:
        return self.rules.step_2_cities[len(self.players)]

    @property
    def end_cities(self) -> int:
        return tables.END_CITIES[len(self.players)]

    @property
    def largest_network(self) -> int:
        return max(len(player.cities) for player in self.players)

    @property
    def grid(self) -> Grid:
        return grid_for(self.rules.map, self.regions)

    def network_of(self, player: PlayerView) -> Network:
        return Network(self.grid, self.houses, self.round, self.step, player.cities, player.jumped)

    @property
    def network(self) -> Network:
        return self.network_of(self.me)

    @cached_property
    def choices(self) -> Choices | None:
        """What this seat can do now, with prices; None if it is not to move."""
        return choices_for(self) if self.seat in self.to_move else None


def view_of(state: State, rules: Rules, seat: int | None) -> View:
    open_money = state.options.open_money or state.phase == "over"
    for_sale = rules.for_sale(state)
    backs_tell = rules.edition.low_backs and bool(state.deck)
    return View(
        seat=seat,
        rules=rules,
        options=state.options,
        regions=state.regions,
        round=state.round,
        step=state.step,
        phase=state.phase,
        task=rounds.task(state),
        order=state.order,
        waiting=state.waiting,
        to_move=state.to_move,
        players=tuple(
            PlayerView(
                at, p.money if open_money or at == seat else None, p.plants, p.fuel, p.cities, p.jumped
            )
            for at, p in enumerate(state.players)
        ),
        houses=dict(state.houses),
        fuel=state.fuel,
        supply=state.supply,
        fuel_prices=rules.fuel_prices(state),
        resupply=tuple(rules.resupply(state, step) for step in (1, 2, 3)),
        for_sale={plant: rules.minimum_bid(state, plant) for plant in for_sale},
        future=state.market[len(for_sale) :],
        discount=state.discount,
        deck_size=len(state.deck),
        cards_before_step_3=state.deck.index(STEP_3) if STEP_3 in state.deck else None,
        top_card=("low" if is_low(state.deck[0]) else "high") if backs_tell else None,
        step_3_due=state.step_3_due,
        discards=state.discards,
        sales=state.sales,
        auction=state.auction,
        scrapping=state.scrapping,
        result=state.result,
    )
