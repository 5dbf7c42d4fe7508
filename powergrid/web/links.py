from django.conf import settings


def absolute(path: str) -> str:
    """An address that works from other devices, for mail and for sharing."""
    return f"{settings.SITE_URL}{path}"
