"""The manual's rows of figures, from a board's rules."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.engines.power_grid import power_grid
from games.engines.power_grid.fuel import KINDS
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
        (_("Regions in play"), rules.region_count),
        (_("Plants that you may keep"), rules.plant_limit),
        (_("Cities that start Step 2"), rules.step_2_cities),
        (_("Cities that end the game"), rules.end_cities),
    )
    refills = {kind: ["/".join(map(str, rules.resupply_table[kind][n])) for n in counts] for kind in KINDS}
    return {
        "player_counts": counts,
        "sizes": [Row(label, [size[count] for count in counts]) for label, size in sizes],
        "refills": [Row(words.FUELS[kind], [*cells], kind) for kind, cells in refills.items()],
    }


def price_ranges(rules: Rules) -> list[Row]:
    tracks = rules.fuel_spaces.items()
    return [Row(words.FUELS[kind], [spaces[0], spaces[-1]], kind) for kind, spaces in tracks if spaces]


def incomes(rules: Rules) -> list[tuple[int, int]]:
    return [(cities, rules.income(cities)) for cities in range(len(rules.incomes))]
