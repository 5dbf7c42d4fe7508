from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games import catalog
from games.engines.protocol import Settings

HERE_FOR = timedelta(seconds=20)  # the page of a live search asks every five seconds
KEPT_FOR = timedelta(days=14)


class Pace(models.TextChoices):
    LIVE = "live", pgettext_lazy("pace of a game", "Live")
    DAY = "day", _("A day a turn")
    THREE_DAYS = "three_days", _("Three days a turn")


class Variant(NamedTuple):
    kind: str
    board: str
    edition: str
    seats: int

    @property
    def settings(self) -> Settings:
        revision = catalog.GAMES[self.kind].engine.revision
        return Settings(board=self.board, edition=self.edition, players=self.seats, revision=revision)


@cache
def variants_on(kind: str, board: str, seats: int) -> tuple[Variant, ...]:
    engine = catalog.GAMES[kind].engine
    variants = (Variant(kind, board, edition, seats) for edition in engine.editions)
    return tuple(variant for variant in variants if engine.allows(variant.settings))


class SearchQuerySet(models.QuerySet["Search"]):
    def waiting(self) -> "SearchQuerySet":
        return self.filter(game=None)

    def ready(self) -> "SearchQuerySet":
        """Without closed accounts, and without those who have walked away from a live search."""
        is_there = ~Q(pace=Pace.LIVE) | Q(seen_at__gt=timezone.now() - HERE_FOR)
        return self.waiting().filter(is_there, user__is_active=True)


class Search(models.Model):
    """Someone's place in the queue for a quick match. Its choices never change: new ones get a new row."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="searches")
    pace = models.CharField(max_length=16, choices=Pace)
    kind = models.CharField(max_length=32)
    seats = models.PositiveSmallIntegerField()
    boards = models.JSONField()  # without one, any
    edition = models.CharField(max_length=32, blank=True)  # without one, any
    takes_bots = models.BooleanField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField()  # when its page last asked, or when it was seated
    # The row outlives the wait by some minutes, so that a page that still shows it learns where to go.
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="+")

    objects = SearchQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "pace"], condition=Q(game=None), name="one_search_per_pace"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.pace}"

    @property
    def is_live(self) -> bool:
        return self.pace == Pace.LIVE

    @property
    def ends_at(self) -> datetime:
        return self.since + KEPT_FOR

    @property
    def variants(self) -> frozenset[Variant]:
        """All that this search would be happy to play."""
        return frozenset(
            variant
            for board in self.boards or catalog.GAMES[self.kind].engine.boards
            for variant in variants_on(self.kind, board, self.seats)
            if self.edition in ("", variant.edition)
        )
