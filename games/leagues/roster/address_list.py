"""Addresses as they are pasted from a mail's To field, on one line or wrapped over several."""

import re
from collections import Counter

FIELD = r"(?:to|b?cc|an|à|кому|копия|收件人|抄送|받는 ?사람|참조) ?[:：]"
BARE = r"""[^\s<>,;，；"@:|]{1,100}@[^\s<>,;，；"@|]{1,254}"""


def _entry(separators: str) -> re.Pattern[str]:
    name = rf'(?:"[^"]{{0,200}}"|[^<>"@\t{separators}]{{0,200}})'
    return re.compile(
        rf"\s*+(?P<field>{FIELD})?\s*+(?P<entry>{name}\s*+<[^<>]{{3,300}}>|{BARE})"
        rf"[ \t]*+(?:(?P<mark>[{separators}])|[\r\n]|\Z)",
        re.I,
    )


# Between semicolons, as Outlook writes them, a name may have a comma.
ENTRIES = (_entry(",，"), _entry(";；"))


def address_list(text: str) -> list[tuple[int, list[str]]]:
    """Each address with its line's number, or nothing if the text is anything but such a list."""
    text = "\n".join(text.splitlines()).replace("\n\t", "\n ").rstrip()
    entries = next(filter(None, (_entries(text, pattern) for pattern in ENTRIES)), [])
    lines, number = [], 1
    for found in entries:
        lines.append((number + text.count("\n", found.start(), found.end("entry")), [found["entry"]]))
        number += found[0].count("\n")
    return lines if entries and not _is_table(entries, [line for line, _cells in lines]) else []


def _entries(text: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    entries: list[re.Match[str]] = []
    at = 0
    while at < len(text):
        if not (found := pattern.match(text, at)):
            return []
        entries.append(found)
        at = found.end()
    return entries


def _is_table(entries: list[re.Match[str]], lines: list[int]) -> bool:
    """A row for each person. Only what a mail program would write is read as a list."""
    if any(found["field"] or re.search(r"\n *<", found["entry"]) for found in entries):
        return False
    widths = set(Counter(lines).values())
    is_even = len(widths) == 1 and len(set(lines)) > 1
    is_bare = not any("<" in found["entry"] for found in entries)
    runs_on = sum(bool(found["mark"]) for found in entries) >= len(entries) - 1
    return widths == {1} or (is_even and is_bare and not runs_on)
