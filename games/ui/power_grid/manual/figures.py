"""The manual's rows of figures, from a board's rules."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from games.engines.power_grid import Settings, View, power_grid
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
    return {
        "player_counts": counts,
        "has_steps": rules.has_steps,
        "sizes": [Row(label, [size[count] for count in counts]) for label, size in sizes if size],
        "refills": _refills(rules) + _demand(rules),
        "boxed": _boxed(rules),
    }


def _refills(rules: Rules) -> list[Row]:
    by_players = [opening(rules, count).fuel_markets for count in power_grid.seats]
    steps = 3 if rules.has_steps else 1
    return [
        Row(
            f"{words.FUELS[kind]} ({_(markets[0].name)})" if markets[0].name else words.FUELS[kind],
            ["/".join(str(fuel[kind]) for fuel in market.resupply[:steps]) for market in markets],
            kind,
        )
        for markets in zip(*by_players, strict=True)
        for kind in KINDS
        if markets[0].spaces[kind]
    ]


def _demand(rules: Rules) -> list[Row]:
    """What a board's own market loses in each round."""
    facts = rules.facts_type()
    gauges = [[rules.gauge(facts, count, step) for step in (1, 2, 3)] for count in power_grid.seats]
    first = gauges[0][0]
    if not first or first.demand is None:
        return []
    amounts = ["/".join(str(gauge.demand) for gauge in steps if gauge) for steps in gauges]
    return [Row(_("Demand (%(market)s)") % {"market": _(first.name)}, amounts, first.token)]


def _boxed(rules: Rules) -> list[tuple[str, str]]:
    """Where they differ by the number of players: those numbers, and the plants that are out of the game."""
    alike: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for count in power_grid.seats if rules.boxed_by_players else ():
        alike[tuple(sorted((*rules.boxed_plants, *rules.boxed_by_players.get(count, ()))))].append(str(count))
    return [(", ".join(counts), ", ".join(map(str, plants))) for plants, counts in alike.items()]


def opening(rules: Rules, players: int) -> View:
    """The start of a game on the whole map. Nothing that a page shows of it depends on the deal."""
    settings = Settings(board=rules.key, edition=rules.edition.key, players=players, revision=rules.revision)
    setup = replace(power_grid.deal(settings, Random(0)), regions=rules.map.region_ids, blocked=())
    return power_grid.view(power_grid.start(settings, setup), None)


def price_ranges(rules: Rules) -> list[Row]:
    tracks = rules.fuel_spaces.items()
    return [Row(words.FUELS[kind], [spaces[0], spaces[-1]], kind) for kind, spaces in tracks if spaces]


def incomes(rules: Rules) -> list[tuple[int, int]]:
    return [(cities, rules.income(cities)) for cities in range(len(rules.incomes))]
