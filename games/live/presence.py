"""Who has a page open. Of a user who hides this, nothing is stored and nothing is sent."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Player, Presence

LEASE = timedelta(seconds=75)  # a page renews it every 30 seconds, and in the background every 60


def online(user_ids: Iterable[int], seen_by: User | None = None) -> set[int]:
    """Those of the users who have the site open now, in one query. Nobody sees a user who blocks them."""
    shown = _shown(seen_by.pk if seen_by else None)
    return set(shown.filter(user__in=user_ids).values_list("user", flat=True))


def _shown(viewer_id: int | None) -> QuerySet[Presence]:
    shown = Presence.objects.filter(
        until__gt=timezone.now(), user__hides_presence=False, user__is_active=True
    )
    return shown.exclude(user__blocked=viewer_id) if viewer_id else shown


@dataclass
class OpenPage:
    """One socket's part. A change returns whether the others at the table should look again."""

    user_id: int
    game_id: int | None
    socket: UUID = field(default_factory=uuid4)
    is_at_table: bool = False

    def renew(self) -> bool:
        now = timezone.now()
        if _shown(None).filter(pk=self.socket, game=self.game_id).update(until=now + LEASE):
            return False
        if self.game_id and not Player.objects.filter(game=self.game_id, user=self.user_id).exists():
            self.game_id = None  # however many watch, they cost the table nothing
        if self._hides():
            return self.leave()
        Presence.objects.filter(until__lte=now).delete()
        Presence(socket=self.socket, user_id=self.user_id, game_id=self.game_id, until=now + LEASE).save()
        self.is_at_table = self.game_id is not None
        return self.is_at_table

    def follow_preference(self) -> bool:
        """Whoever has just chosen to hide is gone at once."""
        return self._hides() and self.leave()

    def leave(self) -> bool:
        """The user stays online until the lease ends, since they may be on the way to the next page."""
        was_at_table, self.is_at_table = self.is_at_table, False
        if was_at_table:
            Presence.objects.filter(pk=self.socket).update(game=None)
        return was_at_table

    def company(self) -> list[int]:
        """The seats of the others who have this table open. Only its players are told."""
        here = _shown(self.user_id).filter(game=self.game_id).exclude(user=self.user_id)
        others = Player.objects.filter(user__in=here.values("user"), game__players__user=self.user_id)
        return list(others.filter(game=self.game_id).values_list("seat", flat=True))

    def _hides(self) -> bool:
        return not User.objects.filter(pk=self.user_id, hides_presence=False).exists()
