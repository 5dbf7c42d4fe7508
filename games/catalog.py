"""The platform's only way to a particular game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from django.utils.module_loading import import_string

from games.bots import Bot
from games.bots import dunkelflaute as dunkelflaute_bots
from games.bots import power_grid as power_grid_bots
from games.engines.dunkelflaute import dunkelflaute
from games.engines.hint import Hint
from games.engines.orders import NoOrders, StandingOrders
from games.engines.power_grid import power_grid
from games.engines.power_grid.orders import PowerGridOrders
from games.engines.protocol import AnyEngine
from games.engines.record import Record
from games.engines.study import Study
from games.ui.protocol import GameUI


@dataclass(frozen=True)
class Entry:
    engine: AnyEngine
    ui_class: str  # by name: models import this module, and forms in their import cycle overwhelm mypy
    bots: Mapping[str, Bot]
    levels: tuple[str, ...]  # the bots that the lobby offers, weakest first
    stand_in: str  # the bot that keeps an absent player's seat
    cautious: Bot  # commits to as little as it can
    orders: StandingOrders[Any, Any] = field(default_factory=NoOrders)
    hint: Callable[[Any, Random], Hint] | None = None
    study: Callable[[Record], Study] | None = None  # for the review of a finished game

    @property
    def takes_orders(self) -> bool:
        """Quick auctions are played by standing orders, so a game has both or neither."""
        return not isinstance(self.orders, NoOrders)

    @property
    def has_review(self) -> bool:
        """For templates, which would call `study`."""
        return self.study is not None

    @cached_property
    def ui(self) -> GameUI[Any]:
        ui: GameUI[Any] = import_string(self.ui_class)()
        return ui


GAMES = {
    power_grid.key: Entry(
        engine=power_grid,
        ui_class="games.ui.power_grid.ui.PowerGridUI",
        orders=PowerGridOrders(),
        hint=power_grid_bots.hint,
        study=power_grid_bots.study_of,
        bots=power_grid_bots.BOTS,
        levels=power_grid_bots.LEVELS,
        stand_in=power_grid_bots.STAND_IN,
        cautious=power_grid_bots.cautious,
    ),
    dunkelflaute.key: Entry(
        engine=dunkelflaute,
        ui_class="games.ui.dunkelflaute.ui.DunkelflauteUI",
        hint=dunkelflaute_bots.hint,
        bots=dunkelflaute_bots.BOTS,
        levels=dunkelflaute_bots.LEVELS,
        stand_in=dunkelflaute_bots.STAND_IN,
        cautious=dunkelflaute_bots.cautious,
    ),
}
DEFAULT = power_grid.key
ENGINES = {key: entry.engine for key, entry in GAMES.items()}
