"""A text file's bytes as text."""

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "cp1251",
    "gb18030",
    "cp949",
    "mac_roman",
]


def decode(content: bytes, notes: list[str]) -> str | None:
    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if match and not match.encoding.startswith("utf"):
        message = _("The file is not in UTF-8, and was read as %(encoding)s. Check the names.")
        notes.append(message % {"encoding": match.encoding})
    return None if match is None else str(match)
