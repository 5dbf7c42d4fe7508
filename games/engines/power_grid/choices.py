"""What the seat to move can do, with prices. Worked out from its view alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, assert_never

from games.engines.power_grid import storage
from games.engines.power_grid.fuel import KINDS, Fuel
from games.engines.power_grid.network import House
from games.engines.power_grid.phases import picking
from games.engines.power_grid.plants import Number
from games.engines.power_grid.prices import next_houses, special_houses

if TYPE_CHECKING:
    from games.engines.power_grid.view import PlayerView, View


@dataclass(frozen=True)
class PickChoices:
    regions: tuple[str, ...]
    outcomes: list[tuple[str, ...]]  # the sets that can still come of the picks


@dataclass(frozen=True)
class OfferChoices:
    plants: Mapping[Number, int]  # those that the seat can pay for, with their minimum bids
    may_pass: bool
    last_buyer: bool  # gets the plant at once for its minimum bid
    lost_by_passing: Number | None = None  # the plant that would then leave the market


@dataclass(frozen=True)
class BidChoices:
    bids: range  # passing is always allowed


@dataclass(frozen=True)
class ScrapChoices:
    drops: Mapping[Number, list[Fuel]]  # each plant that may go, with the ways to drop fuel


@dataclass(frozen=True)
class BuyChoices:
    prices: Mapping[str, tuple[int, ...]]  # of the tokens that fit, if no other kind is bought


@dataclass(frozen=True)
class BuildChoices:
    houses: list[House]  # what the next house would cost, cheapest first, affordable or not
    specials: list[House]  # houses on the board's special terms, which the player has to ask for

    @property
    def jumps(self) -> list[House]:
        """The released name of `specials`."""
        return self.specials


@dataclass(frozen=True)
class PowerChoices:
    runs: list[storage.Run]


Choices = PickChoices | OfferChoices | BidChoices | ScrapChoices | BuyChoices | BuildChoices | PowerChoices


def choices_for(view: "View") -> Choices:
    me, cards = view.me, view.cards
    assert view.task, "the game is over"
    match view.task:
        case "pick":
            so_far = view.rules, len(view.players), view.regions
            return PickChoices(picking.open_regions(*so_far), picking.outcomes(*so_far))
        case "offer":
            affordable = {
                plant: bid
                for plant, bid in view.for_sale.items()
                if bid <= view.money and plant not in view.barred
            }
            bought = sum(sale.round == view.round for sale in view.sales)
            lost = view.rules.lost_by_declining(
                [*view.for_sale], len(view.players) - len(view.waiting) - bought
            )
            may_pass = view.round > 1 or bool(me.plants)
            return OfferChoices(affordable, may_pass, len(view.waiting) == 1, lost_by_passing=lost)
        case "bid":
            assert view.auction
            most = 0 if view.auction.plant in view.barred else view.money
            return BidChoices(range(view.auction.bid + 1, most + 1))
        case "scrap":
            assert view.scrapping
            older = (plant for plant in cards.generating(me.plants) if plant != view.scrapping.plant)
            return ScrapChoices(
                {plant: storage.drops(cards, without(me.plants, plant), me.fuel) for plant in older}
            )
        case "buy":
            room = storage.storage(cards, me.plants)
            counts = {kind: room.most(kind, me.fuel) for kind in KINDS}
            if view.rules.buys_singly:
                counts = {kind: min(count, 1) for kind, count in counts.items()}
            return BuyChoices({kind: tuple(view.fuel_prices[kind][:count]) for kind, count in counts.items()})
        case "build":
            return build_choices(view)
        case "power":
            return PowerChoices(legal_runs(view, me))
        case _:
            assert_never(view.task)


def legal_runs(view: "View", player: "PlayerView") -> list[storage.Run]:
    runs = storage.runs(view.cards, player.plants, player.fuel, pooled=view.options.pooled_fuel)
    least = min(player.fuelled_capacity, len(player.cities)) if view.rules.must_power_most else 0
    return [run for run in runs if run.capacity >= least]


def build_choices(view: "View", planned: tuple[House, ...] = ()) -> BuildChoices:
    """The choices after some houses of this turn. Also serves for planning out of turn."""
    rules = view.rules
    network = rules.extend(view.network, *planned)
    return BuildChoices(next_houses(rules, network, network.grid.neighbours), special_houses(rules, network))


def without(plants: storage.Plants, plant: Number) -> storage.Plants:
    return tuple(other for other in plants if other != plant)
