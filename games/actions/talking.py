"""Add a message to a game's chat, or remove one."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions.sitting import locked, publish
from games.models import Player
from games.notifications import outbox
from games.notifications.models import Notice
from games.refused import Refused
from games.talk.chat import mentions, shown
from games.talk.models import Message, Report

MESSAGES_PER_MINUTE = 10  # of one user, in all games together


def say(player: Player, text: str) -> None:
    author = player.user
    assert author
    with locked(player.game_id) as game:
        now = timezone.now()
        if author.messages.filter(made_at__gt=now - timedelta(minutes=1)).count() >= MESSAGES_PER_MINUTE:
            raise Refused(
                _("That is more than %(limit)d messages in a minute. Wait a moment.")
                % {"limit": MESSAGES_PER_MINUTE}
            )
        game.messages.create(author=author, text=text, made_at=now)
        for other in game.players.all():
            if other.user and other.user != author and mentions(text, other.user):
                outbox.queue(Notice.Kind.MENTION, other.user, game)
        publish(game)


def report(player: Player, message_id: str) -> None:
    if not player.user or player.user.is_guest:  # anyone could make guests, and bury staff in reports
        return
    for message in shown(player):
        if str(message.pk) == message_id:
            Report.objects.get_or_create(message=message, reporter=player.user)


def remove(message: Message) -> None:
    with locked(message.game_id) as game:
        game.messages.filter(pk=message.pk).update(removed=True)
        close_reports(Report.objects.filter(message=message.pk))
        publish(game)


def close_reports(reports: QuerySet[Report]) -> None:
    reports.update(handled=True)
    Message.objects.filter(withdrawn=True).exclude(reports__handled=False).delete()
