"""The list of open tables on the Play page."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games import catalog
from games.clocks.clock import LIVE_UP_TO
from games.history.ratings import START
from games.history.repute import Repute, Reputes, with_reputes
from games.models import WITH_PLAYERS, Game, Invitation, Player
from games.reading.reader import Reader
from games.views.forms.open_tables import TableFilters
from powergrid.web.request import Request

TABLES_A_PAGE = 10


@dataclass(frozen=True)
class OpenTable:
    reader: Reader
    players: list[tuple[Player, Repute | None]]
    may_join: bool

    @property
    def is_live(self) -> bool:
        turn_time = self.reader.game.turn_time
        return turn_time is not None and turn_time <= LIVE_UP_TO

    @property
    def is_rated(self) -> bool:
        return self.reader.game.rated and not any(player.is_program for player, _repute in self.players)

    @property
    def free(self) -> int:
        return self.reader.game.seats - len(self.players)

    @property
    def dots(self) -> list[bool]:
        return [True] * len(self.players) + [False] * self.free


def own_reputes(request: Request) -> dict[str, Repute]:
    """By game. A visitor counts as the newcomer that they would be."""
    if not (user_id := request.user.pk):
        return dict.fromkeys(catalog.GAMES, Repute(START, 100))
    reputes = Reputes([user_id])
    return {kind: reputes.of(user_id, kind) for kind in catalog.GAMES}


def listing(request: Request) -> dict[str, Any]:
    user, own, filters = request.user, own_reputes(request), TableFilters(request.GET)
    tables: QuerySet[Game] = Game.objects.filter(public=True, status=Game.Status.OPEN)
    if user.is_authenticated:
        tables = not_shut_to(user, tables)
    tables = filters.narrow(tables, own)
    ordered = tables.prefetch_related(WITH_PLAYERS).order_by("-changed_at", "-pk")
    page = Paginator(ordered, TABLES_A_PAGE).get_page(request.GET.get("open"))
    joinable = set(_joinable(tables, user, own).values_list("pk", flat=True))
    rows = [
        OpenTable(Reader(game, game.player_for(user)), players, game.pk in joinable)
        for game, players in with_reputes(list(page)).items()
    ]
    return {
        "filters": filters,
        "tables": rows,
        "open_page": page,
        "joinable": len(joinable),
        "repute": own[catalog.DEFAULT],
    }


def not_shut_to(user: User, tables: QuerySet[Game]) -> QuerySet[Game]:
    is_blocked = Q(host__in=user.blocked.all()) | Q(host__in=User.objects.filter(blocked=user))
    is_barred = Exists(Invitation.objects.filter(game=OuterRef("pk"), user=user, barred=True))
    return tables.exclude(is_blocked).exclude(is_barred)


def _joinable(tables: QuerySet[Game], user: User | AnonymousUser, own: dict[str, Repute]) -> QuerySet[Game]:
    user_id, is_bot = user.pk or 0, user.is_authenticated and user.is_bot
    is_welcome = Q(
        Exists(Invitation.objects.filter(game=OuterRef("pk"), user=user_id, sender=OuterRef("host")))
    )
    for kind, repute in own.items():
        suits = Q(kind=kind, min_rating__lte=repute.rating, min_reliability__lte=repute.reliability)
        is_welcome |= suits & Q(rated=False) if is_bot else suits
    return tables.filter(is_welcome).exclude(players__user=user_id)
