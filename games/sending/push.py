"""Notices as Web Push, to the browser makers' push services and nowhere else."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from email.utils import parseaddr

import requests
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from py_vapid import Vapid, VapidException
from pywebpush import WebPushException, webpush

from games.notifications.causes import Cause
from games.notifications.models import Device, Notice
from games.sending.bundles import Bundle, bundle_for
from games.sending.push_access import is_push_service, private_key
from games.sending.unsent import Unsent
from powergrid.web.links import absolute

KEEP_FOR = timedelta(days=1)  # how long the service holds a push for a phone that is off
TIMEOUT_SECONDS = 10
MAX_CHARACTERS = 300  # of the title and of the body, so that a push stays under the services' 4 kB
FORGET_AFTER = timedelta(days=30)  # of nothing but refusals
GONE, NOT_TRUSTED, TRY_LATER = {404, 410}, {401, 403}, {408, 429}


def deliver(notices: Sequence[Notice]) -> None:
    user, device = notices[0].user, notices[0].device
    assert user and device
    if not is_push_service(device.endpoint):
        device.delete()
    elif bundle := bundle_for(user, notices, user.muted_pushes):
        try:
            send(device, bundle)
        except (OSError, VapidException, WebPushException) as error:
            raise _judge(device, error) from error
        if device.refused_since:
            _note(device, refused_since=None)


def send(device: Device, bundle: Bundle) -> None:
    if bundle.counts.total() == 1:
        path, body = bundle.items[0].path, " ".join(map(str, bundle.items[0].lines[-2:]))
    else:
        names = [item.game.name if item.game else item.title for item in bundle.items]
        path, body = "/", ", ".join([*names, "…"] if bundle.rest else names)
    shown = {"title": bundle.subject[:MAX_CHARACTERS], "body": body[:MAX_CHARACTERS], "url": absolute(path)}
    with requests.Session() as session:
        session.max_redirects = 0
        webpush(
            {"endpoint": device.endpoint, "keys": {"p256dh": device.public_key, "auth": device.secret}},
            json.dumps(shown, ensure_ascii=False),
            vapid_private_key=Vapid(private_key()),
            vapid_claims={"sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"},
            ttl=int(KEEP_FOR.total_seconds()),
            timeout=TIMEOUT_SECONDS,
            # RFC 8030, 5.3: a phone that is saving its battery wakes only for "high".
            headers={"Urgency": "high" if Notice.Kind.WARNING in bundle.counts else "normal"},
            requests_session=session,
        )


def _judge(device: Device, error: Exception) -> Unsent:
    now = timezone.now()
    response = error.response if isinstance(error, WebPushException) else None
    status = 0 if response is None else response.status_code
    # An error of the connection names the device's secret address, so only its kind is kept.
    answer = type(error).__name__ if response is None else f"{status} {response.text}"
    if status in GONE:
        device.delete()
        return Unsent(Cause.PUSH_REFUSED, answer, final=True)
    if status in NOT_TRUSTED or isinstance(error, VapidException):
        # The site's sender may be at fault, or the device may know an older key. Only time tells.
        if device.refused_since is None:
            _note(device, refused_since=now)
        elif now - device.refused_since > FORGET_AFTER:
            device.delete()
        return Unsent(Cause.PUSH_SIGNATURE, answer)
    if response is not None and (pause := _pause(response.headers.get("Retry-After", ""), now)):
        _note(device, paused_until=now + pause)
    if 400 <= status < 500 and status not in TRY_LATER:
        return Unsent(Cause.PUSH_REFUSED, answer, final=True)
    return Unsent(Cause.PUSH_AWAY, answer)


def _pause(retry_after: str, now: datetime) -> timedelta:
    """The header has seconds or a date."""
    text = retry_after.strip()
    seconds = float(text) if text.isdecimal() else (parse_http_date_safe(text) or 0) - now.timestamp()
    return timedelta(seconds=min(max(seconds, 0), KEEP_FOR.total_seconds()))


def _note(device: Device, **fields: datetime | None) -> None:
    Device.objects.filter(pk=device.pk).update(**fields)  # its owner may have removed it meanwhile
