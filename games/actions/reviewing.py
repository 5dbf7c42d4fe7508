"""Work out reviews, a slice at a time. All that a slice has found is stored, so any worker can go on."""

import logging
import time
from datetime import timedelta

import msgspec
from django.db import OperationalError
from django.db.models import F, QuerySet
from django.utils import timezone

from games.history import reviews
from games.history.models import Review
from games.history.records import record_until
from games.live import updates
from games.models import Player
from games.refused import Refused

logger = logging.getLogger(__name__)

SLICE_SECONDS = 1.0  # a slice begins no judgement after this
CLAIM = timedelta(seconds=30)  # after which a slice counts as lost, with its worker
ATTEMPTS = 3  # at one slice, in case it is what kills the worker


def request(player: Player) -> None:
    """Have a seat reviewed, unless it has been. A review that failed goes on where it stopped."""
    if reason := reviews.why_none(player.game):
        raise Refused(reason)
    now = timezone.now()
    Review.objects.get_or_create(player=player, defaults={"due_at": now})
    Review.objects.filter(player=player, failed=True).update(failed=False, attempts=0, due_at=now)
    updates.nudge("games.tasks.review")


def due() -> QuerySet[Review]:
    return Review.objects.filter(due_at__lte=timezone.now()).order_by("due_at")


def work() -> None:
    """One slice of the review that has waited longest. Safe to run twice."""
    if not (review := due().select_related("player__game").first()):
        return
    game, row, claim = review.player.game, Review.objects.filter(pk=review.pk), timezone.now() + CLAIM
    if not row.filter(due_at=review.due_at).update(due_at=claim, attempts=F("attempts") + 1):
        return
    try:
        if review.attempts >= ATTEMPTS:
            raise TimeoutError(f"A slice was begun {ATTEMPTS} times, and never ended.")
        _study(review)
    except OperationalError:
        raise  # no fault of this game's, and the claim will run out
    except Exception:
        logger.exception("Game %s: the review of seat %d failed.", game.code, review.player.seat)
        review.failed = True
    found = {name: getattr(review, name) for name in ("chances", "positions", "judged", "points", "failed")}
    due_at = None if review.failed or review.is_done else timezone.now()
    if row.filter(due_at=claim).update(**found, attempts=0, due_at=due_at):
        updates.announce(game.pk, ())


def _study(review: Review) -> None:
    game, ends_at = review.player.game, time.monotonic() + SLICE_SECONDS
    assert game.entry.study
    study = game.entry.study(record_until(game, game.move_count))
    if review.positions is None:
        own = reviews.own_moves(review.player)
        review.chances = msgspec.to_builtins(study.chances())
        review.positions = [at for at in study.decisions(review.player.seat) if at + 1 in own]
        return  # so that the chart shows at once
    for at in review.positions[review.judged :]:
        if point := study.judge(at):
            review.points.append(msgspec.to_builtins(point))
        review.judged += 1
        if time.monotonic() >= ends_at:
            break
