"""The sentence for each event, and for whoever is awaited."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.engines.power_grid import View
from games.engines.power_grid.moves import SPECIAL_KEY
from games.engines.protocol import Event
from games.ui.lists import listed
from games.ui.power_grid import regions, words
from games.ui.power_grid.changes import leaves_market
from games.ui.protocol import Seat, Sentence

WORDINGS = {
    "picked": gettext_noop("%(name)s picked the region %(regions)s"),
    "regions": gettext_noop("The regions in play: %(regions)s"),
    "offered": gettext_noop("%(name)s offered plant %(plant)s at %(bid)s"),
    "bid": gettext_noop("%(name)s raised to %(bid)s"),
    "passed": gettext_noop("%(name)s passed on plant %(plant)s"),
    "declined": gettext_noop("%(name)s buys no plant this round"),
    "won": gettext_noop("%(name)s bought plant %(plant)s for %(price)s"),
    "scrapped": gettext_noop("%(name)s scrapped plant %(plant)s and lost %(fuel)s"),
    "bought": gettext_noop("%(name)s bought %(fuel)s for %(price)s"),
    "built": gettext_noop("%(name)s built in %(cities)s for %(price)s"),
    "powered": gettext_noop("%(name)s powered %(cities)s and earned %(income)s"),
    "step": gettext_noop("Step %(step)s began"),
    "step_3_card": gettext_noop("The Step 3 card was drawn, and the deck shuffled"),
    "over": gettext_noop("The game ended: a network has reached %(end)s"),
    "order": gettext_noop("Turn order: %(order)s"),
    "drawn": gettext_noop("Plant %(plant)s entered the market"),
    "buried": gettext_noop("Plant %(plant)s went under the deck"),
    "resupplied": gettext_noop("The fuel market got %(fuel)s"),
}
SO_FAR = gettext_noop("%(name)s has bought %(fuel)s for %(price)s so far")
# Where the fuel or the list of cities is empty.
NOTHING = {
    "scrapped": gettext_noop("%(name)s scrapped plant %(plant)s"),
    "bought": gettext_noop("%(name)s bought no fuel"),
    "built": gettext_noop("%(name)s built nothing"),
    "resupplied": gettext_noop("The supply had no fuel for the market"),
}
REMOVALS = {
    "below_discount": gettext_noop("Plant %(plant)s was drawn below the discount: both are gone"),
    "declined": gettext_noop("Plant %(plant)s left the market at the round’s first pass"),
    "discount": gettext_noop("Plant %(plant)s left the market: nobody took the discount"),
    "flux": gettext_noop("Plant %(plant)s left the market as the Flux Generator came in"),
    "obsolete": gettext_noop("Plant %(plant)s left the market: a network has outgrown it"),
    "round_end": gettext_noop("Plant %(plant)s left the market at the end of the round"),
    "step_2": gettext_noop("Plant %(plant)s left the market for Step 2"),
    "step_3": gettext_noop("Plant %(plant)s left the market for Step 3"),
    "unsold": gettext_noop("Plant %(plant)s left the market: no plant was sold"),
}
MINOR = {"order", "drawn", "buried", "resupplied", "removed"}


def sentence(event: Event, view: View, seats: Sequence[Seat]) -> Sentence:
    values = _in_words(event, view, seats) | _regions_in_words(event)
    own = view.rules.wordings
    if event.kind == "removed":
        wording = own.get(values["why"]) or REMOVALS[values["why"]]
    elif "in_all" in values and event.values["fuel"]:
        wording = SO_FAR
    elif event.kind in NOTHING and "" in (values.get("fuel"), values.get("cities")):
        wording = NOTHING[event.kind]
    elif event.values.get(SPECIAL_KEY) and (special := view.rules.special_house_words):
        wording = special.built
    else:
        wording = own.get(event.kind) or WORDINGS[event.kind]
    minor = event.kind in MINOR or leaves_market(event)
    return Sentence(_(wording), values, minor=minor, fleeting=event.kind in ("bid", "passed"))


def _in_words(event: Event, view: View, seats: Sequence[Seat]) -> dict[str, Any]:
    values = {**event.values, **event.values.get("in_all", {})}
    if event.seat is not None:
        values["name"] = seats[event.seat].name
    if "plant" in values:
        values["plant"] = words.plant_name(values["plant"])
    if "fuel" in values:
        values["fuel"] = words.amounts(values["fuel"])
    if "market" in values:
        values["market"] = next(_(each.name) for each in view.fuel_markets if each.key == values["market"])
    if event.kind == "built":
        values["cities"] = listed(words.city(view, city) for city in values["cities"])
        if special := values.pop(SPECIAL_KEY):
            values["city"] = words.city(view, special)
    elif event.kind == "powered":
        values["cities"] = words.cities(values["cities"])
    elif event.kind == "over":
        values["end"] = words.cities(view.end_cities)
    elif event.kind == "order":
        values["order"] = ", ".join(seats[seat].name for seat in values["order"])
    return values


def _regions_in_words(event: Event) -> dict[str, str]:
    named = event.values.get("regions")
    return {"regions": listed(map(regions.name_of, named))} if named else {}


def market_news(events: Sequence[Event]) -> Sentence | None:
    """A plant that came and went again is no news. One that was bought has its own line."""
    came = {event.values["plant"] for event in events if event.kind == "drawn"}
    went = {event.values["plant"] for event in events if leaves_market(event)}
    came, went = came - went, went - came
    if came and went:
        wording = _("New in the plant market: %(came)s. Gone from it: %(went)s")
    elif came or went:
        wording = (
            _("New in the plant market: %(came)s") if came else _("Gone from the plant market: %(went)s")
        )
    else:
        return None
    names = [listed(map(words.plant_name, sorted(plants))) for plants in (came, went)]
    return Sentence(wording, {"came": names[0], "went": names[1]})


def raises(events: Sequence[Event], seats: Sequence[Seat]) -> Sentence:
    last = events[-1]
    assert last.seat is not None
    wording = ngettext(
        "%(name)s led at %(bid)s after %(count)s automatic raise",
        "%(name)s led at %(bid)s after %(count)s automatic raises",
        len(events),
    )
    return Sentence(
        wording,
        {"name": seats[last.seat].name, "bid": last.values["bid"], "count": len(events)},
        fleeting=True,
    )


def activity(view: View, awaited: Sequence[Seat]) -> Sentence:
    count = len(awaited)
    wording = {
        "pick": _("%(name)s is picking a region"),
        "offer": _("%(name)s is choosing a plant"),
        "bid": ngettext(
            "%(name)s is bidding on plant %(plant)s", "%(name)s are bidding on plant %(plant)s", count
        ),
        "scrap": _("%(name)s is scrapping a plant"),
        "buy": _("%(name)s is buying fuel"),
        "build": _("%(name)s is building"),
        "power": ngettext("%(name)s is powering cities", "%(name)s are powering cities", count),
    }[view.task or "power"]
    plant = words.plant_name(view.auction.plant) if view.auction else ""
    return Sentence(wording, {"name": listed(seat.name for seat in awaited), "plant": plant})
