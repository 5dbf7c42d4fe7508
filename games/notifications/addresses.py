"""Where a webhook may lead. A user names the address that the server will call, so it must not be just any.

No message here quotes an address: it is a secret.
"""

import re
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qs, urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from games.notifications.models import Hook
from games.refused import Refused

DISCORD_HOST = re.compile(r"((www|ptb|canary)\.)?discord(app)?\.com")
DISCORD_PATH = re.compile(r"/api(?:/v\d{1,2})?/webhooks/(\d{1,25}/[\w-]{1,200})(?:/slack|/github)?/?")
SLACK_HOST = "hooks.slack.com"
SLACK_PATH = re.compile(r"(/services/\w{1,40}/\w{1,40}/\w{1,200})/?")
# RFC 3986's, so no backslash, over which parsers disagree.
URL_CHARACTERS = re.compile(r"[A-Za-z0-9._~:/?#\[\]@!$&'()*+,;=%-]+")
WRAPPING = " <>\"'`“”‘’\u200b\u200e\u200f\ufeff"  # what chat apps and editors put around a link


class Address(NamedTuple):
    url: str
    format: Hook.Format | None  # a listed host takes any


def read(pasted: str) -> Address:
    """The address is built anew from the parts that were checked. Raises `Refused`."""
    parts = _split(pasted.strip().strip(WRAPPING))
    name = (parts.hostname or "").removesuffix(".")
    host = name if parts.port in (None, 443) else f"{name}:{parts.port}"
    if DISCORD_HOST.fullmatch(host):
        return Address(_discord(parts), Hook.Format.DISCORD)
    if host == SLACK_HOST or host.endswith(".slack.com"):
        return Address(_slack(host, parts), Hook.Format.SLACK)
    if host not in settings.WEBHOOK_HOSTS:
        raise Refused(_("The site sends only to Discord, Slack and the hosts that its admin lists."))
    return Address(SplitResult("https", host, parts.path or "/", parts.query, "").geturl(), None)


def _split(text: str) -> SplitResult:
    if not URL_CHARACTERS.fullmatch(text):
        raise Refused(_("The address has a space or another character that does not belong. Copy it again."))
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        parts.port  # noqa: B018 - raises if it is no number
    except ValueError:
        raise Refused(_("That is not a web address. Copy it again.")) from None
    if parts.scheme != "https":
        raise Refused(_("The address must begin with https://."))
    if "@" in parts.netloc:
        raise Refused(_("The address must not hold a user name or a password."))
    return parts


def _discord(parts: SplitResult) -> str:
    if not (found := DISCORD_PATH.fullmatch(parts.path)):
        raise Refused(_("That is Discord, but not a whole webhook address. Use “Copy Webhook URL” there."))
    thread = parse_qs(parts.query).get("thread_id", [""])[-1]
    if not re.fullmatch("[0-9]{0,25}", thread):
        raise Refused(_("The thread_id in the address must be a number."))
    # Without `wait`, Discord does not say when it has dropped a message.
    url = f"https://discord.com/api/v10/webhooks/{found[1]}?wait=true"
    return f"{url}&thread_id={thread}" if thread else url


def _slack(host: str, parts: SplitResult) -> str:
    if host != SLACK_HOST or not (found := SLACK_PATH.fullmatch(parts.path)):
        raise Refused(
            _("That is Slack, but not a whole incoming webhook. Those begin with hooks.slack.com/services/.")
        )
    return f"https://{SLACK_HOST}{found[1]}"
