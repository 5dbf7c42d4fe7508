from games.models.game import Game
from games.models.heartbeat import Heartbeat
from games.models.incident import Incident
from games.models.invitation import Invitation
from games.models.move import Move
from games.models.plant import Plant
from games.models.player import Colour, Player, Tenure

__all__ = ["Colour", "Game", "Heartbeat", "Incident", "Invitation", "Move", "Plant", "Player", "Tenure"]
