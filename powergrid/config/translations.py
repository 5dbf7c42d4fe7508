"""Compile the catalogs in `locale` into the data folder, so that no host needs gettext."""

import hashlib
from pathlib import Path

import polib
from filelock import FileLock

SOURCES = Path(__file__).resolve().parent.parent / "locale"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("fr", "Français"),
    ("ru", "Русский"),
    ("zh-hans", "简体中文"),
    ("ko", "한국어"),
]


def catalogs(folder: Path = SOURCES) -> list[Path]:
    return sorted(folder.glob("*/LC_MESSAGES/django.po"))


def compile_into(folder: Path, sources: Path = SOURCES) -> None:
    """A catalog is compiled again only when it has changed."""
    with FileLock(folder.with_suffix(".lock")):
        for source in catalogs(sources):
            target = (folder / source.relative_to(sources)).with_suffix(".mo")
            stamp, digest = target.with_suffix(".stamp"), hashlib.sha256(source.read_bytes()).hexdigest()
            if not (target.exists() and stamp.exists() and stamp.read_text() == digest):
                target.parent.mkdir(parents=True, exist_ok=True)
                polib.pofile(str(source), encoding="utf-8").save_as_mofile(str(target))
                stamp.write_text(digest)
