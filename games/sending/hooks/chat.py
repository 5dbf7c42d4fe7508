"""Events as a message for Discord or Slack. Any word may be a user's, so all of them are made inert."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any
from unicodedata import category

from django.utils.translation import gettext as _

from games.notifications.hooks import Event
from powergrid.web.links import absolute

DISCORD_CHARACTERS = 2000  # for a message
SLACK_CHARACTERS = 3000  # for a block's text
SUPPRESS_EMBEDS = 1 << 2
JOINERS = "\u200c\u200d"  # some scripts and emoji need them
# The services find mentions, addresses and emoji codes in plain text. A space of no width ends each.
LIVE_SPOTS = re.compile(r"(?<=[@:#])(?=\S)|(?<=\S\.)(?=\w)")
DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)[.)](?= )")  # the last would renumber places


def for_discord(events: Sequence[Event]) -> dict[str, Any]:
    share = DISCORD_CHARACTERS // len(events) - len("\n\n")
    return {
        "content": "\n\n".join(_discord_event(event, share) for event in events),
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }


def for_slack(events: Sequence[Event]) -> dict[str, Any]:
    blocks: list[dict[str, Any]] = []
    for event in events:
        text = _cut("\n".join(map(_slack_text, [event.title, *event.lines])), SLACK_CHARACTERS)
        footer = f"<{absolute(event.path)}>"
        if event.deadline:
            stamp, utc = int(event.deadline.timestamp()), f"{event.deadline:%Y-%m-%d %H:%M} UTC"
            footer = f"{_deadline(f'<!date^{stamp}^{{date_short_pretty}} {{time}}|{utc}>')} · {footer}"
        blocks += [
            {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
            {"type": "context", "elements": [{"type": "mrkdwn", "text": footer, "verbatim": True}]},
        ]
    return {
        "text": "\n".join(_slack_text(event.title) for event in events),  # for a phone's notification
        "blocks": blocks,
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _discord_event(event: Event, room: int) -> str:
    footer = f"<{absolute(event.path)}>"
    if event.deadline:
        footer = f"{_deadline(f'<t:{int(event.deadline.timestamp())}:f>')} · {footer}"
    room -= _length(f"****\n\n{footer}")
    title = _cut(_discord_text(event.title), room)
    body = _cut("\n".join(map(_discord_text, event.lines)), room - _length(title))
    return "\n".join(filter(None, [f"**{title}**", body, footer]))


def _deadline(markup: str) -> str:
    """Each service shows it in its reader's own time zone."""
    return _("Deadline: %(time)s") % {"time": markup}


def _discord_text(text: str) -> str:
    return DISCORD_MARKUP.sub(r"\\\g<0>", _inert(text))


def _slack_text(text: str) -> str:
    return escape(_inert(text), quote=False)


def _inert(text: str) -> str:
    """One line, with no codes that turn the text around."""
    shown = (each for each in " ".join(text.split()) if category(each) not in ("Cc", "Cf") or each in JOINERS)
    return LIVE_SPOTS.sub("\u200b", "".join(shown).strip())


def _length(text: str) -> int:
    """In UTF-16, which is the strictest way to count."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, room: int) -> str:
    if _length(text) <= room:
        return text
    if room < 1:
        return ""
    kept = text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", errors="ignore")
    return re.sub(r"&[a-z]{0,3}$", "", kept.rstrip("\\")) + "…"  # no half of an escape
