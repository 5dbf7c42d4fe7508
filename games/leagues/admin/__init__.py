from games.leagues.admin import entrants, fixtures, leagues, seasons

__all__ = ["entrants", "fixtures", "leagues", "seasons"]
