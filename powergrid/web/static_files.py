from typing import Any

from django.conf import settings


def options() -> dict[str, Any]:
    """For ServeStatic, which answers before Django is asked."""
    return {
        "root": settings.STATIC_ROOT,
        "prefix": settings.STATIC_URL,
        "allow_all_origins": False,  # only our own pages load them
        "add_headers_function": _forbid_sniffing,
    }


def _forbid_sniffing(headers: Any, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
