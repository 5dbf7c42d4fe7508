from collections import Counter
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext_lazy as _

from games.leagues import attention, drawing, finals, invitations, running, waiting
from games.leagues.admin.steps import Step
from games.leagues.calendar import dates, news
from games.leagues.models import Entrant, Fixture

ROWS_SHOWN = 30
MATTERS_SHOWN = 8  # of each kind


class Desk(Step):
    """Where a season stands, and what there is to do next."""

    template_name = "admin/leagues/desk.html"
    http_method_names = ["get", "head"]
    button = _("Season")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        season = self.season
        games = Counter(dict(season.fixtures.values_list("status").annotate(Count("pk")).order_by()))
        undecided = running.to_decide(season) if season.is_running else []
        return super().get_context_data(**kwargs) | {
            "title": season,
            "subtitle": None,
            "entrants": Counter(dict(season.entrants.values_list("status").annotate(Count("pk")).order_by())),
            "games": games,
            "game_count": games.total(),
            "open_count": sum(games[status] for status in Fixture.OPEN),
            "settled_count": sum(count for status, count in games.items() if status not in Fixture.OPEN),
            "is_drawn": season.is_draft and drawing.is_current(season),
            "undecided": undecided[:ROWS_SHOWN],
            "undecided_count": len(undecided),
            "shown": MATTERS_SHOWN,
            "to_replay": finals.to_replay(season) if season.is_running else [],
            "silent": attention.silent_players(season),
            "late": attention.late_games(season),
            "undelivered": len(invitations.undelivered(season)),
            "substitutes": waiting.substitutes(season),
            "calendar": self.calendar(),
            "next_stage": finals.next_stage(season),
            "champions": Entrant.objects.filter(season=season, is_champion=True),
            "following": season.league.seasons.filter(number__gt=season.number).last(),
        }

    def calendar(self) -> dict[str, Any] | None:
        calendar = self.season.league.on_calendar
        if not calendar or not (season := calendar.season):
            return None
        ahead = dates.ahead(calendar, season)
        return {
            "is_held": calendar.is_held,
            "season": season,
            "dates": ahead,
            "outlook": news.outlook(calendar, season, ahead[0].step),
        }
