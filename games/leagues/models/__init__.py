from games.leagues.models.chore import Chore
from games.leagues.models.entrant import Entrant
from games.leagues.models.fixture import Dropout, Fixture, Seat
from games.leagues.models.league import Announcement, League
from games.leagues.models.ruling import Ruling
from games.leagues.models.season import Division, Season

__all__ = [
    "Announcement",
    "Chore",
    "Division",
    "Dropout",
    "Entrant",
    "Fixture",
    "League",
    "Ruling",
    "Season",
    "Seat",
]
