"""Regions, as players speak of them."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engines.power_grid import Settings
from games.engines.power_grid.boards import BOARDS, rules_of
from games.engines.power_grid.phases.picking import outcomes
from games.engines.power_grid.plants import Plant
from games.engines.power_grid.rules import Rules

NAMES = {
    "austria": _("Austria"),
    "baltic": _("Baltic states"),
    "capital": _("Capital region"),
    "centre": _("Centre"),
    "czechia": _("Czechia"),
    "denmark": _("Denmark"),
    "east": _("East"),
    "east-poland": _("East Poland"),
    "east-siberia": _("East Siberia"),
    "far-south": _("Far south"),
    "finland": _("Finland"),
    "flanders": _("Flanders"),
    "hungary": _("Hungary"),
    "ireland": _("Republic of Ireland"),
    "levant": _("Levant"),
    "north": _("North"),
    "north-centre": _("North centre"),
    "north-east": _("North-east"),
    "north-england": _("North England"),
    "north-sweden": _("North Sweden"),
    "north-west": _("North-west"),
    "northern-ireland": _("Northern Ireland"),
    "norway": _("Norway"),
    "portugal": _("Portugal"),
    "randstad": _("Randstad"),
    "scotland": _("Scotland"),
    "slovakia": _("Slovakia"),
    "south": _("South"),
    "south-east": _("South-east"),
    "south-england": _("South England"),
    "south-sweden": _("South Sweden"),
    "south-west": _("South-west"),
    "urals": pgettext_lazy("region", "Urals"),
    "wales": _("Wales"),
    "west": _("West"),
    "west-poland": _("West Poland"),
    "west-siberia": _("West Siberia"),
}


def name_of(region: str) -> str:
    """A board's only region has the board's key and name."""
    return gettext(BOARDS[region].name) if region in BOARDS else str(NAMES.get(region, region))


def plants_brought(rules: Rules, region: str) -> list[Plant]:
    """The cards that stand in for the usual ones where this region is in play."""
    usual = rules.cards(())
    return [plant for number, plant in sorted(rules.cards((region,)).items()) if plant != usual.get(number)]


def how_settled(settings: Settings) -> str:
    if len(outcomes(rules_of(settings), settings.players)) == 1:
        return gettext("The whole map is in play.")
    if settings.regions:
        return gettext("The host has chosen the regions.")
    if settings.options.get("pick_regions"):
        return gettext("The players pick the regions in turn.")
    return gettext("The regions are drawn at the start.")
