"""The request for a hook. The signed JSON is public, and docs/webhooks.md describes it."""

import base64
import hashlib
import hmac
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from games.notifications.hooks import Event
from games.notifications.models import KEY_PREFIX, Hook
from games.sending.hooks import chat
from powergrid.web.links import absolute

VERSION = 1
CHATS = {Hook.Format.DISCORD.value: chat.for_discord, Hook.Format.SLACK.value: chat.for_slack}


@dataclass(frozen=True)
class Request:
    url: str = field(repr=False)
    body: bytes
    headers: dict[str, str]


def request_for(hook: Hook, url: str, events: Mapping[str, Event]) -> Request:
    """`events` are by their ids."""
    if for_chat := CHATS.get(hook.format):
        return Request(url, _encode(for_chat(list(events.values()))), {})
    message_id, now = hashlib.sha256(" ".join(events).encode()).hexdigest()[:32], timezone.now()
    body = _encode(
        {
            "version": VERSION,
            "id": message_id,
            "timestamp": now,
            "site": settings.SITE_URL,
            "events": [_plain(event_id, event) for event_id, event in events.items()],
        }
    )
    return Request(url, body, _signature(hook.key, message_id, int(now.timestamp()), body))


def _plain(event_id: str, event: Event) -> dict[str, Any]:
    fields = event._asdict()
    return {"id": event_id, "url": absolute(fields.pop("path")), **fields}


def _signature(key: str, message_id: str, seconds: int, body: bytes) -> dict[str, str]:
    """As in the Standard Webhooks specification, for which many languages have a library."""
    secret = base64.b64decode(key.removeprefix(KEY_PREFIX))
    digest = hmac.digest(secret, f"{message_id}.{seconds}.".encode() + body, "sha256")
    return {
        "Webhook-Id": message_id,
        "Webhook-Timestamp": str(seconds),
        "Webhook-Signature": f"v1,{base64.b64encode(digest).decode()}",
    }


def _encode(message: dict[str, Any]) -> bytes:
    return json.dumps(message, cls=DjangoJSONEncoder, ensure_ascii=False).encode()
