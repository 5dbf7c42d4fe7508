"""The manual's main page: the classic game on a plain board."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.engines.power_grid import View, power_grid
from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.editions import CLASSIC, RECHARGED
from games.engines.power_grid.map import USUAL_SLOTS
from games.engines.power_grid.network import Houses
from games.engines.power_grid.plants import FLUX_GENERATOR, HIGHEST_LOW_PLANT
from games.ui.power_grid import drawing, panels, routes, sheets
from games.ui.power_grid.capsule import Capsule
from games.ui.power_grid.cards import Card
from games.ui.power_grid.manual import examples, figures
from games.ui.power_grid.plans import BuildPlan
from games.ui.protocol import Context
from games.ui.teaching import Page

SAMPLE_PLANT = 15
ONE_OF_EACH = (20, 16, 12, 19, 23, 18)
CROP = (730, 204, 336, 296)  # of the building example's map: left, top, width, height
STEP_CITIES = ("boston", "chicago", "duluth")  # any three outside the crop, since ids must differ


def page() -> Page:
    played, ending = examples.first_round(), examples.last_round()
    opening = played["auction"].before
    rules = opening.rules
    context = {
        "contents": _contents(),
        "played": played,
        "fewest": power_grid.seats[0],
        "most": power_grid.seats[-1],
        "money": rules.starting_money,
        "end": opening.end_cities,
        "step_2": opening.step_2_cities,
        "limit": opening.plant_limit,
        "slots": [slot.cost for slot in USUAL_SLOTS],
        "sample": Card(opening.cards[SAMPLE_PLANT]),
        "kinds": [Card(opening.cards[number]) for number in ONE_OF_EACH],
        "all_plants": [Card(opening.cards[number]) for number in rules.plants],
        "flux": Card(opening.cards[FLUX_GENERATOR]),
        "highest_low": HIGHEST_LOW_PLANT,
        "editions": {"classic": CLASSIC, "recharged": RECHARGED},
        **sheets.plant_market(opening),
        "market_rows": panels.market_rows(played["fuel"].before),
        "price_ranges": figures.price_ranges(rules),
        "building": _building(played["building"]),
        "incomes": figures.incomes(rules),
        "steps": _steps(opening),
        "ending": _ending(ending),
        "boards": _boards(),
        **figures.by_players(rules),
    }
    return Page("manual/power_grid/manual.html", context)


def _contents() -> list[tuple[str, str]]:
    return [
        ("aim", _("The aim")),
        ("round", _("A round")),
        ("order", _("Turn order")),
        ("auction", _("Auction")),
        ("fuel", _("Fuel")),
        ("building", _("Build")),
        ("power", _("Power")),
        ("steps", _("Steps")),
        ("end", _("The end")),
        ("advice", _("Advice")),
        ("editions", _("Editions and options")),
        ("boards", _("Boards")),
        ("plants", _("All plants")),
    ]


def _building(example: examples.Example) -> Context:
    """The last builder's screen, just before they confirm."""
    view = power_grid.view(example.states[-2], examples.LONG_WAY.seat)
    plan = BuildPlan(view, examples.LONG_WAY.cities)
    left, top, width, height = CROP
    return {
        "crop": CROP,
        "ground": drawing.ground(view.rules.map, view.regions),
        "routes": routes.planned(view, plan),
        "houses": plan.chosen,
        "capsules": [
            capsule
            for capsule in drawing.capsules(view, examples.seats(), plan, {})
            if 0 < capsule.place.x - left < width and 0 < capsule.place.y - top < height
        ],
    }


def _steps(view: View) -> list[tuple[int, int, Capsule]]:
    """A city in each Step, with the cost of the one slot that is free."""
    found = []
    for slot, city in zip(USUAL_SLOTS, STEP_CITIES, strict=True):
        then = replace(view, step=slot.step, houses=Houses({city: view.order[: slot.step - 1]}))
        capsules = drawing.capsules(then, examples.seats(), None, {})
        found.append((slot.step, slot.cost, next(each for each in capsules if each.city.id == city)))
    return found


def _ending(example: examples.Example) -> list[tuple[panels.ResultRow, panels.PlayerRow]]:
    rows = {row.seat.number: row for row in example.rows}
    return [(row, rows[row.seat.number]) for row in panels.result_rows(example.after, examples.seats())]


def _boards() -> list[Context]:
    boards = (latest_rules(key, CLASSIC.key) for key in BOARDS)
    return [
        {"key": rules.key, "name": _(rules.name), "ground": drawing.ground(rules.map, rules.map.region_ids)}
        for rules in boards
    ]
