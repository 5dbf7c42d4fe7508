import json
from datetime import timedelta

import pytest
from django.core.mail import EmailMessage
from django.utils import timezone

from games import tasks
from games.actions import admission, clean_up, importing, lobby, own_tables, seats, talking
from games.catalog import ENGINES
from games.engines.record import write_record
from games.models import Game
from games.notifications.models import Notice
from games.refused import Refused
from games.sending.files import FileBackend
from games.talk.models import Report
from tests.engines.positions import random_record
from tests.tables import open_table, seat, skip_to, start_game


@pytest.fixture(autouse=True)
def _own_mail_folder(settings, tmp_path):
    settings.EMAIL_FILE_PATH = tmp_path / "mail"


def test_each_kind_of_game_goes_at_its_time_and_all_others_stay(ann, bob, cem, later):
    record = json.loads(write_record(random_record(players=2)))
    cut_short = json.dumps(record | {"moves": record["moves"][:5]}).encode()
    settings = ENGINES["powergrid"].usual_settings(3)
    tables = [own_tables.open_table(ann, settings, rated=False) for _ in range(2)] + [open_table(bob)]
    talking.say(seat(tables[2], 0), "rude")
    Report.objects.create(message=tables[2].messages.get(), reporter=ann)
    for table in tables:
        lobby.cancel(table, table.host)
    upload, practice = importing.import_record(cut_short, ann), lobby.create_against_bots(ann)
    old_practice, ended, left = lobby.create_against_bots(ann), start_game([ann, bob]), start_game([ann, cem])
    Game.objects.filter(pk=old_practice.pk).update(is_kept=True)
    seats.cancel(ended, "voted_end")
    seats.resign(seat(left, 1))
    skip_to(lobby.create_against_bots(ann))
    importing.import_record(json.dumps(record).encode(), ann)
    importing.import_record(cut_short)
    staying = set(Game.objects.values_list("pk", flat=True))
    for days, game in ((30, tables[0]), (60, upload), (90, practice), (9000, None)):
        later(days=days, hours=-1)
        tasks.clean()
        assert set(Game.objects.values_list("pk", flat=True)) == staying
        later(hours=2)
        tasks.clean()
        later(hours=-1)
        staying.discard(game and game.pk)
        assert set(Game.objects.values_list("pk", flat=True)) == staying
    assert len(staying) == 8


def test_old_mail_files_and_bounced_notices_go(ann, later, settings, monkeypatch):
    def write():
        FileBackend().send_messages([EmailMessage(to=[ann.email])])
        Notice.objects.create(kind="turn", user=ann, bounced=True, created_at=timezone.now())
        later(seconds=1)

    write()
    unsent = Notice.objects.create(kind="turn", user=ann, due_at=timezone.now() + timedelta(days=99))
    hosts_own = settings.EMAIL_FILE_PATH / "1-keep.eml"
    hosts_own.touch()
    later(days=31)
    write()
    write()
    assert {kind: count for kind, count in clean_up.run().items() if count} == {
        "bounced_notices": 1,
        "mail_files": 1,
    }
    monkeypatch.setattr(clean_up, "MAIL_FILES", 1)
    newest = max(settings.EMAIL_FILE_PATH.iterdir())
    clean_up.run()
    assert set(settings.EMAIL_FILE_PATH.iterdir()) == {hosts_own, newest}
    assert Notice.objects.count() == 3 and Notice.objects.contains(unsent)


def test_an_abandoned_practice_game_leaves_room_but_a_slow_game_with_people_does_not(
    ann, bob, later, monkeypatch
):
    monkeypatch.setattr(admission, "MAX_GAMES", 2)
    start_game([ann, bob])
    lobby.create_against_bots(ann)
    with pytest.raises(Refused, match="limit"):
        open_table(ann)
    later(days=8)
    open_table(ann)
    with pytest.raises(Refused, match="limit"):
        open_table(ann)
