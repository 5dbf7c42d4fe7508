"""Ratings by openskill's Plackett-Luce model."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Min
from openskill.models import PlackettLuce

from games.history.models import Rating, RatingChange
from games.models import Game, Player

MODEL = PlackettLuce()
START, SCALE = 1000, 20


def points(mu: float, sigma: float) -> int:
    """A skill that the player very likely has, so it rises as the site grows surer of it."""
    return round(START + SCALE * (mu - 3 * sigma))


NEW = {"mu": MODEL.mu, "sigma": MODEL.sigma, "points": points(MODEL.mu, MODEL.sigma), "games": 0}


def rate(game: Game, players: Sequence[Player]) -> None:
    """Call it in the transaction that finishes the game. A second call does nothing."""
    if game.rated and not RatingChange.objects.filter(player__game=game).exists():
        _apply(game, players)


@transaction.atomic
def rebuild() -> int:
    """Rate all rated games again, in their first order. Returns how many there are."""
    Rating.objects.update(**NEW)  # also locks them against games that finish meanwhile
    rated = Game.objects.filter(rated=True, status=Game.Status.FINISHED)
    in_order = rated.annotate(rated_as=Min("players__rating_change")).order_by("rated_as", "ended_at", "pk")
    count = 0
    for game in in_order.only("kind").prefetch_related("players").iterator(chunk_size=500):
        _apply(game, list(game.players.all()))
        count += 1
    return count


def _apply(game: Game, players: Sequence[Player]) -> None:
    people = [player for player in players if player.user_id]
    if len(people) < 2:
        return
    # Locked in one order, so that two games of the same people cannot wait for each other.
    ratings = {
        user_id: Rating.objects.select_for_update().get_or_create(
            user_id=user_id, kind=game.kind, defaults=NEW
        )[0]
        for user_id in sorted(player.user_id or 0 for player in people)
    }
    before = [ratings[player.user_id or 0] for player in people]
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in before]
    after = MODEL.rate(teams, ranks=[float(player.rank or 0) for player in people])
    for player, rating, [skill] in zip(people, before, after, strict=True):
        change = {"before": rating.points, "after": points(skill.mu, skill.sigma)}
        RatingChange.objects.update_or_create(player=player, defaults={**change, "user": player.user})
        rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, change["after"]
        rating.games += 1
        rating.save()
