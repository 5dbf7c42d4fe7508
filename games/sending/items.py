"""What a notice has to say, worked out at the moment of sending. What is no longer true is left out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game, Player
from games.notifications.models import Notice
from games.reading.reader import Reader
from games.talk import chat

LOG_LINES_SHOWN = 8
Kind = Notice.Kind


@dataclass(frozen=True)
class Item:
    kind: str
    path: str
    title: str
    about: str
    action: str
    lines: Sequence[Any] = ()
    deadline: datetime | None = None
    game: Game | None = None


def _item(
    kind: Kind, reader: Reader, title: str, action: str, lines: Sequence[Any] = (), **values: Any
) -> Item:
    game = reader.game
    about = f"{game.description} · {reader.where}" if game.state else game.description
    deadline = reader.deadline if reader.is_awaited else None
    return Item(
        kind, game.get_absolute_url(), title % {"game": game, **values}, about, action, lines, deadline, game
    )


def _news(reader: Reader) -> list[Any]:
    return [line.sentence for line in reversed(reader.news[:LOG_LINES_SHOWN])]


def _call(kind: Kind, reader: Reader, title: str) -> Item | None:
    if not reader.is_awaited or (kind != Kind.TURN and not reader.is_pressed):
        return None
    problem = (
        [_("Your plan was not played. %(reason)s") % {"reason": reader.problem}] if reader.problem else []
    )
    return _item(kind, reader, title, _("Take your turn"), _news(reader) + problem, task=reader.task.title)


def _timeout(reader: Reader, user: User) -> Item | None:
    if not reader.player:
        return None
    if reader.player.absence == Player.Absence.TIMED_OUT and reader.game.is_running:
        return _item(
            Kind.TIMEOUT,
            reader,
            _("A bot now keeps your seat in %(game)s"),
            _("Take your seat back"),
            _news(reader),
        )
    return _item(
        Kind.TIMEOUT, reader, _("You ran out of time in %(game)s"), _("Open the game"), _news(reader)
    )


def _mention(reader: Reader, user: User) -> Item | None:
    unread = chat.unread(reader.player) if reader.player else ()
    mentions = [message for message in unread if chat.mentions(message.text, user)][-LOG_LINES_SHOWN:]
    if not mentions:
        return None
    lines = [f"{message.author}: {message.text}" for message in mentions]
    return _item(
        Kind.MENTION,
        reader,
        _("%(name)s mentioned you in %(game)s"),
        _("Open the game"),
        lines,
        name=mentions[-1].author,
    )


def _invitation(reader: Reader, user: User) -> Item | None:
    invitation = reader.game.invitations.filter(user=user, declined=False, barred=False).first()
    if not invitation or reader.player or not reader.game.is_open:
        return None
    return _item(
        Kind.INVITATION,
        reader,
        _("%(name)s invites you to %(game)s"),
        _("Join or decline"),
        name=invitation.sender,
    )


def _start(reader: Reader, user: User) -> Item | None:
    if not reader.player or reader.player.last_move or not reader.activity:
        return None
    return _item(Kind.START, reader, _("%(game)s has started"), _("Open the game"), [reader.activity])


def places(reader: Reader) -> list[str]:
    placed = sorted((seat for seat in reader.seats if seat.place), key=lambda seat: seat.place or 0)
    left = _("last for leaving")
    return [
        f"{seat.place}. {seat.name}: {left if seat.has_left else reader.ui.score(seat.standing)}"
        for seat in placed
    ]


def _result(reader: Reader, user: User) -> Item | None:
    lines = places(reader) or _news(reader)
    return _item(
        Kind.RESULT, reader, _("%(game)s: %(outcome)s"), _("Open the game"), lines, outcome=reader.outcome
    )


WORDS: dict[str, Callable[[Reader, User], Item | None]] = {
    Kind.TURN: lambda reader, user: _call(Kind.TURN, reader, _("Your turn in %(game)s: %(task)s")),
    Kind.REMINDER: lambda reader, user: _call(Kind.REMINDER, reader, _("Reminder for %(game)s: %(task)s")),
    Kind.WARNING: lambda reader, user: _call(
        Kind.WARNING, reader, _("Time is almost up in %(game)s: %(task)s")
    ),
    Kind.TIMEOUT: _timeout,
    Kind.MENTION: _mention,
    Kind.INVITATION: _invitation,
    Kind.START: _start,
    Kind.RESULT: _result,
}
