import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command

SHEETS = {
    "all.css": '@import url("one.css");\n@import url("two.css");\n',
    "one.css": "a {}",
    "two.css": "b {}",
}


@pytest.fixture
def sources(settings, tmp_path):
    folder = tmp_path / "source" / "css"
    folder.mkdir(parents=True)
    for name, text in SHEETS.items():
        (folder / name).write_text(text)
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [folder.parent], tmp_path / "collected"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = settings.STORAGES | {"staticfiles": {"BACKEND": "powergrid.web.static_files.Storage"}}
    return folder


def collect(*flags):
    call_command("collectstatic", "--no-input", *flags, verbosity=0)


def served(name):
    with staticfiles_storage.open(staticfiles_storage.stored_name(name)) as file:
        return file.read().decode().splitlines()


@pytest.mark.parametrize("flags", [[], ["--link"]])
def test_imports_are_written_out_at_each_run_and_the_sources_stay_as_they_are(sources, flags):
    collect(*flags)
    assert served("css/all.css") == ["a {}", "b {}"]
    assert {file.name: file.read_text() for file in sources.iterdir()} == SHEETS
    (sources / "two.css").write_text("i {}")
    collect(*flags)
    assert served("css/all.css") == ["a {}", "i {}"]


def test_a_dry_run_writes_nothing(sources, settings):
    collect("--dry-run")
    assert not settings.STATIC_ROOT.exists()
