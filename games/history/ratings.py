"""Ratings by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from itertools import chain, permutations, product
from statistics import fmean

from django.db import transaction
from django.db.models import Min, QuerySet
from openskill.models import PlackettLuce

from games.history.models import PROVISIONAL_GAMES, Rating, RatingChange
from games.models import Game, Player

MODEL = PlackettLuce()
START, SCALE = 1000, 20
Skill = tuple[float, float]  # mu and sigma


def points(mu: float, sigma: float) -> int:
    """A skill that the player very likely has, so it rises as the site grows surer of it."""
    return round(START + SCALE * (mu - 3 * sigma))


NEW = {"mu": MODEL.mu, "sigma": MODEL.sigma, "points": points(MODEL.mu, MODEL.sigma), "games": 0}


def leaders(kind: str) -> QuerySet[Rating]:
    """People's established ratings, best first."""
    of_people = Rating.objects.filter(user__is_active=True, user__is_bot=False)
    established = of_people.filter(kind=kind, games__gte=PROVISIONAL_GAMES)
    return established.select_related("user").order_by("-points", "pk")


def rate(game: Game, players: Sequence[Player]) -> None:
    """Call it in the transaction that finishes the game. A second call does nothing."""
    if game.rated and not RatingChange.objects.filter(player__game=game).exists():
        _apply(game, players)


@transaction.atomic
def rebuild() -> int:
    """Rate all rated games again, in their first order. Returns how many there are."""
    Rating.objects.update(**NEW)  # also locks them against games that finish meanwhile
    RatingChange.objects.update(user=None)
    rated = Game.objects.filter(rated=True, status=Game.Status.FINISHED)
    in_order = rated.annotate(rated_as=Min("players__rating_change")).order_by("rated_as", "ended_at", "pk")
    count = 0
    for game in in_order.only("kind").prefetch_related("players__tenures").iterator(chunk_size=500):
        _apply(game, list(game.players.all()))
        count += 1
    return count


def _apply(game: Game, players: Sequence[Player]) -> None:
    """Whoever began the game is rated. One who gave their seat to a substitute has left it, and is last."""
    seats = {user_id: player for player in players if (user_id := _first_user_id(player))}
    if len(seats) < 2:
        return
    # Locked in one order, so that two games of the same people cannot wait for each other.
    ratings = {
        user_id: Rating.objects.select_for_update().get_or_create(
            user_id=user_id, kind=game.kind, defaults=NEW
        )[0]
        for user_id in sorted(seats)
    }
    places = [
        len(players) + 1 if player.absence or player.user_id != user_id else player.rank or 0
        for user_id, player in seats.items()
    ]
    after = skills_after([(ratings[user_id].mu, ratings[user_id].sigma) for user_id in seats], places)
    for (user_id, player), (mu, sigma) in zip(seats.items(), after, strict=True):
        rating = ratings[user_id]
        change = {"before": rating.points, "after": points(mu, sigma)}
        RatingChange.objects.update_or_create(player=player, defaults={**change, "user_id": user_id})
        rating.mu, rating.sigma, rating.points = mu, sigma, change["after"]
        rating.games += 1
        rating.save()


def _first_user_id(player: Player) -> int | None:
    return next((tenure.user_id for tenure in player.tenures.all()), player.user_id)


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Tied players get the mean over all their orders. openskill's own ties can give a worse place more."""
    tied = [[at for at, place in enumerate(places) if place == shared] for shared in sorted(set(places))]
    outcomes = []
    for orders in product(*map(permutations, tied)):
        order = list(chain(*orders))
        teams = [[MODEL.rating(*skill)] for skill in skills]
        outcomes.append(MODEL.rate(teams, ranks=[float(order.index(at)) for at in range(len(skills))]))
    return [
        (fmean(team[0].mu for team in teams), fmean(team[0].sigma for team in teams))
        for teams in zip(*outcomes, strict=True)
    ]
