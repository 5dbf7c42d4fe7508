"""When two spellings are one name, and how a name is shown."""

import unicodedata

MAX_LENGTH = 30
BOT_MARK = "BOT"  # in every language, since records and programs read it too


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def fold(name: str) -> str:
    """The same for names that differ only in case or Unicode form."""
    return tidy(tidy(name).casefold())


def shown(name: str, *, is_bot: bool) -> str:
    """The mark comes first, so that it is still there when a narrow place cuts the name short."""
    return f"{BOT_MARK} {name}" if is_bot else name
