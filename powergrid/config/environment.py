"""Read settings from the environment. A wrong one stops the start with a message that names it."""

import difflib
import ipaddress
import os
import re
import secrets
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

NAMES = (
    "DATABASE_URL",
    "EMAIL_URL",
    "POWERGRID_DATA",
    "POWERGRID_DATABASE_CONNECTIONS",
    "POWERGRID_HSTS_SECONDS",
    "POWERGRID_LOG_LEVEL",
    "POWERGRID_MAIL_FROM",
    "POWERGRID_PROXIES",
    "POWERGRID_SECRET_KEY",
    "POWERGRID_TURN_MAIL_DELAY",
    "POWERGRID_URL",
    "REDIS_URL",
)


def check_spelling() -> None:
    """Only near misses: container platforms set variables of their own that begin with a service's name."""
    endings = {name.removeprefix("POWERGRID_"): name for name in NAMES}
    for name in os.environ.keys() - NAMES:
        ending = name.removeprefix("POWERGRID_")
        near = difflib.get_close_matches(ending, endings, 1, 0.85) if ending != name else []
        if near and not text(endings[near[0]]):
            raise ImproperlyConfigured(f"{name} is no setting. Did you mean {endings[near[0]]}?")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, least: int = 0, digits: int = 7) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and len(value) <= digits and int(value) >= least):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {least} to {'9' * digits}, not {value!r}."
        )
    return int(value)


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = text(name, choices[0])
    if value.upper() not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value.upper()


def proxies() -> list[str]:
    """Whose word is taken for a visitor's address. The second variable is uvicorn's own."""
    given = text("POWERGRID_PROXIES") or text("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")
    try:
        parts = given.replace(",", " ").split()
        return parts if parts == ["*"] else [str(ipaddress.ip_network(part, strict=False)) for part in parts]
    except ValueError:
        raise ImproperlyConfigured(
            f"POWERGRID_PROXIES must list addresses or networks such as 10.0.0.0/8, not {given!r}."
        ) from None


def sender(default: str) -> str:
    value = text("POWERGRID_MAIL_FROM")
    if value and (not parseaddr(value)[1].strip("@").count("@") or "\n" in value):
        raise ImproperlyConfigured(
            f"POWERGRID_MAIL_FROM must be an address such as 'Club <games@example.org>', not {value!r}."
        )
    return value or default


def redis_url() -> str:
    example = "redis://localhost:6379/0"
    value = url("REDIS_URL", ("redis", "rediss"), example)
    if not re.fullmatch(r"/?|/\d+", urlsplit(value).path):
        raise ImproperlyConfigured(f"REDIS_URL must end in a database's number, as in {example}.")
    return value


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


def secret_key(folder: Path, instead: str = "") -> str:
    if given := text("POWERGRID_SECRET_KEY"):
        return given
    file = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if instead or not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(instead or secrets.token_urlsafe(50))
        return file.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    if address := url(
        "DATABASE_URL", ("postgres", "postgresql"), "postgresql://user:password@host/powergrid"
    ):
        config = environ.Env.db_url_config(address)
        pool = {
            "min_size": 1,
            "max_size": number("POWERGRID_DATABASE_CONNECTIONS", 10, least=2, digits=3),
            "timeout": 10,
            "reconnect_timeout": 5,  # then it starts afresh, instead of pausing ever longer
        }
        options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
        return {**config, "OPTIONS": options, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "powergrid.sqlite3",
        "CONN_MAX_AGE": 600,  # opening reads the whole schema, and the last to close rewrites the journal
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
