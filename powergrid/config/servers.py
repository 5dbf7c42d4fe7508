"""The addresses of PostgreSQL, Redis and the mail server. No message shows one: it may hold a password."""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from powergrid.config import environment

# What follows "://" in an address whose login needs no repair, though its options or name may hold an "@".
PLAIN_START = r"([^/?#]*@)?(\[[^/?#@]*\]|[^/?#@:]*)(:\d+)?"
PLAIN_END = r"(/[^?#@]*)?(\?[^@]*|\?ssl_.*)?"
PLAIN_DATABASE_END = r"(/[^/?#]*|/[^?#@]*)?(\?\w+=.*)?"

# Celery and redis-py each parse REDIS_URL. These are the options, and the spellings, that they read alike.
REDIS_FILES = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
REDIS_CHOICES = {"ssl_cert_reqs": ("required", "optional", "none"), "ssl_check_hostname": ("true", "false")}
REDIS_OPTIONS = (*REDIS_CHOICES, *REDIS_FILES, "ssl_ca_data", "ssl_ciphers", "ssl_password")


def database(folder: Path) -> dict[str, Any]:
    example = "postgresql://user:password@host/powergrid"
    address = _read("DATABASE_URL", ("postgres", "postgresql"), example, PLAIN_DATABASE_END)
    if address is None:
        return _sqlite(folder)
    config = environ.Env.db_url_config(
        f"{address.scheme}://{address.netloc}{address.path or '/'}?{address.query}"
    )
    options = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    config["NAME"] = str(options.pop("dbname", config["NAME"]))
    if not (config["NAME"] or "service" in options):
        raise ImproperlyConfigured(f"DATABASE_URL must end in the database's name, as in {example}.")
    try:
        import_module("psycopg")
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's client library, libpq, which psycopg does not bring along on "
            "this kind of machine. Install it and put it on the PATH."
        ) from None
    options["pool"] = {
        "min_size": 1,
        "max_size": environment.number("POWERGRID_DATABASE_CONNECTIONS", 10, least=2, digits=3),
        "timeout": 10,
        "reconnect_timeout": 5,  # then it starts afresh, instead of pausing ever longer
    }
    return {**config, "OPTIONS": options, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}


def _sqlite(folder: Path) -> dict[str, Any]:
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
    example = "smtp+tls://user:password@mail.example.org:587"
    address = _read("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"), example)
    if address is None:
        return {}
    if not address.hostname:
        raise ImproperlyConfigured(f"EMAIL_URL must name the mail server, as in {example}.")
    return dict(environ.Env.email_url_config(address.geturl()))


def redis_url() -> str:
    example = "redis://localhost:6379/0"
    address = _read("REDIS_URL", ("redis", "rediss"), example)
    if address is None:
        return ""
    if not re.fullmatch(r"/?|/[0-9]+", address.path):
        raise ImproperlyConfigured(f"REDIS_URL must end in a database's number, as in {example}.")
    options = {name: _redis_option(name, value) for name, value in parse_qsl(address.query)}
    if address.scheme == "rediss":
        options.setdefault("ssl_cert_reqs", "required")  # Celery alone would trust anyone
    elif options:
        raise ImproperlyConfigured(f"REDIS_URL must begin with rediss:// to use {min(options)}.")
    number = int(address.path.strip("/") or 0)
    return f"{address.scheme}://{address.netloc}/{number}?{urlencode(options)}".removesuffix("?")


def _redis_option(name: str, value: str) -> str:
    if name not in REDIS_OPTIONS:
        raise ImproperlyConfigured(
            f"REDIS_URL cannot take the option {name}. Write it as redis://user:password@host:6379/0. "
            f"Only rediss:// takes options: {', '.join(REDIS_OPTIONS)}."
        )
    if name in REDIS_FILES and not Path(value).exists():
        raise ImproperlyConfigured(f"REDIS_URL: {name} names {value}, which does not exist.")
    if name in REDIS_CHOICES:
        value = value.lower().removeprefix("cert_")
        value = {"1": "true", "yes": "true", "0": "false", "no": "false"}.get(value, value)
        if value not in REDIS_CHOICES[name]:
            raise ImproperlyConfigured(f"REDIS_URL: {name} must be one of {', '.join(REDIS_CHOICES[name])}.")
    return value


def channel_prefix(redis_url: str) -> str:
    """Redis's pub/sub knows no database numbers, so the channels' names must keep two sites apart."""
    return f"powergrid{urlsplit(redis_url).path}"


def _read(name: str, schemes: tuple[str, ...], example: str, end: str = PLAIN_END) -> SplitResult | None:
    """The address with its login percent-encoded, whether or not the host has encoded it."""
    if not (value := environment.text(name)):
        return None
    scheme, _, rest = value.partition("://")
    plain = re.fullmatch(PLAIN_START + end, rest)
    login = (plain[1] or "") if plain else rest[: rest.rfind("@") + 1]
    encoded = ":".join(_encode(name, part) for part in login.removesuffix("@").split(":", 1))
    whole = f"{scheme}://{encoded}{'@' if login else ''}{rest.removeprefix(login)}"
    return environment.split_url(name, whole, schemes, example)


def _encode(name: str, part: str) -> str:
    """A "%" stands for itself where reading it as an escape gives no text."""
    try:
        decoded = unquote(part, errors="strict")
    except UnicodeDecodeError:
        decoded = part
    if not decoded.isprintable():
        decoded = part
    if decoded != part and any(unquote(escape).isalnum() for escape in re.findall("%[3-7].", part)):
        print(f"{name}: a % in the login is read as an escape. For % itself, write %25.", file=sys.stderr)
    return quote(decoded, safe="", errors="surrogateescape")
