from django.db.models import Prefetch

from games.models.checkpoint import Checkpoint
from games.models.game import Game
from games.models.heartbeat import Heartbeat
from games.models.incident import Incident
from games.models.invitation import Invitation
from games.models.move import Move
from games.models.plant import Plant
from games.models.player import Colour, Player, Tenure
from games.models.presence import Presence
from games.models.search import Pace, Search

WITH_PLAYERS = Prefetch("players", Player.objects.select_related("user"))

__all__ = [
    "WITH_PLAYERS",
    "Checkpoint",
    "Colour",
    "Game",
    "Heartbeat",
    "Incident",
    "Invitation",
    "Move",
    "Pace",
    "Plant",
    "Player",
    "Presence",
    "Search",
    "Tenure",
]
