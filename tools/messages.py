"""Bring the catalogs up to date with the source. This needs gettext; running the site does not.

./run messages [LANGUAGE...]     a language that has no catalog yet gets one
"""

import contextlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import django
import polib
from django.conf import settings
from django.core.management import call_command
from django.utils.translation import to_locale

from powergrid.config import translations

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("accounts", "games", "powergrid", "templates")
WIDTH = 110


def extract() -> polib.POFile:
    """Every marked string, found in a copy of the source so that no catalog is touched."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for source in SOURCES:
            shutil.copytree(
                ROOT / source, source, ignore=shutil.ignore_patterns("locale", "migrations", "*.pyc")
            )
        Path("locale").mkdir()
        settings.configure(USE_I18N=True)
        django.setup()
        call_command("makemessages", locale=["en"], keep_pot=True, add_location="file", verbosity=0)
        return polib.pofile("locale/django.pot")


def extract_to(file: Path) -> None:
    """In a process of its own, for callers whose Django is set up already."""
    subprocess.run([sys.executable, "-m", "tools.messages", "--template", file], cwd=ROOT, check=True)


def update(language: str, template: Path) -> None:
    """A changed string keeps its old translation, marked fuzzy."""
    file = translations.SOURCES / to_locale(language) / "LC_MESSAGES" / "django.po"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        _empty(to_locale(language)).save(str(file))
    merge = subprocess.run(["msgmerge", "-q", file, template], capture_output=True, check=True)
    catalog = polib.pofile(merge.stdout.decode(), wrapwidth=WIDTH)
    catalog[:] = [entry for entry in catalog if not entry.obsolete]
    catalog.metadata.pop("POT-Creation-Date", None)
    catalog.save(str(file))
    print(f"{file.relative_to(ROOT)}: {len(catalog) - len(catalog.translated_entries())} to translate")


def _empty(locale: str) -> polib.POFile:
    """With Django's own plural rule for the language, since the two catalogs are used as one."""
    own = Path(django.__file__).parent / "conf" / "locale" / locale / "LC_MESSAGES" / "django.mo"
    if not own.exists():
        sys.exit(f"Django does not know the language {locale}.")
    catalog = polib.POFile()
    catalog.metadata = {
        "Project-Id-Version": "Powergrid",
        "Language": locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": polib.mofile(str(own)).metadata["Plural-Forms"],
    }
    return catalog


def main(arguments: list[str]) -> None:
    if not shutil.which("xgettext"):
        sys.exit("Updating the catalogs needs gettext. On Debian or Ubuntu: apt install gettext")
    if arguments[:1] == ["--template"]:
        extract().save(arguments[1])
        return
    with tempfile.TemporaryDirectory() as folder:
        extract().save(template := f"{folder}/django.pot")
        for language in arguments or [code for code, _name in translations.LANGUAGES[1:]]:
            update(language, Path(template))


if __name__ == "__main__":
    main(sys.argv[1:])
