"""Networks, planned routes and a rival's way, as paths. A route with no links under it is not drawn."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import get_language

from games.engines.power_grid import View
from games.engines.power_grid.map import Map
from games.ui.power_grid.lines import Label, cost_label, gapped_line, line
from games.ui.power_grid.local_layout import local_layout
from games.ui.power_grid.marks import Mark, marks
from games.ui.power_grid.networks import Links, entered, links_of, links_to
from games.ui.power_grid.plans import BuildPlan
from games.ui.power_grid.rivals import Rival
from games.ui.protocol import Seat

STRAND_WIDTH = 3  # of each network, where a spectator sees all of them


def planned(view: View, plan: BuildPlan) -> tuple[str, list[Label]]:
    """The links that a plan pays for: as a path, and their costs."""
    used, layout = links_to(view.grid, plan.houses), local_layout(view.rules.map.key, get_language())
    links = [link for link in view.rules.map.links if {link.one, link.other} in used] if used else []
    return "".join(line(layout, link) for link in links), [
        cost_label(layout, link) for link in links if layout.costs
    ]


def tolls_paid(view: View, plan: BuildPlan) -> list[Mark]:
    cities = entered(view.grid, plan.houses)
    return [toll for toll in marks(view).tolls if toll.city in cities]


def networks(view: View, seats: Sequence[Seat]) -> list[tuple[str, str]]:
    """A colour and a path for each of these seats."""
    players = (view.players[seat.number] for seat in seats)
    links = tuple(links_of(view.grid, player.cities, player.has_special_house) for player in players)
    paths = _side_by_side(view.rules.map, links, get_language())
    return [(seat.colour, path) for seat, path in zip(seats, paths, strict=True) if path]


def way(view: View, rival: Rival) -> str:
    """The links that a rival's way to the end adds to their network, as a path."""
    held = links_of(view.grid, rival.player.cities, rival.player.has_special_house)
    return _side_by_side(view.rules.map, (links_to(view.grid, rival.way) - held,), get_language())[0]


@lru_cache(maxsize=1024)
def _side_by_side(board: Map, networks: tuple[Links, ...], language: str) -> list[str]:
    """A path for each. Those that share a link lie beside each other on it, and all leave its cost free."""
    layout, paths = local_layout(board.key, language), [""] * len(networks)
    for link in board.links:
        sharing = [at for at, links in enumerate(networks) if {link.one, link.other} in links]
        for place, at in enumerate(sharing):
            paths[at] += gapped_line(layout, link, (place - (len(sharing) - 1) / 2) * STRAND_WIDTH)
    return paths
