"""Before round 1, where the option is on: players pick the regions in turn (RD1 to RD3).

Meanwhile the state's regions are those picked so far, in the order of picking.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import cycle, islice
from typing import TYPE_CHECKING

from games.engines.power_grid.moves import Pick
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove

if TYPE_CHECKING:
    from games.engines.power_grid.rules import Rules

Regions = tuple[str, ...]


@cache
def _playable(rules: "Rules", players: int) -> tuple[Regions, ...]:
    return tuple(rules.playable_regions(players))


def outcomes(rules: "Rules", players: int, picked: Collection[str] = ()) -> list[Regions]:
    """The legal sets that these picks can still become."""
    return [regions for regions in _playable(rules, players) if set(picked) <= set(regions)]


def open_regions(rules: "Rules", players: int, picked: Collection[str]) -> Regions:
    """Those that may be picked next."""
    possible = {region for regions in outcomes(rules, players, picked) for region in regions}
    return tuple(region for region in rules.map.region_ids if region in possible and region not in picked)


def pickers(rules: "Rules", order: Sequence[int]) -> tuple[int, ...]:
    """The seat that makes each pick."""
    return tuple(islice(cycle(order), rules.region_count[len(order)]))


def begin(game: WorkingCopy) -> None:
    game.state.waiting = pickers(game.rules, game.state.order)


def end(game: WorkingCopy) -> None:
    """The regions take the map's order, so that the game is the one that would have been dealt with them."""
    state = game.state
    [state.regions] = outcomes(game.rules, len(state.players), state.regions)
    game.cards = game.rules.cards(state.regions)
    game.tell("regions", regions=list(state.regions))


def check_pick(rules: "Rules", players: int, picked: Collection[str], region: str) -> None:
    if region not in rules.map.region_ids:
        raise IllegalMove("unknown_region", name=region)
    if region in picked:
        raise IllegalMove("region_picked")
    if region not in open_regions(rules, players, picked):
        raise IllegalMove("region_cut_off")


def pick(game: WorkingCopy, move: Pick) -> None:
    state, region = game.state, move.region
    check_pick(game.rules, len(state.players), state.regions, region)
    state.regions += (region,)
    state.waiting = state.waiting[1:]
    game.tell("picked", move.seat, regions=[region])
