"""A page for each board in each edition."""

from collections import defaultdict
from random import Random

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engines.power_grid import Settings, View, power_grid
from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.editions import CLASSIC, EDITIONS
from games.engines.power_grid.map import USUAL_SLOTS, Map, Region, Slot
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Options
from games.ui.lists import listed
from games.ui.power_grid import drawing, panels, regions
from games.ui.power_grid.city_names import alphabetical, city_name
from games.ui.power_grid.manual import figures
from games.ui.power_grid.special_rules import special_rules
from games.ui.protocol import Context
from games.ui.teaching import Page

PLAYERS = 4  # for the refills beside the opening fuel


def page(name: str) -> Page | None:
    """`name` is a board's key, alone or followed by an edition's."""
    names = {f"{board}-{edition}": (board, edition) for board in BOARDS for edition in EDITIONS}
    found = names.get(name) or names.get(f"{name}-{CLASSIC.key}")
    return Page("manual/power_grid/board.html", _context(latest_rules(*found))) if found else None


def _context(rules: Rules) -> Context:
    view = _opening(rules)
    ground = drawing.ground(rules.map, view.regions)
    return {
        "rules": rules,
        "name": _(rules.name),
        "boards": [(key, _(board.name)) for key, board in BOARDS.items()],
        "editions": [(key, _(edition.name)) for key, edition in EDITIONS.items()],
        "special_rules": special_rules(rules, Options()),
        "view": view,
        "ground": ground,
        "capsules": drawing.capsules(view, (), None, {}),
        "focus": drawing.middle(ground.layout, rules.map.cities),
        "regions": [
            (region.colour, regions.name_of(region.id), _cities(region)) for region in rules.map.regions
        ],
        "unusual": _unusual_cities(rules.map),
        "market_rows": panels.market_rows(view),
        **figures.by_players(rules),
    }


def _cities(region: Region) -> str:
    return ", ".join(alphabetical(city_name(city.name) for city in region.cities))


def _opening(rules: Rules) -> View:
    """The start of a game on the whole map. Nothing that the page shows depends on the deal."""
    settings = Settings(board=rules.key, edition=rules.edition.key, players=PLAYERS, revision=rules.revision)
    setup = replace(power_grid.deal(settings, Random(0)), regions=rules.map.region_ids)
    return power_grid.view(power_grid.start(settings, setup), None)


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
