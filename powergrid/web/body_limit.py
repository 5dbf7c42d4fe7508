"""Take a request's whole body before a thread is given to it, and refuse a huge one unread."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

MAX_MB = 3  # above the largest upload, so that a file just too large still gets its form's message


class BodyLimit:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if int(headers.get(b"content-length", 0)) > MAX_MB * 1024 * 1024:
            others = [header for header in scope["headers"] if not header[0].startswith(b"content-")]
            instead = {"method": "GET", "path": reverse("too_large"), "query_string": b"", "headers": others}
            await self.application(scope | instead, receive, send)
        elif b"transfer-encoding" in headers:
            plain = [(b"content-type", b"text/plain; charset=utf-8")]
            await send({"type": "http.response.start", "status": 411, "headers": plain})
            await send({"type": "http.response.body", "body": _("A request must state its length.").encode()})
        elif (body := await _whole_body(receive)) is not None:
            unread = [{"type": "http.request", "body": body}]

            async def receive_again() -> Any:
                return unread.pop() if unread else await receive()

            await self.application(scope, receive_again, send)


async def _whole_body(receive: Any) -> bytes | None:
    """None if the sender has left: half a form must not be acted on."""
    chunks = []
    while (message := await receive())["type"] == "http.request":
        chunks.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(chunks)
    return None
