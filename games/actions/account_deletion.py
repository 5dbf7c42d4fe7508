"""Erase a user, and leave their games whole."""

from contextlib import suppress

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import lobby, play, seats
from games.actions.sitting import locked
from games.history import prices
from games.models import Game, Player, Tenure
from games.notifications import hook_keeping
from games.refused import Refused
from games.talk.models import Report

erasing = Signal()  # with `user`, for the leagues, which this package may not import


def delete_account(user: User) -> None:
    """The row stays, emptied and under no name, so that games stay whole and ratings can be rebuilt."""
    user.searches.all().delete()  # first, so that no new game comes after the others are left
    for hook in user.hooks.all():
        hook_keeping.withdraw(hook)
    if user.is_guest:
        _delete_bot_games(user)
    _leave_games(user)
    with transaction.atomic():
        name = _("Former player %(number)d") % {"number": user.pk}  # with spaces, so no one else can take it
        _rename_games(user, name)
        user.players.update(note="", orders={}, problem=None)
        erasing.send(User, user=user)
        for rows in (user.holidays, user.devices, user.notices, user.invitations, user.presences):
            rows.all().delete()
        EmailAddress.objects.filter(user=user).delete()
        user.tokens.all().delete()
        # Open reports are staff's to decide. `talking.close_reports` then erases their messages too.
        Report.objects.filter(reporter=user, handled=True).delete()
        user.messages.exclude(reports__handled=False).delete()
        user.messages.update(withdrawn=True)
        for relation in (user.blocked, user.organises, user.groups, user.user_permissions):
            relation.clear()
        blank = User(pk=user.pk, username=name, is_active=False, date_joined=user.date_joined)
        blank.is_bot = user.is_bot  # its games were still a bot's
        blank.set_unusable_password()
        blank.save()


def _delete_bot_games(guest: User) -> None:
    """Staff can give a bot's seat to a user, and the game is then theirs too."""
    for game_id in list(guest.hosted.values_list("pk", flat=True)):
        with locked(game_id) as game:
            if not Tenure.objects.filter(player__game=game, user__isnull=False).exclude(user=guest).exists():
                prices.uncount(game)
                game.delete()


def _rename_games(user: User, name: str) -> None:
    """Those that were named after the user, in whichever language. A rematch has another host."""
    for language, _own_name in settings.LANGUAGES:
        with translation.override(language):
            new, *old = (_("%(name)s’s game") % {"name": each} for each in (name, user.username, user.name))
        Game.objects.filter(name__in=old).update(name=new[:60])


def _leave_games(user: User) -> None:
    for player in user.players.filter(game__ended_at=None).select_related("game"):
        _leave(player, user)


def _leave(player: Player, user: User) -> None:
    with suppress(Refused):  # the table may have started just now
        if player.game.is_open:
            (lobby.cancel if player.game.host == user else lobby.leave)(player.game, user)
    with suppress(play.Stale):
        if current := user.players.filter(game=player.game, game__status=Game.Status.RUNNING).first():
            seats.resign(current)
