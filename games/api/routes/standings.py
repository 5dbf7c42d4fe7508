from typing import Annotated, Any, Literal, cast

from django.shortcuts import get_object_or_404
from ninja import Router
from typing_extensions import TypedDict

from accounts.models import User
from games.api import limits, shapes
from games.api.request import ApiRequest
from games.api.routes.access import Folded, public
from games.api.routes.paging import PAGE, page_of
from games.api.wire import doc
from games.history import ratings
from games.history.models import Rating as StoredRating
from games.leagues import models, standings
from games.reading.reliability import reliabilities, reliability_of
from powergrid.web.links import absolute

RATINGS_A_PAGE = 100
LEAGUES_A_PAGE = 50
DIVISIONS_A_PAGE = 10

router = Router(tags=["Statistics"])
Reliability = Annotated[int, doc("The share of recent turns made in time, in per cent.")]


class Rating(TypedDict):
    game: shapes.Kind
    rating: int
    games: Annotated[int, doc("Rated ones.")]
    provisional: bool


class Profile(TypedDict):
    name: shapes.ShownName
    user: shapes.User
    url: str
    is_bot: bool
    reliability: Reliability
    ratings: list[Rating]


class Leader(TypedDict):
    name: shapes.ShownName
    user: shapes.User
    rating: int
    games: int
    reliability: Reliability


class RatingPage(TypedDict):
    players: list[Leader]
    next: shapes.Next


class Season(TypedDict):
    number: int
    name: str
    game: shapes.Kind
    format: Literal["league", "cup"]
    status: Literal["draft", "running", "closed"]


class League(TypedDict):
    slug: str
    name: str
    url: str
    seasons: Annotated[list[Season], doc("Newest first.")]


class LeaguePage(TypedDict):
    leagues: list[League]
    next: shapes.Next


class Standing(TypedDict):
    place: Annotated[int | None, doc("Null for whoever has left.")]
    name: str
    user: Annotated[str | None, doc("The name of the account, if it is still there.")]
    points: Annotated[float, doc("With the penalty taken off.")]
    penalty: int
    played: int
    games: Annotated[int, doc("Played, or still to play.")]
    podium: Annotated[list[int], doc("First, second and third places.")]
    share: Annotated[float, doc("The mean share of the winner's score, from 0 to 1.")]
    zones: list[Literal["up", "down", "final"]]
    champion: bool


class Division(TypedDict):
    level: Annotated[int, doc("1 is the top.")]
    name: str
    per_game: Annotated[bool, doc("The table goes by points per game.")]
    rows: list[Standing]


class StandingsPage(TypedDict):
    divisions: list[Division]
    next: shapes.Next


@router.get("ratings", **public(RatingPage))
def list_ratings(
    request: ApiRequest, game: Annotated[shapes.Kind, Folded] = "powergrid", page: int = PAGE
) -> RatingPage:
    """The leaderboard: everyone with an established rating, best first."""
    rows, following = page_of(request, ratings.leaders(game), page, RATINGS_A_PAGE)
    reliable = reliabilities({row.user_id for row in rows})
    return {
        "players": [
            {
                "name": row.user.name,
                "user": row.user.username,
                "rating": row.points,
                "games": row.games,
                "reliability": reliable[row.user_id].percent,
            }
            for row in rows
        ],
        "next": following,
    }


@router.get("players/{name}", **public(Profile))
def get_player(request: ApiRequest, name: str) -> Profile:
    """A player's ratings and reliability."""
    person = get_object_or_404(User.objects.named(name), is_active=True, is_guest=False)
    return {
        "name": person.name,
        "user": person.username,
        "url": absolute(person.get_absolute_url()),
        "is_bot": person.is_bot,
        "reliability": reliability_of(person).percent,
        "ratings": [_rating(each) for each in person.ratings.filter(games__gt=0).order_by("kind")],
    }


def _rating(rating: StoredRating) -> Rating:
    kind = cast(shapes.Kind, rating.kind)
    return {
        "game": kind,
        "rating": rating.points,
        "games": rating.games,
        "provisional": rating.is_provisional,
    }


@router.get("leagues", **public(LeaguePage))
def list_leagues(request: ApiRequest, page: int = PAGE) -> LeaguePage:
    """Leagues and cups with their seasons, oldest first."""
    leagues = models.League.objects.prefetch_related("seasons").order_by("pk")
    rows, following = page_of(request, leagues, page, LEAGUES_A_PAGE)
    return {
        "leagues": [
            {
                "slug": league.slug,
                "name": league.name,
                "url": absolute(league.get_absolute_url()),
                "seasons": [_season(season) for season in league.seasons.all()],
            }
            for league in rows
        ],
        "next": following,
    }


def _season(season: models.Season) -> Season:
    facts = {"game": season.kind, "format": season.format, "status": season.status}
    return cast(Season, {"number": season.number, "name": season.title, **facts})


@router.get("leagues/{slug:slug}/{int:number}/standings", **public(StandingsPage))
def get_standings(request: ApiRequest, slug: str, number: int, page: int = PAGE) -> StandingsPage:
    """A season's tables, from its start on, with the top division first. A page counts as 5 requests."""
    limits.count_as(request, 5)
    started = models.Season.objects.exclude(status=models.Season.Status.DRAFT)
    season = get_object_or_404(started, league__slug__iexact=slug, number=number)
    divisions, following = page_of(request, season.divisions.all(), page, DIVISIONS_A_PAGE)
    return {
        "divisions": [
            {
                "level": table.division.level,
                "name": str(table.division),
                "per_game": table.per_game,
                "rows": [_standing(row) for row in table.rows],
            }
            for table in standings.tables(season, divisions)
        ],
        "next": following,
    }


def _standing(row: standings.Row) -> Standing:
    user = row.entrant.user
    return {
        "place": row.place,
        "name": row.entrant.name,
        "user": user.username if user and user.has_profile else None,
        "points": float(row.points),
        "penalty": row.penalty,
        "played": row.played,
        "games": row.games,
        "podium": list(row.podium),
        "share": float(row.share),
        "zones": cast(Any, row.marks),
        "champion": row.entrant.is_champion,
    }
