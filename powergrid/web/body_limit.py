"""Django reads a request's whole body before any view sees it, so a huge one is refused here first."""

from typing import Any

from django.utils.translation import gettext as _

MAX_MB = 3  # above the largest upload, so that a file just too large still gets its form's message


class BodyLimit:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if int(headers.get(b"content-length", 0)) > MAX_MB * 1024 * 1024:
            status, reason = (
                413,
                _("That is more than %(limit)d MB, and too large to send here.") % {"limit": MAX_MB},
            )
        elif b"transfer-encoding" in headers:
            status, reason = 411, _("A request must state its length.")
        else:
            await self.application(scope, receive, send)
            return
        plain = [(b"content-type", b"text/plain; charset=utf-8")]
        await send({"type": "http.response.start", "status": status, "headers": plain})
        await send({"type": "http.response.body", "body": reason.encode()})
