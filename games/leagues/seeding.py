"""Who plays in which division."""

from collections.abc import Sequence
from math import inf

from games.history.models import Rating
from games.history.ratings import START
from games.leagues.models import Entrant, Season
from games.leagues.models.season import SMALLEST_DIVISION

MAX_DIVISIONS = 500


def in_order(season: Season, entrants: Sequence[Entrant]) -> list[tuple[Entrant, float]]:
    """Best first, each with the level earned last season. Newcomers follow, by rating."""
    last = season.league.seasons.filter(number__lt=season.number, status=Season.Status.CLOSED).first()
    placed = Entrant.objects.filter(season=last, next_level__isnull=False)
    earned: dict[int | None, list[float]] = {
        user: [each or inf for each in rest]
        for user, *rest in placed.values_list("user", "next_level", "division__level", "place")
    }
    rated = Rating.objects.filter(kind=season.kind, user__entrants__season=season)
    ratings: dict[int | None, int] = dict(rated.values_list("user", "points"))
    keys = {
        each: (*earned.get(each.user_id, (inf, inf, inf)), -ratings.get(each.user_id, START), each.pk)
        for each in entrants
    }
    return [(each, keys[each][0]) for each in sorted(entrants, key=keys.__getitem__)]


def division_count(season: Season, players: int, size: int) -> int:
    """As many as bring a division nearest to this size, while each can fill a table."""
    most = min(players // max(SMALLEST_DIVISION, min(season.table_sizes)), MAX_DIVISIONS)
    return min(range(1, max(most, 1) + 1), key=lambda count: abs(players / count - size))


def division_sizes(earned: Sequence[float], count: int) -> list[int]:
    """As even as can be, but with as many divisions as before nobody is put below the level they earned."""
    unchanged = max((level for level in earned if level < inf), default=0) == count
    sizes: list[int] = []
    for level in range(1, count + 1):
        left, below = len(earned) - sum(sizes), count - level
        even = -(-left // (below + 1))
        owed = sum(each <= level for each in earned) - sum(sizes) if unchanged else 0
        sizes.append(min(max(even, owed), left - below * SMALLEST_DIVISION))
    return sizes
