"""The boards, in the order in which the lobby offers them."""

from functools import cache

from games.engines.power_grid.boards.australia import Australia
from games.engines.power_grid.boards.baden_wuerttemberg import BadenWuerttemberg, EnBW
from games.engines.power_grid.boards.benelux import Benelux
from games.engines.power_grid.boards.brazil import Brazil
from games.engines.power_grid.boards.bremen import Bremen
from games.engines.power_grid.boards.central_europe import CentralEurope
from games.engines.power_grid.boards.china import China
from games.engines.power_grid.boards.europe import Europe
from games.engines.power_grid.boards.france import France
from games.engines.power_grid.boards.germany import Germany
from games.engines.power_grid.boards.india import India
from games.engines.power_grid.boards.italy import Italy
from games.engines.power_grid.boards.japan import Japan, move_jumps_into_facts
from games.engines.power_grid.boards.korea import Korea
from games.engines.power_grid.boards.manhattan import Manhattan
from games.engines.power_grid.boards.middle_east import MiddleEast
from games.engines.power_grid.boards.north_america import NorthAmerica
from games.engines.power_grid.boards.northern_europe import NorthernEurope
from games.engines.power_grid.boards.quebec import Quebec
from games.engines.power_grid.boards.russia import Russia
from games.engines.power_grid.boards.south_africa import SouthAfrica
from games.engines.power_grid.boards.spain_portugal import SpainPortugal
from games.engines.power_grid.boards.uk_ireland import UkIreland
from games.engines.power_grid.boards.usa import Usa
from games.engines.power_grid.editions import EDITIONS
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import State
from games.engines.protocol import Settings

BOARDS: dict[str, type[Rules]] = {
    board.key: board
    for board in (
        Usa,
        Germany,
        France,
        Italy,
        BadenWuerttemberg,
        EnBW,
        Russia,
        Japan,
        Brazil,
        NorthAmerica,
        Benelux,
        CentralEurope,
        SpainPortugal,
        NorthernEurope,
        Quebec,
        China,
        Europe,
        Korea,
        India,
        MiddleEast,
        UkIreland,
        SouthAfrica,
        Australia,
        Bremen,
        Manhattan,
    )
}
REVISION = 1  # the latest revision of the rules and maps; a game keeps the one that it started with
STATE_UPGRADES = {1: move_jumps_into_facts}


@cache
def rules_for(board: str, edition: str, revision: int) -> Rules:
    return BOARDS[board](EDITIONS[edition], revision)


def rules_of(game: State | Settings) -> Rules:
    return rules_for(game.board, game.edition, game.revision)


def latest_rules(board: str, edition: str) -> Rules:
    """The rules that a new game would get."""
    return rules_for(board, edition, REVISION)
