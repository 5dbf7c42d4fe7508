"""The aids that can be opened at any time."""

from collections.abc import Sequence

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.engines.power_grid import View
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.plants import FLUX_GENERATOR
from games.ui.power_grid import fuel_market, panels, words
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
    known = list(view.known_in_deck)
    seen = {*view.for_sale, *view.future, *view.discards, *known, *(sale.plant for sale in view.sales)}
    # The Flux Generator is shuffled in after some plants have been removed.
    flux = [FLUX_GENERATOR] if view.options.flux_generator and FLUX_GENERATOR not in seen else []
    is_shuffled = view.cards_before_step_3 is None
    piles = {
        "in_deck": known if is_shuffled else flux,
        "under_deck": [] if is_shuffled else known,
        "unseen": [plant for plant in view.rules.plants if plant not in seen],
    }
    return {
        **plant_market(view),
        **{name: [Card(view.cards[plant]) for plant in pile] for name, pile in piles.items()},
        "unseen_are_removed": view.deck_size == len(known) + len(flux) + (not is_shuffled),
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
        "short_refills": [row for row in fuel_market.market_rows(view) if row.at_most is not None],
    }


def _rules(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    return {"special_rules": special_rules(view.rules, view.options)}


SHEETS = {
    "tables": Sheet(_("Tables"), "games/power_grid/sheets/income_and_resupply.html", _income_and_resupply),
    "plants": Sheet(_("Plants"), "games/power_grid/sheets/plants.html", _plants, in_top_bar=False),
    "players": Sheet(_("Players"), "games/power_grid/sheets/players.html", _players, in_top_bar=False),
    "rules": Sheet(_("Rules"), "games/power_grid/sheets/rules.html", _rules),
}
