from games.bots import Bot
from games.bots.power_grid.cautious import cautious
from games.bots.power_grid.easy import easy
from games.bots.power_grid.expert import best_move, hint, study_of
from games.bots.power_grid.judgment import hard, normal
from games.bots.power_grid.random_moves import random_move

BOTS: dict[str, Bot] = {
    "random": random_move,
    "easy": easy,
    "normal": normal,
    "hard": hard,
    "expert": best_move,
}
LEVELS = ("easy", "normal", "hard", "expert")  # those that the lobby offers
STAND_IN = "normal"  # keeps the seat of a player who has left

__all__ = ["BOTS", "LEVELS", "STAND_IN", "cautious", "hint", "study_of"]
