"""The call to a hook's server, and what its answer means. Nothing that leaves here holds the address."""

import asyncio
import json
import re
import socket
import ssl
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from functools import cache
from typing import Any

import aiohttp
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from yarl import URL

from games.notifications.causes import Cause
from games.sending.hooks.formats import Request
from games.sending.hooks.outcome import Outcome

TIMEOUT_SECONDS = 5  # for all of a call, however slowly its bytes come
MAX_ANSWER_BYTES = 4096
LONGEST_WAIT = timedelta(days=1)
GONE = {401, 403, 404, 410}


def post(requests: Sequence[Request]) -> list[Outcome]:
    """All at once, so that those that hang cost one timeout together."""
    # Not `asyncio.run`, which would wait at its end for a name server that hangs.
    with ExitStack() as sockets, closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(_post_all(requests, sockets))


@cache
def authorities() -> ssl.SSLContext:
    """The system's, or those of SSL_CERT_FILE. They are dear to load."""
    return ssl.create_default_context()


async def _post_all(requests: Sequence[Request], sockets: ExitStack) -> list[Outcome]:
    def new_socket(address: aiohttp.AddrInfoType) -> socket.socket:
        """aiohttp leaves one open until its server ends TLS too, for which the loop does not wait."""
        return sockets.enter_context(socket.socket(*address[:3]))

    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=authorities(), force_close=True, socket_factory=new_socket),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS, ceil_threshold=TIMEOUT_SECONDS + 1),
        cookie_jar=aiohttp.DummyCookieJar(),
        auto_decompress=False,
        headers={
            "Content-Type": "application/json",
            "Accept-Encoding": "identity",
            "User-Agent": f"Powergrid ({settings.SITE_URL})",
        },
    ) as session:
        return await asyncio.gather(*(_post(session, request) for request in requests))


async def _post(session: aiohttp.ClientSession, request: Request) -> Outcome:
    try:
        async with session.post(
            URL(request.url, encoded=True), data=request.body, headers=request.headers, allow_redirects=False
        ) as response:
            return Outcome() if 200 <= response.status < 300 else await _refusal(response)
    except aiohttp.ClientSSLError as error:
        return Outcome(Cause.HOOK_CERTIFICATE, type(error).__name__)
    except Exception as error:  # whatever it is, its words may quote the address
        return Outcome(Cause.HOOK_AWAY, type(error).__name__)


async def _refusal(response: aiohttp.ClientResponse) -> Outcome:
    status, body = response.status, b""
    with suppress(TimeoutError, aiohttp.ClientError):  # the status stands without it
        while chunk := await response.content.read(MAX_ANSWER_BYTES - len(body)):
            body += chunk
    fields = _fields(body)
    answer = f"HTTP {status} {_code(body, fields)}".strip()
    if status == 429:
        return Outcome(Cause.HOOK_LIMITED, answer, _wait(response.headers.get("Retry-After", ""), fields))
    if status in GONE:
        return Outcome(Cause.HOOK_GONE, answer)
    if 300 <= status < 400:
        return Outcome(Cause.HOOK_MOVED, answer)
    return Outcome(Cause.HOOK_REFUSED if status < 500 and status != 408 else Cause.HOOK_AWAY, answer)


def _fields(body: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(body), dict):
            return found
    return {}


def _code(body: bytes, fields: dict[str, Any]) -> str:
    """Discord's number or Slack's word for the error. Any more might echo the address, or an inner page."""
    code = str(fields.get("code", body.decode(errors="replace").strip()))
    return code if re.fullmatch(r"[1-9][0-9]{4,5}|[a-z]{1,12}(_[a-z]{1,12}){1,5}", code) else ""


def _wait(header: str, fields: dict[str, Any]) -> timedelta:
    """The header has seconds or a date. Discord also gives the seconds in the body."""
    text = header.strip() or str(fields.get("retry_after", ""))
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        seconds = float(text)
    else:
        seconds = (parse_http_date_safe(text) or 0) - timezone.now().timestamp()
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))
