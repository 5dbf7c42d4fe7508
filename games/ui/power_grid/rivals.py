"""How near a player is to ending the game, as anyone at the table can work it out."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.engines.power_grid import View, foresight
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.prices import next_houses, special_houses
from games.engines.power_grid.view import PlayerView
from games.ui.lists import listed
from games.ui.power_grid import words
from games.ui.power_grid.way_to_end import Way, cheapest_way, price_of
from games.ui.protocol import Seat

WITHIN_REACH = 5  # cities, for one building turn


def is_late(view: View) -> bool:
    return view.phase != "over" and view.end_cities - view.largest_network <= WITHIN_REACH


@dataclass(frozen=True)
class Rival:
    """Any player whom the reader looks at, and that may be the reader."""

    view: View
    seat: Seat

    @property
    def player(self) -> PlayerView:
        return self.view.players[self.seat.number]

    @property
    def has_built(self) -> bool:
        return self.view.has_finished("building", self.seat.number)

    @property
    def missing(self) -> int:
        return max(0, self.view.end_cities - len(self.player.cities))

    @property
    def builds_again(self) -> bool:
        view = self.view
        return view.phase != "over" and not (self.has_built and view.largest_network >= view.end_cities)

    @cached_property
    def network(self) -> Network:
        """As it will be at their next building turn, when a Step that is due has begun."""
        view, step = self.view, self.view.step
        if not self.builds_again:
            return view.network_of(self.player)
        if view.coming_step > step and (self.has_built or view.phase != "building"):
            step = view.coming_step
        elif self.has_built and foresight.starts_step_2(view):
            step = 2
        return view.network_of(self.player)._replace(step=step, round=view.round + self.has_built)

    @property
    def is_racing(self) -> bool:
        return self.builds_again and bool(self.player.cities and self.missing)

    @cached_property
    def way(self) -> Way:
        """Empty where they are not in the race, or too few slots are open."""
        return (self.is_racing and cheapest_way(self.view.rules, self.network, self.view.end_cities)) or ()

    @property
    def price(self) -> int:
        return price_of(self.way)

    @property
    def next_houses(self) -> list[House]:
        """Dearest first, so that of two in one city the cheaper comes later."""
        if not self.builds_again:
            return []
        rules, network = self.view.rules, self.network
        houses = [*next_houses(rules, network, network.grid.neighbours), *special_houses(rules, network)]
        return sorted(houses, key=lambda house: -house.price)

    @property
    def heading(self) -> str:
        values = {"price": self.price, "cities": words.cities(self.view.end_cities)}
        if self.way:
            mine = self.seat.is_you
            return (
                _("You need %(price)d for %(cities)s") if mine else _("Needs %(price)d for %(cities)s")
            ) % values
        if self.is_racing:
            return _("Too few slots are open for %(cities)s") % values
        return words.cities(len(self.player.cities)) if self.player.cities else _("No city yet")

    @property
    def cities(self) -> str:
        """Those on the way. A long list is left to the map, which shows them all."""
        named = [self._priced(house) for house in self.way]
        if len(named) > WITHIN_REACH + 1:
            rest = _("%(count)d more") % {"count": len(named) - WITHIN_REACH + 1}
            named = [*named[: WITHIN_REACH - 1], rest]
        return listed(named)

    def _priced(self, house: House) -> str:
        text = f"{words.city(self.view, house.city)}\N{NO-BREAK SPACE}{house.price}"
        special = self.view.rules.special_house_words
        return f"{text} ({_(special.price)})" if house.special and special else text

    @property
    def power(self) -> str:
        if self.seat.is_you:
            wording = _("You have the fuel to power %(count)d.")
        elif self.view.has_finished("fuel", self.seat.number):
            wording = _("Has the fuel to power %(count)d.")
        else:
            wording = _("Has the fuel to power %(count)d, and may buy more.")
        return wording % {"count": self.player.fuelled_capacity}

    @property
    def could_end(self) -> bool:
        """Where money is secret, any way of a few cities may be within their means."""
        if self.has_built or not self.way:
            return False
        money = self.player.money
        return self.missing <= WITHIN_REACH if money is None else self.price <= money

    @property
    def warning(self) -> str:
        view = self.view
        if self.seat.is_you or not self.could_end:
            return ""
        order_may_change = view.phase == "auction" and view.rules.orders_after_auction
        if view.seat is None or order_may_change:
            return _("Could end the game this round.")
        if view.order.index(self.seat.number) > view.order.index(view.seat):  # the last in order builds first
            return _("Builds before you and could end the game this round.")
        return _("Builds after you and could end the game this round.")
