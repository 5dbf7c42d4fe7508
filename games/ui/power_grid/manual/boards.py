"""A page for each board in each edition."""

from collections import defaultdict

from django.utils.translation import gettext as _

from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.editions import EDITIONS
from games.engines.power_grid.map import USUAL_SLOTS, Map, Region, Slot
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Options
from games.ui.lists import listed
from games.ui.power_grid import drawing, gauges, panels, regions
from games.ui.power_grid.capsule import drawn
from games.ui.power_grid.cards import Card
from games.ui.power_grid.city_names import alphabetical, city_name
from games.ui.power_grid.manual import figures
from games.ui.power_grid.marks import blocked_names, marks
from games.ui.power_grid.special_rules import special_rules
from games.ui.protocol import Context
from games.ui.teaching import Page

PLAYERS = 4  # for the refills beside the opening fuel


def page(name: str) -> Page | None:
    """`name` is a board's key, alone or followed by an edition's."""
    names = {
        f"{key}-{edition}": (key, edition) for key, board in BOARDS.items() for edition in board.editions
    }
    found = names.get(name) or ((name, BOARDS[name].editions[0]) if name in BOARDS else None)
    return Page("manual/power_grid/board.html", _context(latest_rules(*found))) if found else None


def _context(rules: Rules) -> Context:
    view = figures.opening(rules, PLAYERS)
    ground = drawing.ground(rules.map, view.regions)
    has_regions = len(rules.map.regions) > 1  # or it is a grid, whose map says more than a list could
    return {
        "has_regions": has_regions,
        "rules": rules,
        "name": _(rules.name),
        "boards": [
            (key, f"{key}-{rules.edition.key}" if rules.edition.key in board.editions else key, _(board.name))
            for key, board in BOARDS.items()
        ],
        "editions": [(key, _(EDITIONS[key].name)) for key in rules.editions],
        "own_cards": _own_cards(rules),
        "special_rules": special_rules(rules, Options()),
        "view": view,
        "ground": ground,
        "cities_svg": drawn(drawing.capsules(view, (), None, {})),
        "marks": marks(view),
        "blocked": blocked_names(view),
        "focus": drawing.middle(ground.layout, rules.map.cities),
        "regions": [
            (region.colour, regions.name_of(region.id), _cities(region)) for region in rules.map.regions
        ],
        "unusual": _unusual_cities(rules.map) if has_regions else [],
        "market_rows": panels.market_rows(view),
        "gauge": gauges.gauge_row(view),
        **figures.by_players(rules),
    }


def _own_cards(rules: Rules) -> list[Card]:
    """Those that stand in for the usual plants of their numbers."""
    cards = rules.cards(rules.map.region_ids)
    return [Card(cards[number]) for number in rules.plants if cards[number] != Rules.plant_cards[number]]


def _cities(region: Region) -> str:
    return ", ".join(alphabetical(city_name(city.name) for city in region.cities))


def _unusual_cities(board: Map) -> list[tuple[str, list[str]]]:
    """Cities with the same slots, and the costs of those that open in each Step."""
    alike: dict[tuple[Slot, ...], list[str]] = defaultdict(list)
    for city in board.cities.values():
        if city.slots != USUAL_SLOTS:
            alike[city.slots].append(city_name(city.name))
    return [
        (
            listed(alphabetical(names)),
            [", ".join(str(slot.cost) for slot in slots if slot.step == usual.step) for usual in USUAL_SLOTS],
        )
        for slots, names in alike.items()
    ]
