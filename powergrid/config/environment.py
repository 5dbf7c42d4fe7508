"""Read settings from the environment. A wrong one stops the start with a message that names it."""

import difflib
import ipaddress
import os
import re
import secrets
from contextlib import suppress
from email.utils import parseaddr, quote
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

NAMES = (
    "DATABASE_URL",
    "EMAIL_URL",
    "POWERGRID_BACKUPS_KEPT",
    "POWERGRID_CONTACT",
    "POWERGRID_DATA",
    "POWERGRID_DATABASE_CONNECTIONS",
    "POWERGRID_GUEST_DAYS",
    "POWERGRID_HSTS_SECONDS",
    "POWERGRID_LOG_LEVEL",
    "POWERGRID_MAIL_FROM",
    "POWERGRID_NAME",
    "POWERGRID_PROXIES",
    "POWERGRID_SECRET_KEY",
    "POWERGRID_SIGN_UP",
    "POWERGRID_TURN_MAIL_DELAY",
    "POWERGRID_UPLOADED_MOVES",
    "POWERGRID_URL",
    "POWERGRID_WEBHOOK_HOSTS",
    "REDIS_URL",
)


def check_spelling() -> None:
    """Only near misses: container platforms set variables of their own that begin with a service's name."""
    endings = {name.removeprefix("POWERGRID_"): name for name in NAMES}
    for name in os.environ.keys() - NAMES:
        ending = name.removeprefix("POWERGRID_")
        if ending == name:
            continue
        swapped = [known for known in endings if sorted(known) == sorted(ending)]  # short ones are not close
        near = swapped or difflib.get_close_matches(ending, endings, 1, 0.85)
        if near and not text(endings[near[0]]):
            raise ImproperlyConfigured(f"{name} is no setting. Did you mean {endings[near[0]]}?")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def line(name: str, default: str, longest: int) -> str:
    value = text(name, default)
    if len(value) > longest or not value.isprintable():
        raise ImproperlyConfigured(f"{name} must be one line of up to {longest} characters, not {value!r}.")
    return value


def address(name: str) -> str:
    value = line(name, "", longest=254)
    if value and not re.fullmatch(r"[^@\s<>]+@[^@\s<>]+", value):
        raise ImproperlyConfigured(f"{name} must be an address such as club@example.org, not {value!r}.")
    return value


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


def hosts(name: str) -> list[str]:
    """Each in lower case, with its port unless that is 443. A wrong one is not quoted: it may be a secret."""
    found = []
    for number, entry in enumerate(text(name).lower().replace(",", " ").split(), 1):
        match = re.fullmatch(r"(?:https://)?([a-z0-9][a-z0-9._-]*?)\.?(?::([1-9][0-9]{0,4}))?/?", entry)
        if not match or int(match[2] or 0) > 65535:
            raise ImproperlyConfigured(
                f"{name} must list hosts such as chat.example.org or bot.example.org:8443, "
                f"with no path and no wildcard. Entry {number} is not one."
            )
        found.append(match[1] if match[2] in (None, "443") else f"{match[1]}:{match[2]}")
    return found


def sender(name: str, address: str) -> str:
    value = text("POWERGRID_MAIL_FROM")
    if value and (not parseaddr(value)[1].strip("@").count("@") or "\n" in value):
        raise ImproperlyConfigured(
            f"POWERGRID_MAIL_FROM must be an address such as 'Club <games@example.org>', not {value!r}."
        )
    return value or f'"{quote(name)}" <{address}>'


def split_url(name: str, value: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    """The value is left out of the message, since it may hold a password."""
    with suppress(ValueError):
        parts = urlsplit(value)
        if parts.scheme in schemes and parts.port != 0:
            return parts
    starts = " or ".join(f"{scheme}://" for scheme in schemes)
    raise ImproperlyConfigured(f"{name} must be an address that begins with {starts}, such as {example}.")


def site_url() -> str:
    """Scheme, host and port, spelt as browsers send them in the Origin header."""
    example = "https://games.example.org or http://192.168.1.20:8000"
    if not (value := text("POWERGRID_URL")):
        return ""
    parts = split_url("POWERGRID_URL", value, ("http", "https"), example)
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
