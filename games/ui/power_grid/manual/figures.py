"""The manual's tables, from the engine's data."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.engines.power_grid import power_grid, tables
from games.engines.power_grid.fuel import KINDS, SPACES
from games.engines.power_grid.rules import Rules
from games.ui.power_grid import words
from games.ui.protocol import Context


class Row(NamedTuple):
    label: StrOrPromise
    cells: list[int | str]
    icon: str = ""


def by_players(rules: Rules) -> Context:
    counts = power_grid.seats
    sizes = (
        (_("Regions in play"), tables.REGIONS),
        (_("Plants that you may keep"), tables.PLANT_LIMIT),
        (_("Cities that start Step 2"), rules.step_2_cities),
        (_("Cities that end the game"), tables.END_CITIES),
    )
    refills = {kind: ["/".join(map(str, rules.resupply_table[kind][n])) for n in counts] for kind in KINDS}
    return {
        "player_counts": counts,
        "sizes": [Row(label, [table[count] for count in counts]) for label, table in sizes],
        "refills": [Row(words.FUELS[kind], [*cells], kind) for kind, cells in refills.items()],
    }


def price_ranges() -> list[Row]:
    return [Row(words.FUELS[kind], [min(SPACES[kind]), max(SPACES[kind])], kind) for kind in KINDS]


def incomes(rules: Rules) -> list[tuple[int, int]]:
    return [(cities, rules.income(cities)) for cities in range(len(tables.INCOME))]
