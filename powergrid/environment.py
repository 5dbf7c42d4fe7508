"""Read settings from the environment. A wrong one stops the start with a message that names it."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) < 8):
        raise ImproperlyConfigured(f"{name} must be a whole number of up to seven digits, not {value!r}.")
    return int(value)


def url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """The value is left out of the message, since it may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        valid = False
    if value and not valid:
        raise ImproperlyConfigured(f"{name} must be an address such as {example}.")
    return value


def site_url() -> str:
    """Scheme, host and port, spelt as browsers send them in the Origin header."""
    example = "https://games.example.org or http://192.168.1.20:8000"
    if not (value := url("POWERGRID_URL", ("http", "https"), example)):
        return ""
    parts = urlsplit(value)
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise ImproperlyConfigured(f"POWERGRID_URL must be an address with no path, such as {example}.")
    try:
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    except UnicodeError:
        raise ImproperlyConfigured(f"POWERGRID_URL must be an address such as {example}.") from None
    usual_port = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if usual_port else f":{parts.port}")


def data_folder(default: Path) -> Path:
    folder = Path(text("POWERGRID_DATA", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"POWERGRID_DATA: cannot use {folder}: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"POWERGRID_DATA: cannot write to {folder}.")
    return folder


def secret_key(folder: Path) -> str:
    if given := text("POWERGRID_SECRET_KEY"):
        return given
    file = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    if address := url(
        "DATABASE_URL", ("postgres", "postgresql"), "postgresql://user:password@host/powergrid"
    ):
        config = environ.Env.db_url_config(address)
        options = {**config.get("OPTIONS", {}), "pool": {"min_size": 1, "max_size": 10}}
        return {**config, "OPTIONS": options, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "powergrid.sqlite3",
        # Without IMMEDIATE, racing moves fail as "locked" instead of waiting their turn.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def smtp() -> dict[str, Any]:
    """Django's EMAIL_ settings, or nothing where no server is named."""
    schemes = ("smtp", "smtp+tls", "smtp+ssl")
    address = url("EMAIL_URL", schemes, "smtp+tls://user:password@mail.example.org:587")
    return dict(environ.Env.email_url_config(address)) if address else {}
