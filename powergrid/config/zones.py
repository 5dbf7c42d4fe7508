"""Python takes time zones from the system before the tzdata package, however old the system's are."""

import re
import zoneinfo
from pathlib import Path

import tzdata

VERSION_FILES = ("tzdata.zi", "+VERSION")  # on Linux, and on macOS


def use_newest() -> None:
    zoneinfo.reset_tzpath([folder for folder in zoneinfo.TZPATH if _version(folder) > tzdata.IANA_VERSION])


def _version(folder: str) -> str:
    """Such as "2025b", or nothing where the folder does not say."""
    for file in (Path(folder, name) for name in VERSION_FILES):
        if file.is_file():
            with file.open(encoding="utf-8") as lines:
                if found := re.search(r"\d{4}[a-z]", lines.readline()):
                    return found[0]
    return ""
