"""The game's terms, as players say them."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engines.power_grid import Fuel, View
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.network import Grid, House
from games.engines.power_grid.plants import FLUX_GENERATOR, Number, Plant
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.signs import Note
from games.ui.lists import listed
from games.ui.power_grid.city_names import city_name

FUELS = {"coal": _("coal"), "oil": _("oil"), "garbage": _("garbage"), "uranium": _("uranium")}
PHASES = {
    "picking": _("Regions"),
    "auction": _("Auction"),
    "fuel": _("Fuel"),
    "building": _("Build"),
    "power": _("Power"),
    "over": _("Game over"),
}
TASKS = {
    "pick": _("Pick a region"),
    "offer": _("Choose a plant"),
    "bid": _("Bid or pass"),
    "scrap": _("Scrap a plant"),
    "buy": _("Buy fuel"),
    "build": _("Build in new cities"),
    "power": _("Power your cities"),
}
VERBS = {
    "pick": _("Choose"),
    "offer": _("Choose"),
    "bid": _("Bid"),
    "scrap": _("Scrap"),
    "buy": _("Buy"),
    "build": pgettext_lazy("verb", "Build"),
    "power": pgettext_lazy("verb", "Power"),
}


def plant_name(number: Number) -> str:
    return "33½" if number == FLUX_GENERATOR else str(number)


def amounts(counts: Mapping[str, int]) -> str:
    """As in "2 coal and 1 oil"."""
    wording = gettext("%(count)d %(fuel)s")
    return listed(
        wording % {"count": counts[kind], "fuel": FUELS[kind]} for kind in KINDS if counts.get(kind)
    )


def city(view: View, key: str) -> str:
    return city_name(view.rules.map.cities[key].name)


def cities(count: int) -> str:
    return ngettext("%(count)d city", "%(count)d cities", count) % {"count": count}


def note(said: Note, **values: object) -> str:
    return gettext(said.wording) % {**values, **said.values}


def burns(plant: Plant) -> str:
    if plant.sells:
        return gettext("A mine: it powers no city, and does not count towards the limit")
    if not plant.burns:
        return gettext("Needs no fuel")
    fuel = {**FUELS, "hybrid": _("coal or oil"), "flux": _("of any fuel")}[plant.fuel]
    return gettext("Burns %(count)d %(fuel)s") % {"count": plant.burns, "fuel": fuel}


def powers(plant: Plant) -> str:
    if plant.sells:
        return gettext("Earns %(count)d × the price of uranium each round") % {"count": plant.sells}
    return ngettext("Powers %(count)d city", "Powers %(count)d cities", plant.powers) % {
        "count": plant.powers
    }


def run(plants: Sequence[Number], fuel: Fuel) -> str:
    values = {"plants": listed(map(plant_name, plants)), "fuel": amounts(fuel.counts())}
    if not plants:
        return gettext("Run no plant")
    return (gettext("Run %(plants)s on %(fuel)s") if fuel.total else gettext("Run %(plants)s")) % values


def house_price(rules: Rules, grid: Grid, house: House) -> str:
    origin = house.origin and city_name(rules.map.cities[house.origin].name)
    values = {"link": house.link, "origin": origin, "slot": house.slot}
    if own := rules.price_note(grid, house):
        return note(own, **values)
    if house.origin:
        return gettext("%(link)d from %(origin)s + %(slot)d house") % values
    if house.special and (special := rules.special_house_words):
        return gettext(special.price)
    return gettext("First city: no route to pay")
