"""When two spellings are one name."""

import unicodedata

MAX_LENGTH = 30


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def fold(name: str) -> str:
    """The same for names that differ only in case or Unicode form."""
    return tidy(tidy(name).casefold())
