"""Notices as Web Push, to the browser makers' push services and nowhere else."""

import base64
import json
import re
from collections.abc import Sequence
from email.utils import parseaddr

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from games.notifications.models import Device
from games.sending.items import Item, subject_of
from powergrid.web.links import absolute

KEEP_FOR = 24 * 60 * 60  # seconds that the service holds a push for a phone that is off
PATIENCE = 10
GONE = {401, 403, 404, 410}  # the browser has withdrawn, or our key has changed


def is_push_service(endpoint: str) -> bool:
    """A browser names the address that the server will call, so it must not be just any."""
    return any(re.fullmatch(rf"{origin}/[\x21-\x7e]*", endpoint) for origin in settings.PUSH_SERVICES)


def public_key() -> str:
    point = _key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def send(device: Device, items: Sequence[Item]) -> None:
    if not is_push_service(device.endpoint):
        device.delete()
        return
    path = items[0].path if len(items) == 1 else "/"
    body = (
        " ".join(map(str, items[0].lines[-2:]))
        if len(items) == 1
        else ", ".join(item.game.name if item.game else item.title for item in items)
    )
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": device.endpoint, "keys": {"p256dh": device.public_key, "auth": device.secret}},
                json.dumps(
                    {"title": subject_of(items), "body": body[:300], "url": absolute(path)},
                    ensure_ascii=False,
                ),
                vapid_private_key=Vapid(_key()),
                vapid_claims={"sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"},
                ttl=KEEP_FOR,
                timeout=PATIENCE,
                requests_session=session,
            )
        except WebPushException as error:
            if error.response is None or error.response.status_code not in GONE:
                raise
            device.delete()


def _key() -> ec.EllipticCurvePrivateKey:
    """Derived from the site's secret, so that every process has the same one with nothing to set up."""
    digest = salted_hmac("web push", "", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]), ec.SECP256R1())
