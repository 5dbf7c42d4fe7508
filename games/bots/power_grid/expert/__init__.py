"""The level that searches: it plays a few moves out, and asks a small network what they lead to."""

from games.bots import Thinker
from games.bots.power_grid.expert.search import advise, choose
from games.bots.power_grid.expert.study import PowerGridStudy

best_move = Thinker(choose)
hint = Thinker(advise)

__all__ = ["PowerGridStudy", "best_move", "hint"]
