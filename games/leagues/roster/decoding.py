"""A text file's bytes as text."""

import re

import chardet
from django.utils.translation import gettext as _

from games.leagues.roster.problems import BadRoster, wrong_kind

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
LEGACY = ["Windows-1252", "Windows-1251", "Windows-1250", "MacRoman", "GB18030", "CP949", "CP932"]
# On two or three names, chardet takes French for Czech and Chinese for Korean, and overlooks Mac Roman.
WEIGHTS = {"Windows-1250": 0.9, "CP949": 0.6, "MacRoman": 1.2}
ADDRESS = re.compile(rb"(?<![\w.+-])[\w.+-]++@[\w-]+\.[\w.-]+")
UTF_8_NAME = re.compile(rb"[A-Za-z][\xc3-\xc5][\x80-\xbf]")


def decode(content: bytes, notes: list[str]) -> str:
    found = chardet.detect_all(_names_in(content), ignore_threshold=True, include_encodings=UNICODE + LEGACY)
    encoding = max(found, key=lambda one: one["confidence"] * WEIGHTS.get(one["encoding"] or "", 1))[
        "encoding"
    ]
    if encoding is None:
        raise wrong_kind()
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        message = _("Row %(row)d has letters that cannot be read. Save the file as xlsx or as “CSV UTF-8”.")
        raise BadRoster(message % {"row": len(error.object[: error.start + 1].splitlines())}) from None
    if not encoding.lower().startswith("utf"):
        message = _("The file is not in UTF-8, and was read as %(encoding)s. Check the names.")
        notes.append(message % {"encoding": encoding})
    return text.replace("\0", "")


def _names_in(content: bytes) -> bytes:
    """The lines that show the encoding. Addresses and plain lines make any roster look English."""
    if not ADDRESS.search(content):  # UTF-16, or no text at all
        return content
    lines = [line for line in content.replace(b"\0", b"").splitlines() if not line.isascii()]
    # Where a second program has added lines in another encoding, the first of those is refused.
    lines = [line for line in lines if UTF_8_NAME.search(line)] or lines
    return ADDRESS.sub(b"", b"\n".join(lines))
