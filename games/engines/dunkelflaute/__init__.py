"""The rules of Dunkelflaute. What this module exports is public; see docs/dunkelflaute.md."""

from games.engines.dunkelflaute.engine import Dunkelflaute
from games.engines.dunkelflaute.moves import Bid, Empty, Fill, Finish, Move, Remove, Roll, Spend
from games.engines.dunkelflaute.state import Setup
from games.engines.dunkelflaute.view import View
from games.engines.protocol import BadSettings, IllegalMove, Settings

dunkelflaute = Dunkelflaute()

__all__ = [
    "BadSettings",
    "Bid",
    "Empty",
    "Fill",
    "Finish",
    "IllegalMove",
    "Move",
    "Remove",
    "Roll",
    "Settings",
    "Setup",
    "Spend",
    "View",
    "dunkelflaute",
]
