"""Who may sit at an open table, and who may be invited to one."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.history.repute import repute_of
from games.models import Game, Player
from games.refused import Refused

MAX_GAMES = 200  # open or running, for one user
MAX_GAMES_OF_A_GUEST = 10
ABANDONED_AFTER = timedelta(days=7)
MAX_INVITATIONS = 50  # by name, for one table


def check_joining(game: Game, user: User) -> None:
    invitation = game.invitations.filter(user=user).first()
    if invitation and invitation.barred:
        raise Refused(_("The host has removed you from this table."))
    if not (game.public or invitation or game.host == user):
        raise Refused(_("This table is by invitation only."))
    if reason := why_no_guest(game, user):
        raise Refused(reason)
    if user != game.host:
        invited = bool(invitation and invitation.sender == game.host)
        _check_bot_account(game, user, by_host=invited)
        _check_welcome(game, user, invited=invited)
    check_room(user)


def why_no_guest(game: Game, user: User) -> str:
    """Empty unless it takes an account for this user to sit here."""
    if not user.is_guest or game.host == user:
        return ""
    if game.rated:
        return _("This game is rated, so it needs an account.")
    if not game.invitations.filter(user=user).exists():
        return _("Without the table’s link, joining it needs an account.")
    return ""


def counted_seats(user_ids: Sequence[int]) -> QuerySet[Player]:
    """Those that count towards the limit: all in open and running games, but for abandoned practice."""
    abandoned = Game.objects.filter(host__in=user_ids).left_alone(ABANDONED_AFTER)
    return Player.objects.filter(user__in=user_ids, game__ended_at=None).exclude(game__in=abandoned)


def check_room(user: User) -> None:
    limit = MAX_GAMES_OF_A_GUEST if user.is_guest else MAX_GAMES
    if counted_seats([user.pk]).count() >= limit:
        raise Refused(_("You are in %(limit)d games, which is the limit.") % {"limit": limit})


def check_invitation(game: Game, sender: User, user: User) -> None:
    """Refuses one that the user could not take up, and one that would add nothing to the last."""
    name, by_host = {"name": user}, sender == game.host
    if game.player_for(user):
        raise Refused(_("%(name)s is at the table already.") % name)
    if sender.blocked.filter(pk=user.pk).exists():
        raise Refused(_("You have blocked %(name)s. Unblock them on their profile first.") % name)
    if user.blocked.filter(pk=sender.pk).exists() or (not by_host and game.keeps_out(user)):
        raise Refused(_("%(name)s cannot be invited.") % name)
    _check_bot_account(game, user, by_host=by_host)
    repute = repute_of(user, game.kind)
    needs_host = not repute.suits(game) or (user.is_bot and game.rated)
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


def check_not_blocked(game: Game, user: User) -> None:
    if game.host and game.host.blocked.filter(pk=user.pk).exists():
        raise Refused(_("You cannot join this host’s tables."))


def _check_bot_account(game: Game, user: User, *, by_host: bool) -> None:
    """Its seat makes the game unrated, which is for the host to choose."""
    if user.is_bot and game.rated and not by_host:
        raise Refused(_("This table is rated, so only its host can invite a bot account."))


def _check_welcome(game: Game, user: User, *, invited: bool) -> None:
    check_not_blocked(game, user)
    if invited or (repute := repute_of(user, game.kind)).suits(game):
        return
    if game.min_reliability > repute.reliability:
        reason = _("The host asks for a reliability of %(asked)d%%, and yours is %(percent)d%%.")
        raise Refused(reason % {"asked": game.min_reliability, "percent": repute.reliability})
    reason = _("The host asks for a rating of %(asked)d, and yours is %(rating)d.")
    raise Refused(reason % {"asked": game.min_rating, "rating": repute.rating})
