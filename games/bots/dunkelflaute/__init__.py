from games.bots import Bot
from games.bots.dunkelflaute.judgment import hard, hint, normal
from games.bots.dunkelflaute.simple import easy, random_move

BOTS: dict[str, Bot] = {"random": random_move, "easy": easy, "normal": normal, "hard": hard}
LEVELS = ("easy", "normal", "hard")
STAND_IN = "normal"
cautious = normal  # nobody may pass in this game, so there is no way to commit to less

__all__ = ["BOTS", "LEVELS", "STAND_IN", "cautious", "hint"]
