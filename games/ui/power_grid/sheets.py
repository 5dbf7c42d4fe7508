"""The aids that can be opened at any time."""

from collections.abc import Sequence

from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engines.power_grid import View
from games.engines.power_grid.fuel import KINDS
from games.ui.power_grid import deck_list, fuel_market, panels, words
from games.ui.power_grid.cards import Card, market_card
from games.ui.power_grid.city_names import alphabetical
from games.ui.power_grid.special_rules import special_rules
from games.ui.protocol import Context, Seat, Sheet

UPCOMING_SHOWN = 4  # of the deck's known cards, where there is no future market


def _until_step(view: View) -> str:
    if (count := view.cards_before_step_3) is None:
        return ""
    values = {"count": count, "step": view.rules.step_of_card(view.facts)}
    if not view.rules.hides_step_3_card:
        wording = ngettext(
            "%(count)d card before Step %(step)d", "%(count)d cards before Step %(step)d", count
        )
    elif count:
        wording = gettext("%(count)d or more before Step %(step)d")
    else:
        wording = gettext("Step %(step)d may come next")
    return wording % values


def plant_market(view: View) -> Context:
    upcoming = () if view.future else view.next_plants[:UPCOMING_SHOWN]
    return {
        "for_sale": tuple(market_card(view, plant) for plant in view.for_sale),
        "future": tuple(market_card(view, plant) for plant in view.future),
        "upcoming": tuple(Card(view.cards[plant]) for plant in upcoming),
        "step_card": view.coming_step if view.coming_step > view.step and view.phase == "auction" else None,
        "until_step": _until_step(view),
    }


def _players(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    rows = panels.player_rows(view, seats)
    rows.sort(key=lambda row: str(row.seat.number) != entered.get("seat"))
    return {
        "rows": [(row, alphabetical(words.city(view, city) for city in row.player.cities)) for row in rows],
        "special_house_words": view.rules.special_house_words,
    }


def _plants(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    return {
        **plant_market(view),
        "upcoming": (),  # the groups have them all
        "groups": deck_list.groups(view),
        "never_dealt": [words.plant_name(plant) for plant in deck_list.never_dealt(view)],
        "gone": [words.plant_name(plant) for plant in sorted(view.discards)],
    }


def _income_and_resupply(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    fuels = fuel_market.market_rows(view)
    return {
        "incomes": [(cities, view.rules.income(cities)) for cities in range(len(view.rules.incomes))],
        "powered": None if view.seat is None else min(len(view.me.cities), view.me.capacity),
        "resupply": [
            (row, stock, [fuel[row.kind] for fuel in market.resupply], view.supply[row.kind])
            for row in fuels.rows
            for stock, market in zip(row.stocks, view.fuel_markets, strict=True)
            if stock.spaces
        ],
        "refilled_first": next((gettext(each.name) for each in view.fuel_markets if each.refilled_first), ""),
        "not_sold": [words.FUELS[kind] for kind in KINDS if kind not in fuel_market.kinds_sold(view)],
        "fuel_notes": fuels.notes,
    }


def _rules(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    return {"special_rules": special_rules(view.rules, view.options)}


SHEETS = {
    "tables": Sheet(_("Tables"), "games/power_grid/sheets/income_and_resupply.html", _income_and_resupply),
    "plants": Sheet(_("Plants"), "games/power_grid/sheets/plants.html", _plants, in_top_bar=False),
    "players": Sheet(_("Players"), "games/power_grid/sheets/players.html", _players, in_top_bar=False),
    "rules": Sheet(_("Rules"), "games/power_grid/sheets/rules.html", _rules),
}
