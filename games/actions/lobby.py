"""From an open table to a running game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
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
from games.actions import pausing
from games.actions.sitting import Sitting, locked, publish
from games.engines.protocol import Settings
from games.history.repute import repute_of
from games.live import updates
from games.models import WITH_PLAYERS, Colour, Game, Invitation, Player, Tenure
from games.notifications import outbox
from games.notifications.models import Notice
from games.refused import Refused

OPEN_FOR = timedelta(days=14)
LIVE_OPEN_FOR = timedelta(hours=2)  # a public table with a time bank, whose host will not wait for days
MAX_GAMES = 200  # open or running, for one user
MAX_GAMES_OF_A_GUEST = 10
MAX_INVITATIONS = 50  # by name, for one table
KEPT_IN_A_REMATCH = (
    "kind",
    "name",
    "public",
    "rated",
    "turn_time",
    "rests_at_weekends",
    "quick_auctions",
    "moves_are_final",
)
# With a space, so that no user can have one of them.
BOT_NAMES = ("Bot Ampère", "Bot Volta", "Bot Ohm", "Bot Tesla", "Bot Watt", "Bot Joule")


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
    name = name or _("%(name)s’s game") % {"name": host.username}
    game = Game(name=name, kind=kind, host=host, created_at=timezone.now(), **fields)
    game.expires_at = game.created_at + (LIVE_OPEN_FOR if game.public and game.time_bank else OPEN_FOR)
    game.settings = settings
    game.save()
    join(game, host, colour)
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


@transaction.atomic
def start_with(holders: Sequence[User | str], settings: Settings, *, kind: str, **fields: Any) -> Game:
    """A game with no host that starts at once, in this turn order. A string is a bot's level."""
    game = Game(kind=kind, **fields)
    game.settings, engine = settings, game.entry.engine
    game.setup = engine.dump(engine.deal(settings, SystemRandom(), order=range(len(holders))))
    game.save()
    aliases = iter(BOT_NAMES)
    held = (
        {"bot": each, "alias": next(aliases)} if isinstance(each, str) else {"user": each} for each in holders
    )
    Player.objects.bulk_create(
        Player(game=game, seat=seat, colour=Colour.values[seat], **holder) for seat, holder in enumerate(held)
    )
    with locked(game.pk) as game:
        _begin(game)
    return game


def rematch(game: Game, user: User) -> Game:
    """A table like an ended one, with its bots seated and its people invited. A game has one rematch."""
    with locked(game.pk) as game:
        if not (player := game.player_for(user)) or not game.ended_at:
            raise Refused(_("Only the players of an ended game can ask for a rematch."))
        if again := game.standing_rematch:
            return again
        if user.is_guest and not (game.is_solo and game.host == user):
            raise Refused(_("Opening a table needs an account."))
        settings = replace(game.settings, revision=game.entry.engine.revision)
        alike = {field: getattr(game, field) for field in KEPT_IN_A_REMATCH}
        alike["moves_are_final"] = game.moves_are_final and not game.predates_take_backs
        game.rematch = again = create(user, settings, colour=player.colour, **alike)
        for other in game.players.exclude(pk=player.pk):
            if other.user and other.user.is_guest:  # whom nobody can invite by name
                with suppress(Refused):
                    follow_link(again, other.user)
            elif other.user:
                with suppress(Refused):  # one of the two may have blocked the other
                    invite(again, user, other.user.username)
            elif other.bot in game.entry.levels:
                add_bot(again, user, other.bot)
        publish(game)
    return again


def join(game: Game, user: User, colour: str = "") -> None:
    with _open(game) as game:
        if game.player_for(user):
            return
        invitation = game.invitations.filter(user=user).first()
        if invitation and invitation.barred:
            raise Refused(_("The host has removed you from this table."))
        if not (game.public or invitation or game.host == user):
            raise Refused(_("This table is by invitation only."))
        if reason := why_no_guest(game, user):
            raise Refused(reason)
        if user != game.host:
            _check_welcome(game, user, invited=bool(invitation and invitation.sender == game.host))
        check_room(user)
        _seat(game, colour, user=user)


def why_no_guest(game: Game, user: User) -> str:
    """Empty unless it takes an account for this user to sit here."""
    if not user.is_guest or game.host == user:
        return ""
    if game.rated:
        return _("This game is rated, so it needs an account.")
    if not game.invitations.filter(user=user).exists():
        return _("Without the table’s link, joining it needs an account.")
    return ""


def check_room(user: User) -> None:
    limit = MAX_GAMES_OF_A_GUEST if user.is_guest else MAX_GAMES
    if user.players.filter(game__ended_at=None).count() >= limit:
        raise Refused(_("You are in %(limit)d games, which is the limit.") % {"limit": limit})


def add_bot(game: Game, host: User, level: str) -> None:
    with _open(game, host) as game:
        if level not in game.entry.levels:
            raise Refused(_("There is no such bot."))
        taken = {player.alias for player in game.players.all()}
        _seat(game, "", bot=level, alias=next(name for name in BOT_NAMES if name not in taken))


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
        _check_invitation(game, sender, user)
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
        _check_not_blocked(game, user)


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
        _begin(game, host)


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


def _check_invitation(game: Game, sender: User, user: User) -> None:
    """Refuses one that the user could not take up, and one that would add nothing to the last."""
    name, by_host = {"name": user}, sender == game.host
    if game.player_for(user):
        raise Refused(_("%(name)s is at the table already.") % name)
    if sender.blocked.filter(pk=user.pk).exists():
        raise Refused(_("You have blocked %(name)s. Unblock them on their profile first.") % name)
    if user.blocked.filter(pk=sender.pk).exists() or (not by_host and game.keeps_out(user)):
        raise Refused(_("%(name)s cannot be invited.") % name)
    repute = repute_of(user, game.kind)
    needs_host = not repute.suits(game)
    by_name = game.invitations.exclude(sender=None)
    standing = by_name.filter(user=user, declined=False, barred=False).first()
    if standing and (standing.sender == game.host or not needs_host):
        raise Refused(_("%(name)s has been invited already.") % name)
    if repute.rating < game.min_rating and not by_host:
        raise Refused(_("%(name)s is below this table’s rating, so only the host can invite them.") % name)
    if needs_host and not by_host:
        raise Refused(
            _("%(name)s is below this table’s reliability, so only the host can invite them.") % name
        )
    if by_name.exclude(user=user).count() >= MAX_INVITATIONS:
        raise Refused(_("A table can send %(limit)d invitations.") % {"limit": MAX_INVITATIONS})


def _check_not_blocked(game: Game, user: User) -> None:
    if game.host and game.host.blocked.filter(pk=user.pk).exists():
        raise Refused(_("You cannot join this host’s tables."))


def _check_welcome(game: Game, user: User, *, invited: bool) -> None:
    _check_not_blocked(game, user)
    if invited or (repute := repute_of(user, game.kind)).suits(game):
        return
    if game.min_reliability > repute.reliability:
        reason = _("The host asks for a reliability of %(asked)d%%, and yours is %(percent)d%%.")
        raise Refused(reason % {"asked": game.min_reliability, "percent": repute.reliability})
    reason = _("The host asks for a rating of %(asked)d, and yours is %(rating)d.")
    raise Refused(reason % {"asked": game.min_rating, "rating": repute.rating})


def _seat(game: Game, colour: str, **holder: Any) -> None:
    players = list(game.players.all())
    free = free_colours(players)
    if colour and colour not in free:
        raise Refused(_("That colour is taken. Choose another."))
    game.players.create(seat=len(players), colour=colour or free[0], **holder)
    game.refresh_from_db(fields=["players"])
    prefetch_related_objects([game], WITH_PLAYERS)  # a start changes them in several places
    if len(players) + 1 == game.seats:
        _begin(game, holder.get("user", game.host))


def _unseat(game: Game, player: Player) -> None:
    player.delete()
    game.refresh_from_db(fields=["players"])
    for later in game.players.filter(seat__gt=player.seat):
        later.seat -= 1
        later.save(update_fields=["seat"])


def _begin(game: Game, starter: User | None = None) -> None:
    engine = game.entry.engine
    game.set_up(engine.load_setup(game.setup) if game.setup else engine.deal(game.settings, SystemRandom()))
    game.rated = game.rated and not any(
        player.bot or (player.user and player.user.is_guest) for player in game.players.all()
    )
    game.status, game.started_at = Game.Status.RUNNING, timezone.now()
    _shut_lobby(game)
    sitting = Sitting(game)
    Tenure.objects.bulk_create(
        Tenure(player=player, user=player.user, bot=player.bot, after_move=0) for player in sitting.players
    )
    for player in sitting.players:
        if player.user and sitting.has_company(player):
            outbox.queue(Notice.Kind.START, player.user, game)
    pausing.wait_for_absent(sitting, starter)
    sitting.save()


def _call_off(game: Game, status: Game.Status) -> None:
    game.status, game.ended_at = status, timezone.now()
    _shut_lobby(game)


def _shut_lobby(game: Game) -> None:
    """Nobody can join from now on, and those who took no seat keep their invitation only to be told so."""
    game.expires_at = None
    updates.announce(None, game.invitations.values_list("user", flat=True))
    game.invitations.filter(user__players__game=game).delete()
