"""Which push services the site calls, and the key by which they know it."""

import base64
import re

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac


def is_push_service(endpoint: str) -> bool:
    """A browser names the address that the server will call, so it must not be just any."""
    return any(re.fullmatch(rf"{origin}/[\x21-\x7e]*", endpoint) for origin in settings.PUSH_SERVICES)


def public_key() -> str:
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the site's secret, so that every process has the same one with nothing to set up."""
    digest = salted_hmac("web push", "", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]), ec.SECP256R1())
