"""The site's own folder of backups."""

import re
from pathlib import Path

from django.conf import settings
from django.utils import timezone

OWN_NAME = re.compile(r"powergrid-\d{8}-\d{6}-\d{6}\.jsonl\.gz")


def made() -> Path:
    folder: Path = settings.DATA / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def new_name() -> str:
    return f"powergrid-{timezone.now():%Y%m%d-%H%M%S-%f}.jsonl.gz"


def remove_old(newest: Path) -> list[Path]:
    """Only if the host has said how many to keep, and never one that the host has named."""
    if not settings.BACKUPS_KEPT:
        return []
    others = (file for file in made().iterdir() if OWN_NAME.fullmatch(file.name) and file != newest)
    old = sorted(others, reverse=True)[settings.BACKUPS_KEPT - 1 :]
    for file in old:
        file.unlink(missing_ok=True)
    return old
