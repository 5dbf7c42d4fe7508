"""A turning point in sentences: what was played, what came of it, and the move that it is set against."""

from collections.abc import Sequence
from typing import Any, NamedTuple, assert_never

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engines.power_grid import Bid, Build, Buy, Move, Offer, Pass, Pick, Power, Scrap, View
from games.engines.power_grid.plants import Number
from games.engines.power_grid.prices import fuel_price, price_houses
from games.engines.power_grid.storage import fuelled_capacity
from games.ui.lists import listed
from games.ui.power_grid import regions, words
from games.ui.protocol import Decision, Seat


class Forms(NamedTuple):
    """The ways to say one move."""

    own: str
    named: str
    instead: str


def word_turning_point(decision: Decision, seats: Sequence[Seat]) -> str:
    view: View = decision.view
    played, other, seat = decision.played, decision.other, seats[view.me.seat]
    forms, outcome = _forms(view, played, other), _outcome(decision, seats)
    if _is_winning_bid(decision):
        forms, outcome = _purchase_forms(), ""
    did = (forms.own if seat.is_you else forms.named) % {**_values(view, played), "name": seat.name}
    move = _change(view, played, other) or _forms(view, other, played).instead % _values(view, other)
    if decision.was_better:
        against = _("The plain move was to %(move)s.") % {"move": move}
    else:
        against = _("The expert would %(move)s.") % {"move": move}
    return " ".join(filter(None, [did, outcome, against, _other_outcome(decision, seats)]))


def _forms(view: View, move: Move, other: Move) -> Forms:
    match move:
        case Offer() | Bid() | Pass():
            return _auction_forms(view, move)
        case Scrap() if isinstance(other, Scrap) and other.plant == move.plant:
            return Forms(
                _("You gave up %(fuel)s with plant %(plant)s."),
                _("%(name)s gave up %(fuel)s with plant %(plant)s."),
                pgettext("a move, after: The expert would", "give up %(fuel)s"),
            )
        case Scrap():
            return Forms(
                _("You scrapped plant %(plant)s."),
                _("%(name)s scrapped plant %(plant)s."),
                pgettext("a move, after: The expert would", "scrap plant %(plant)s"),
            )
        case Buy() if move.fuel.total:
            return Forms(
                _("You bought %(fuel)s for %(price)d."),
                _("%(name)s bought %(fuel)s for %(price)d."),
                pgettext("a move, after: The expert would", "buy %(fuel)s for %(price)d"),
            )
        case Buy():
            return Forms(
                _("You bought no fuel."),
                _("%(name)s bought no fuel."),
                pgettext("a move, after: The expert would", "buy no fuel"),
            )
        case Build() if move.cities:
            return Forms(
                _("You built in %(cities)s for %(price)d."),
                _("%(name)s built in %(cities)s for %(price)d."),
                pgettext("a move, after: The expert would", "build in %(cities)s for %(price)d"),
            )
        case Build():
            return Forms(
                _("You built nothing."),
                _("%(name)s built nothing."),
                pgettext("a move, after: The expert would", "build nothing"),
            )
        case Power():
            return _power_forms(move, other)
        case Pick():
            return Forms(
                _("You picked %(region)s."),
                _("%(name)s picked %(region)s."),
                pgettext("a move, after: The expert would", "pick %(region)s"),
            )
        case _:
            assert_never(move)


def _auction_forms(view: View, move: Offer | Bid | Pass) -> Forms:
    match move:
        case Offer() if len(view.waiting) == 1:
            return _purchase_forms()
        case Offer():
            return Forms(
                _("You offered plant %(plant)s at %(price)d."),
                _("%(name)s offered plant %(plant)s at %(price)d."),
                pgettext("a move, after: The expert would", "offer plant %(plant)s at %(price)d"),
            )
        case Bid():
            return Forms(
                _("You bid %(price)d for plant %(plant)s."),
                _("%(name)s bid %(price)d for plant %(plant)s."),
                pgettext("a move, after: The expert would", "bid %(price)d"),
            )
        case Pass() if view.auction:
            return Forms(
                _("You passed on plant %(plant)s at %(price)d."),
                _("%(name)s passed on plant %(plant)s at %(price)d."),
                pgettext("a move, after: The expert would", "pass"),
            )
        case Pass():
            return Forms(
                _("You chose no plant."),
                _("%(name)s chose no plant."),
                pgettext("a move, after: The expert would", "buy no plant"),
            )


def _purchase_forms() -> Forms:
    return Forms(
        _("You bought plant %(plant)s for %(price)d."),
        _("%(name)s bought plant %(plant)s for %(price)d."),
        pgettext("a move, after: The expert would", "buy plant %(plant)s for %(price)d"),
    )


def _is_winning_bid(decision: Decision) -> bool:
    move, sale = decision.played, next((event for event in decision.sequel if event.kind == "won"), None)
    if not (isinstance(move, Offer | Bid) and sale):
        return False
    return (sale.seat, sale.values["price"]) == (move.seat, move.bid)


def _power_forms(move: Power, other: Move) -> Forms:
    if isinstance(other, Power) and move.sell != other.sell:
        if move.sell:
            sell = pgettext("a move, after: The expert would", "sell")
            return Forms(
                _("You sold at this round’s price."), _("%(name)s sold at this round’s price."), sell
            )
        hold = pgettext("a move, after: The expert would", "sell nothing")
        return Forms(_("You sold nothing."), _("%(name)s sold nothing."), hold)
    return Forms(
        _("You powered %(cities)s on %(fuel)s."),
        _("%(name)s powered %(cities)s on %(fuel)s."),
        pgettext("a move, after: The expert would", "power %(cities)s on %(fuel)s"),
    )


def _values(view: View, move: Move) -> dict[str, Any]:
    match move:
        case Offer():
            price = view.for_sale[move.plant] if len(view.waiting) == 1 else move.bid
            return {"plant": words.plant_name(move.plant), "price": price}
        case Bid() | Pass() if view.auction:
            price = move.bid if isinstance(move, Bid) else view.auction.bid
            return {"plant": words.plant_name(view.auction.plant), "price": price}
        case Scrap():
            dropped = words.amounts(move.drop.counts() if move.drop else {})
            return {"plant": words.plant_name(move.plant), "fuel": dropped or _("no fuel")}
        case Buy():
            market = next((each for each in view.fuel_markets if each.key == move.market), view.fuel_market)
            fuel = words.amounts(move.fuel.counts())
            if len(view.fuel_markets) > 1:
                fuel = f"{fuel} ({_(market.name)})"
            return {"fuel": fuel, "price": fuel_price(market.prices, move.fuel)}
        case Build():
            houses = price_houses(view.rules, view.network, move.cities, move.special)
            return {"cities": _cities(view, move.cities), "price": sum(house.price for house in houses)}
        case Power():
            powered = min(view.cards.capacity(move.plants), len(view.me.cities))
            return {
                "cities": words.cities(powered),
                "fuel": words.amounts(move.fuel.counts()) or _("no fuel"),
            }
        case Pick():
            return {"region": regions.name_of(move.region)}
    return {}


def _cities(view: View, cities: Sequence[str]) -> str:
    return listed(words.city(view, city) for city in cities)


def _change(view: View, played: Move, other: Move) -> str:
    """Of two builds that differ only in how far they go, the difference says more than a second list."""
    if not (isinstance(played, Build) and isinstance(other, Build) and played.cities and other.cities):
        return ""
    more = [city for city in other.cities if city not in played.cities]
    fewer = [city for city in played.cities if city not in other.cities]
    extra = _values(view, other)["price"] - _values(view, played)["price"]
    if more and not fewer and extra > 0:
        wording = pgettext("a move, after: The expert would", "add %(cities)s, for %(price)d more")
    elif fewer and not more and extra < 0:
        wording = pgettext("a move, after: The expert would", "leave out %(cities)s, and keep %(price)d")
    else:
        return ""
    return wording % {"cities": _cities(view, more or fewer), "price": abs(extra)}


def _outcome(decision: Decision, seats: Sequence[Seat]) -> str:
    """What came of the move that was played."""
    view, played, other = decision.view, decision.played, decision.other
    if view.auction:
        return _sale(decision, view.auction.plant, seats)
    if isinstance(played, Offer) and len(view.waiting) > 1:
        return _sale(decision, played.plant, seats)
    if isinstance(played, Build) and isinstance(other, Build):
        largest, instead = _largest(view, played), _largest(view, other)
        if largest >= view.end_cities > instead:
            return _("That ended the game.")
        if view.reaches_step_2(largest) and not view.reaches_step_2(instead):
            return _("That started Step 2.")
    return ""


def _other_outcome(decision: Decision, seats: Sequence[Seat]) -> str:
    """What would have come of the other move, or what became of its plant."""
    view, played, other = decision.view, decision.played, decision.other
    if isinstance(played, Buy) and isinstance(other, Buy):
        return _other_fuel(view, played, other, was_better=decision.was_better)
    if isinstance(played, Build) and isinstance(other, Build):
        return _other_network(view, played, other)
    if isinstance(other, Offer) and not (isinstance(played, Offer) and played.plant == other.plant):
        return _sale(decision, other.plant, seats)
    return ""


def _sale(decision: Decision, plant: Number, seats: Sequence[Seat]) -> str:
    for event in decision.sequel:
        if event.kind == "won" and event.values["plant"] == plant and event.seat is not None:
            buyer = seats[event.seat]
            wording = _("You got it for %(price)d.") if buyer.is_you else _("%(name)s got it for %(price)d.")
            return wording % {"name": buyer.name, "price": event.values["price"]}
    return ""


def _other_fuel(view: View, played: Buy, other: Buy, *, was_better: bool) -> str:
    had, instead = (
        fuelled_capacity(view.cards, view.me.plants, view.me.fuel + move.fuel) for move in (played, other)
    )
    if view.rules.buys_singly:  # there, one token says little of the round's fuel
        return ""
    if had == instead:
        return "" if was_better else _why_other_fuel(view, played, other)
    better, worse = (had, instead) if was_better else (instead, had)
    if len(view.me.cities) <= better < worse:  # it saves money, and this would make it sound like a loss
        return ""
    values = {"cities": words.cities(instead), "count": had}
    return _("That would be enough for %(cities)s instead of %(count)d.") % values


def _why_other_fuel(view: View, played: Buy, other: Buy) -> str:
    if other.fuel.total > played.fuel.total:
        return _("That would lay in a stock, and leave less for the others.")
    saving = _values(view, played)["price"] - _values(view, other)["price"]
    return _("That would power as many, and save %(price)d.") % {"price": saving} if saving > 0 else ""


def _other_network(view: View, played: Build, other: Build) -> str:
    held, instead = (len(view.me.cities) + len(move.cities) for move in (played, other))
    values = {"cities": words.cities(instead), "count": held}
    if _largest(view, other) >= view.end_cities > _largest(view, played):
        return _("That would make %(cities)s, and end the game.") % values
    return _("That would make %(cities)s instead of %(count)d.") % values if held != instead else ""


def _largest(view: View, move: Build) -> int:
    return max(len(view.me.cities) + len(move.cities), view.largest_network)
