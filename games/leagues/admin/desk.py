from collections import Counter
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext_lazy as _

from games.leagues import drawing, running
from games.leagues.admin.steps import Step
from games.leagues.models import Entrant, Fixture

ROWS_SHOWN = 30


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
            "final_may_start": running.final_may_start(season),
            "champions": Entrant.objects.filter(season=season, is_champion=True),
            "following": season.league.seasons.filter(number__gt=season.number).last(),
            "rulings": season.rulings.select_related("by", "user", "substitute", "fixture__division")[
                :ROWS_SHOWN
            ],
        }
