"""The chat of a table, which only its players see."""

import re

from django.db.models import QuerySet

from accounts import names
from accounts.models import User
from games.models import Player
from games.talk.models import Message

MESSAGES_SHOWN = 200
# Chinese has no spaces, and Korean joins its endings to a name, so these letters may touch a mention.
UNSPACED = "\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af"
MENTION = re.compile(rf"(?<![^\W{UNSPACED}])@([^\s@,;:!?()\"'’。、]+)")


def visible(player: Player) -> QuerySet[Message]:
    assert player.user
    return (
        Message.objects.filter(game=player.game_id, withdrawn=False)
        .exclude(author__in=player.user.blocked.all())
        .select_related("author")
    )


def shown(player: Player) -> list[Message]:
    """Newest first."""
    return list(visible(player).reverse()[:MESSAGES_SHOWN])


def unread(player: Player) -> QuerySet[Message]:
    return visible(player).filter(pk__gt=player.chat_seen, removed=False).exclude(author=player.user)


def mentions(text: str, user: User) -> bool:
    """A full stop after a name may be the sentence's."""
    called = names.fold(user.plain_name or user.username) if user.is_guest else user.folded_name
    name = re.compile(rf"{re.escape(called)}(?:[.-]*$|[{UNSPACED}])")
    text = names.fold(text)
    if user.is_bot:  # also as pages show it
        text = text.replace(f"@{names.fold(user.name)}", f"@{called}")
    return any(name.match(spelling) for spelling in MENTION.findall(text))
