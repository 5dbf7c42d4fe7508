from games.leagues.admin import entrants, fixtures, leagues, log, seasons

__all__ = ["entrants", "fixtures", "leagues", "log", "seasons"]
