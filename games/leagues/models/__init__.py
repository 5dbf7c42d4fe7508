from games.leagues.models.entrant import Entrant
from games.leagues.models.fixture import Fixture, Seat
from games.leagues.models.league import Announcement, League
from games.leagues.models.ruling import Ruling
from games.leagues.models.season import Division, Season

__all__ = ["Announcement", "Division", "Entrant", "Fixture", "League", "Ruling", "Season", "Seat"]
