"""The rules of Power Grid. What this module exports is public; see docs/engine.md."""

from games.engines.power_grid.engine import PowerGrid
from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.moves import Bid, Build, Buy, Move, Offer, Pass, Pick, Power, Scrap
from games.engines.power_grid.state import Setup
from games.engines.power_grid.view import View
from games.engines.protocol import BadSettings, IllegalMove, Settings

power_grid = PowerGrid()

__all__ = [
    "BadSettings",
    "Bid",
    "Build",
    "Buy",
    "Fuel",
    "IllegalMove",
    "Move",
    "Offer",
    "Pass",
    "Pick",
    "Power",
    "Scrap",
    "Settings",
    "Setup",
    "View",
    "power_grid",
]
