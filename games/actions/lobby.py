"""What can be done at an open table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import Q, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from games import catalog
from games.actions import admission, starting
from games.actions.sitting import locked, publish
from games.engines.protocol import Settings
from games.live import updates
from games.models import WITH_PLAYERS, Colour, Game, Invitation, Player
from games.notifications import hooks, outbox
from games.notifications.models import Notice
from games.refused import Refused

OPEN_FOR = timedelta(days=14)
LIVE_OPEN_FOR = timedelta(hours=2)  # a public table with a time bank, whose host will not wait for days


@transaction.atomic
def create(
    host: User,
    settings: Settings,
    *,
    kind: str = catalog.DEFAULT,
    name: str = "",
    colour: str = "",
    **fields: Any,
) -> Game:
    """Open a table with the host in its first seat. Raises `BadSettings` or `Refused`."""
    catalog.GAMES[kind].engine.check(settings)
    name = name or _("%(name)s’s game") % {"name": host.name}
    game = Game(name=name, kind=kind, host=host, created_at=timezone.now(), **fields)
    game.expires_at = game.created_at + (LIVE_OPEN_FOR if game.public and game.time_bank else OPEN_FOR)
    game.settings, game.rated = settings, game.rated and not host.is_bot
    game.save()
    join(game, host, colour)
    hooks.table_opened(game)
    return game


@transaction.atomic
def create_against_bots(host: User, kind: str = catalog.DEFAULT, *, guided: bool = False) -> Game:
    """A private game that starts at once, with the host to move."""
    entry = catalog.GAMES[kind]
    settings = entry.engine.usual_settings(players=3)
    setup = entry.engine.dump(entry.engine.deal(settings, SystemRandom(), order=range(settings.players)))
    name = _("Guided game") if guided else _("Practice game")
    game = create(host, settings, kind=kind, name=name, public=False, setup=setup, guided=guided)
    if guided:
        game.players.update(lessons_read=[])
    for _seat in range(1, settings.players):
        add_bot(game, host, entry.levels[0])
    return game


def join(game: Game, user: User, colour: str = "") -> None:
    with _open(game) as game:
        if game.player_for(user):
            return
        admission.check_joining(game, user)
        _seat(game, colour, user=user)


def add_bot(game: Game, host: User, level: str) -> None:
    with _open(game, host) as game:
        if level not in game.entry.levels:
            raise Refused(_("There is no such bot."))
        taken = {player.alias for player in game.players.all()}
        _seat(game, "", bot=level, alias=next(name for name in starting.BOT_NAMES if name not in taken))


def leave(game: Game, user: User) -> None:
    with _open(game) as game:
        if game.host == user:
            raise Refused(_("The host cannot leave, but can cancel the table."))
        if player := game.player_for(user):
            _unseat(game, player)
        game.invitations.filter(user=user).update(declined=True)
        updates.announce(None, [user.pk])


def remove(game: Game, host: User, player_id: int) -> None:
    with _open(game, host) as game:
        if player := game.players.filter(pk=player_id).exclude(user=host).first():
            _unseat(game, player)
            if player.user:
                game.invitations.update_or_create(user=player.user, defaults={"barred": True})
                updates.announce(None, [player.user_id])


def invite(game: Game, sender: User, name: str) -> User:
    """Anyone seated may invite. Only the host may let a removed player back in, or waive a minimum."""
    with _open(game) as game:
        if not game.player_for(sender):
            raise Refused(_("Join the table before you invite others."))
        user = User.objects.member(name)
        if user is None:
            raise Refused(_("Nobody here is called “%(name)s”. Send them the link instead.") % {"name": name})
        admission.check_invitation(game, sender, user)
        game.invitations.update_or_create(
            user=user, defaults={"sender": sender, "barred": False, "declined": False}
        )
        outbox.queue(Notice.Kind.INVITATION, user, game)
        updates.announce(None, [user.pk])
        return user


def follow_link(game: Game, user: User) -> None:
    """Whoever has the link is invited."""
    with _open(game) as game:
        invitation, _created = Invitation.objects.get_or_create(game=game, user=user)
        if invitation.barred:
            raise Refused(_("The host has removed you from this table."))
        admission.check_not_blocked(game, user)


def block(user: User, other: User) -> None:
    """Also withdraws the invitations between the two."""
    user.blocked.add(other)
    to_other = Q(user=other) & (Q(sender=user) | Q(game__host=user))
    between = Invitation.objects.filter(to_other | Q(user=user, sender=other), barred=False)
    between.filter(game__status=Game.Status.OPEN).delete()
    updates.announce(None, [user.pk, other.pk])


def start(game: Game, host: User) -> None:
    with _open(game, host) as game:
        seated, fewest = game.players.count(), game.entry.engine.seats[0]
        if seated < fewest:
            raise Refused(_("A game needs at least %(count)d players.") % {"count": fewest})
        game.regions = game.regions if keeps_regions(game, seated) else []
        game.seats, game.setup = seated, None
        starting.begin(game, host)


def cancel(game: Game, host: User) -> None:
    with _open(game, host) as game:
        _call_off(game, Game.Status.CANCELLED)


def expire(game_id: int) -> None:
    with locked(game_id) as game:
        if game.is_open:
            _call_off(game, Game.Status.EXPIRED)
            publish(game)


def keeps_regions(game: Game, seated: int) -> bool:
    """Regions chosen for a full table may not suit fewer players, who then get random ones."""
    return game.entry.engine.allows(replace(game.settings, players=seated))


def free_colours(players: Sequence[Player]) -> list[Colour]:
    return [colour for colour in Colour if all(player.colour != colour for player in players)]


@contextmanager
def _open(game: Game, host: User | None = None) -> Iterator[Game]:
    """The table as it is now, locked. With `host`, only for its host."""
    with locked(game.pk) as game:
        if not game.is_open:
            raise Refused(_("This table is no longer open."))
        if host and game.host != host:
            raise Refused(_("Only the host can do that."))
        yield game
        game.changed_at = timezone.now()
        publish(game)


def _seat(game: Game, colour: str, **holder: Any) -> None:
    players = list(game.players.all())
    free = free_colours(players)
    if colour and colour not in free:
        raise Refused(_("That colour is taken. Choose another."))
    game.players.create(seat=len(players), colour=colour or free[0], **holder)
    game.refresh_from_db(fields=["players"])
    prefetch_related_objects([game], WITH_PLAYERS)  # a start changes them in several places
    if len(players) + 1 == game.seats:
        starting.begin(game, holder.get("user", game.host))


def _unseat(game: Game, player: Player) -> None:
    player.delete()
    game.refresh_from_db(fields=["players"])
    for later in game.players.filter(seat__gt=player.seat):
        later.seat -= 1
        later.save(update_fields=["seat"])


def _call_off(game: Game, status: Game.Status) -> None:
    game.status, game.ended_at = status, timezone.now()
    starting.shut_lobby(game)
