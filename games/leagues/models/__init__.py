from games.leagues.models.calendar import Calendar
from games.leagues.models.chore import Chore
from games.leagues.models.entrant import Entrant
from games.leagues.models.fixture import Dropout, Fixture, Seat
from games.leagues.models.league import Announcement, League
from games.leagues.models.ruling import Ruling
from games.leagues.models.season import Division, Season
from games.leagues.models.spent_link import SpentLink
from games.leagues.models.waiting import Latecomer

__all__ = [
    "Announcement",
    "Calendar",
    "Chore",
    "Division",
    "Dropout",
    "Entrant",
    "Fixture",
    "Latecomer",
    "League",
    "Ruling",
    "Season",
    "Seat",
    "SpentLink",
]
