"""Word notices as mail, at the moment of sending."""

from typing import Any

from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.models import Game, Invitation
from games.notifications.models import Notice
from games.reader import Reader
from games.sitting import WITH_PLAYERS


def compose(notices: list[Notice]) -> EmailMessage | None:
    """One mail for notices of one user and kind; None if it is no longer true or wanted."""
    first = notices[0]
    if first.kind == Notice.Kind.LETTER:
        return EmailMessage(**first.content)
    user = first.user
    if not (user and user.is_active and user.email):
        return None
    games = Game.objects.filter(notices__in=notices).prefetch_related(WITH_PLAYERS).order_by("changed_at")
    with timezone.override(user.zone):
        return _turns(user, list(games)) if first.kind == Notice.Kind.TURN else _invitation(user, games[0])


def _turns(user: User, games: list[Game]) -> EmailMessage | None:
    readers = [reader for game in games if (reader := Reader(game, game.player_for(user))).is_awaited]
    if not readers or not user.mail_turns:
        return None
    count = len(readers)
    if count == 1:
        subject = _("Your turn in %(game)s: %(task)s") % {
            "game": readers[0].game,
            "task": readers[0].task.title,
        }
    else:
        subject = ngettext("Your turn in %(count)d game", "Your turn in %(count)d games", count) % {
            "count": count
        }
    return _message(user, subject, "turn", {"readers": readers})


def _invitation(user: User, game: Game) -> EmailMessage | None:
    invitation = Invitation.objects.filter(game=game, user=user, declined=False, barred=False).first()
    if not invitation or game.player_for(user) or not user.mail_invitations:
        return None
    subject = _("%(name)s invites you to %(game)s") % {"name": invitation.sender, "game": game}
    return _message(user, subject, "invitation", {"game": game})


def _message(user: User, subject: str, template: str, context: dict[str, Any]) -> EmailMessage:
    subject = " ".join(subject.split())  # a header is one line
    context = {**context, "subject": subject, "user": user}
    text = render_to_string(f"mail/{template}.txt", context)
    message = EmailMultiAlternatives(
        subject, text, to=[user.email], headers={"Auto-Submitted": "auto-generated"}
    )
    message.attach_alternative(render_to_string(f"mail/{template}.html", context), "text/html")
    return message
