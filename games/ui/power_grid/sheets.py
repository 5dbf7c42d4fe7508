"""The aids that can be opened at any time."""

from collections.abc import Sequence

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.engines.power_grid import View
from games.engines.power_grid.fuel import KINDS
from games.ui.power_grid import panels, words
from games.ui.power_grid.cards import Card, market_card
from games.ui.power_grid.city_names import alphabetical
from games.ui.power_grid.special_rules import special_rules
from games.ui.protocol import Context, Seat, Sheet


def plant_market(view: View) -> Context:
    return {
        "for_sale": [market_card(view, plant) for plant in view.for_sale],
        "future": [market_card(view, plant) for plant in view.future],
        "step_3_card": view.step_3_due and view.phase == "auction",
    }


def _players(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    rows = panels.player_rows(view, seats)
    rows.sort(key=lambda row: str(row.seat.number) != entered.get("seat"))
    return {
        "rows": [(row, alphabetical(words.city(view, city) for city in row.player.cities)) for row in rows],
        "special_house_words": view.rules.special_house_words,
    }


def _plants(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    seen = {*view.for_sale, *view.future, *view.discards, *(sale.plant for sale in view.sales)}
    return {
        **plant_market(view),
        "unseen": [Card(view.cards[plant]) for plant in view.rules.plants if plant not in seen],
        "gone": [words.plant_name(plant) for plant in sorted(view.discards)],
    }


def _income_and_resupply(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    return {
        "incomes": [(cities, view.rules.income(cities)) for cities in range(len(view.rules.incomes))],
        "powered": None if view.seat is None else min(len(view.me.cities), view.me.capacity),
        "resupply": [
            (kind, words.FUELS[kind], [fuel[kind] for fuel in view.resupply], view.supply[kind])
            for kind in KINDS
        ],
    }


def _rules(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    return {"special_rules": special_rules(view.rules, view.options)}


SHEETS = {
    "tables": Sheet(_("Tables"), "games/power_grid/sheets/income_and_resupply.html", _income_and_resupply),
    "plants": Sheet(_("Plants"), "games/power_grid/sheets/plants.html", _plants, in_top_bar=False),
    "players": Sheet(_("Players"), "games/power_grid/sheets/players.html", _players, in_top_bar=False),
    "rules": Sheet(_("Rules"), "games/power_grid/sheets/rules.html", _rules),
}
