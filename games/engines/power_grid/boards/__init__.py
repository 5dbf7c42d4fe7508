"""The boards, in the order in which the lobby offers them."""

from functools import cache

from games.engines.power_grid.boards.baden_wuerttemberg import BadenWuerttemberg, EnBW
from games.engines.power_grid.boards.france import France
from games.engines.power_grid.boards.germany import Germany
from games.engines.power_grid.boards.italy import Italy
from games.engines.power_grid.boards.japan import Japan
from games.engines.power_grid.boards.russia import Russia
from games.engines.power_grid.boards.usa import Usa
from games.engines.power_grid.editions import EDITIONS
from games.engines.power_grid.rules import Rules

BOARDS: dict[str, type[Rules]] = {
    board.key: board for board in (Usa, Germany, France, Italy, BadenWuerttemberg, EnBW, Russia, Japan)
}


@cache
def rules_for(board: str, edition: str) -> Rules:
    return BOARDS[board](EDITIONS[edition])
