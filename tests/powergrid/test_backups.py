import gzip
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.actions import talking
from games.models import Game
from games.notifications import hook_keeping
from powergrid.models import Shared
from powergrid.processes import prepare
from powergrid.storage import database
from tests.tables import make_user, seat, skip_to, start_game


def command(*arguments):
    connection.check_constraints()  # PostgreSQL empties no table with checks pending, as in a test they are
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model.objects.order_by("pk").values()) for model in models}


@pytest.fixture
def backup(ann, bob, tmp_path, settings, monkeypatch):
    monkeypatch.setattr(prepare, "migrate", lambda: None)  # the drills restore into real, empty databases
    settings.DATA = tmp_path
    prepare.share_secret_key()
    game = skip_to(start_game([ann, bob], turn_time=timedelta(days=2)), lambda view: view.round == 2)
    ann.blocked.add(bob)
    talking.say(seat(game, 0), "Grüße\u2028 'из' \"北京\" \\")
    command("backup", tmp_path / "site.gz")
    return tmp_path / "site.gz"


def test_every_row_of_every_table_comes_back_and_nothing_is_replaced_unasked(backup, tmp_path):
    before = everything()
    assert backup.stat().st_mode & 0o077 == 0
    Game.objects.all().delete()
    make_user("latecomer")
    for name in ("backup", "restore"):
        with pytest.raises(CommandError, match="add --replace"):
            command(name, backup)
    # As a download and an editor may leave it.
    backup.write_bytes(b"\xef\xbb\xbf" + gzip.decompress(backup.read_bytes()).replace(b"\n", b"\r\n") + b"\n")
    assert "Restored" in command("restore", backup, "--replace")
    assert everything() == before
    [replaced] = tmp_path.glob("backups/*")
    assert b"latecomer" in gzip.decompress(replaced.read_bytes())
    assert make_user("next").pk > 6


def test_a_test_copy_has_no_way_to_real_channels_and_devices(backup, ann):
    hook_keeping.put(ann, {"scope": "player", "owner": ann}, address="https://127.0.0.1:1/", format="json")
    ann.devices.create(endpoint="https://127.0.0.1:1/")
    ann.refresh_from_db()
    start_game([ann], ["easy"])
    command("backup", backup, "--replace")
    assert "--test-copy" in command("restore", backup, "--replace")
    assert ann.hooks.get().notices.exists() and ann.devices.exists()
    assert "--test-copy" not in command("restore", backup, "--replace", "--test-copy")
    assert not (ann.hooks.exists() or ann.devices.exists())
    assert start_game([ann], ["easy"]).is_running


def test_old_backups_go_only_as_far_as_the_host_allows(backup, tmp_path, settings):
    command("backup")
    [first] = tmp_path.glob("backups/*")
    named = first.with_name("powergrid-before-the-upgrade.jsonl.gz")
    named.write_bytes(first.read_bytes())
    command("backup")
    settings.BACKUPS_KEPT = 2
    command("restore", first, "--replace")
    before = sorted(tmp_path.glob("backups/powergrid-2*"))
    assert len(before) == 3
    command("backup")
    assert [file.exists() for file in (*before, named)] == [False, False, True, True]


def test_a_damaged_backup_is_named_and_changes_nothing(backup):
    packed = backup.read_bytes()
    text = gzip.decompress(packed)
    Game.objects.update(name="Since the backup")
    before = everything()
    for content, words in (
        (b"", "no backup"),
        (b"SQLite format 3\0\xff", "no backup"),
        (packed[:-200], "end is missing"),
        (text.replace(b'"powergrid_backup":1', b'"powergrid_backup":2'), "later release"),
        (
            text.replace(b'["games","0001_initial"]', b'["games","9999_future"]'),
            "later release, which has games.9999",
        ),
        (text.replace(b'"P2D"', b'"soon"'), "rows of games.game do not fit"),
        (re.sub(rb'\n\[\d+,"md5', b'\n[999999,"md5', text, count=1), "do not fit together"),
    ):
        assert content != text
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=words):
            command("restore", backup, "--replace")
    assert everything() == before


def test_missing_files_and_folders_are_named(db, tmp_path):
    for name in ("backup", "restore"):
        with pytest.raises(CommandError, match=r"site\.gz.*No such file"):
            command(name, tmp_path / "nowhere" / "site.gz")


def test_processes_take_the_first_generated_key_unless_the_host_gives_one(
    db, settings, tmp_path, monkeypatch
):
    settings.DATA, settings.SECRET_KEY = tmp_path, "first"
    prepare.share_secret_key()
    settings.SECRET_KEY = "second"
    prepare.share_secret_key()
    assert settings.SECRET_KEY == (tmp_path / "secret-key").read_text() == "first"
    monkeypatch.setenv("POWERGRID_SECRET_KEY", "given")
    prepare.share_secret_key()
    assert not Shared.objects.exists()


def test_pages_wait_while_a_backup_is_restored_but_not_for_a_restore_that_was_killed(db, client, settings):
    with database.restoring():
        answer = client.post("/accounts/login/")
    assert (answer.status_code, "restoring a backup" in answer.text) == (503, True)
    (settings.DATA / "restoring").touch()
    assert client.get("/").status_code == 200


def test_a_later_releases_database_is_refused_before_it_is_touched(db):
    MigrationRecorder(connection).record_applied("auth", "0099_squashed_by_a_library")
    prepare.refuse_later_release()
    MigrationRecorder(connection).record_applied("games", "9999_future")
    with pytest.raises(CommandError, match=r"later release, which has games\.9999_future"):
        prepare.migrate()
