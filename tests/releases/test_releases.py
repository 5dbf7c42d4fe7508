"""The backups here were made by earlier releases. Every later one must open them and play on."""

from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core import mail
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from games import catalog, tasks
from games.actions import rematches, take_backs, timeouts
from games.history.models import Review
from games.leagues import closing, running
from games.leagues.models import Season
from games.models import Checkpoint, Game, Heartbeat, Player, Search
from games.notifications.models import Hook
from games.sending import delivery
from powergrid.storage.backups import file
from tests.pages import visit
from tests.releases.rows import HOOK, TOKEN
from tests.tables import awaited, fresh, skip_to, submit

BACKUPS = sorted(Path(__file__).parent.glob("*.jsonl.gz"))


def name_of(backup):
    return backup.name.removesuffix(".jsonl.gz")


BEFORE_TAKE_BACKS = [path for path in BACKUPS if name_of(path) in ("before-leagues", "leagues-and-two-games")]
WITH_THE_API = next(path for path in BACKUPS if name_of(path) == "api-and-webhooks")


def test_the_backups_hold_both_games_running_and_finished_and_a_league():
    rows = [
        (table.model, dict(zip(table.columns, row, strict=True)))
        for path in BACKUPS
        for table, row in file.rows_of(path)
    ]
    games = {(row["kind"], row["status"]) for model, row in rows if model == "games.game"}
    assert games >= {(kind, status) for kind in catalog.GAMES for status in ("running", "finished")}
    assert "running" in {row["status"] for model, row in rows if model == "leagues.season"}


@pytest.fixture(params=BACKUPS, ids=name_of)
def upgraded(request, db, later):
    """Three days after the backup, which is past every deadline in it."""
    later(to=file.header_of(request.param).made_at + timedelta(days=3))
    call_command("restore", request.param)
    yield
    ContentType.objects.clear_cache()


@pytest.mark.slow
def test_after_an_upgrade_games_clocks_and_reminders_go_on(upgraded, later):
    call_command("audit")
    clocks = list(Player.objects.filter(alarm_at__isnull=False).select_related("game", "user"))
    assert clocks
    tasks.sweep()
    for player in clocks:
        player.refresh_from_db()
        assert (player.timeouts, player.deadline - timezone.now() > player.game.turn_time * 0.9) == (0, True)

    first = min(clocks, key=lambda player: player.alarm_at)
    later(to=first.alarm_at)
    Heartbeat.objects.update(at=first.alarm_at)
    timeouts.ring(first.game_id, first.seat)
    later(minutes=3)  # a reminder waits for those of other games
    delivery.send_due()
    told = [message.subject for message in mail.outbox if message.to == [first.user.email]]
    assert any(subject.startswith(f"Reminder for {first.game}") for subject in told)

    for game in Game.objects.all():
        assert visit(game.host, game).status == 200
        if game.is_running:
            play_to_the_end(game)
        if not game.is_open:
            for page in ("log/", "replay/?at=3", "result/", "record/"):
                assert visit(game.host, game.get_absolute_url() + page).status == 200
    running.sweep()
    for season in Season.objects.filter(status="running"):
        closing.close(season)
        assert season.entrants.get(place=1).name in visit(None, season.get_absolute_url()).text()
    call_command("audit")


@pytest.mark.slow
@pytest.mark.parametrize("upgraded", BEFORE_TAKE_BACKS, indirect=True, ids=name_of)
def test_games_and_seasons_that_were_running_get_no_take_backs(upgraded):
    for model in (Game, Season):
        rows = list(model.objects.values_list("status", "moves_are_final"))
        assert rows == [(status, status == "running") for status, _final in rows]
    old = skip_to(Game.objects.filter(moves_are_final=True, fixture=None).first())
    assert Game.objects.get(pk=old.pk).is_kept  # nor does the clean-up touch them
    assert not rematches.rematch(old, old.players.exclude(user=None).first().user).moves_are_final


@pytest.mark.slow
@pytest.mark.parametrize("upgraded", [WITH_THE_API], indirect=True, ids=name_of)
def test_tokens_hooks_reviews_and_take_backs_outlast_an_upgrade(upgraded, client):
    ann, bob = (User.objects.get(username=name) for name in ("ann", "bob"))
    [game] = client.get("/api/v1/games", headers={"Authorization": f"Bearer {TOKEN}"}).json()
    assert [player["name"] for player in game["players"]] == ["ann", "BOT ada"]
    assert {(hook.scope, hook.owner, hook.address) for hook in Hook.objects.all()} == {
        (scope, owner, HOOK["address"]) for scope, owner in (("player", bob), ("table", ann), ("league", ann))
    }
    assert [(review.is_done, review.failed) for review in Review.objects.all()] == [(True, False)]
    assert Search.objects.get().user == bob

    checkpoint = Checkpoint.objects.get(game__code=game["code"])
    take_backs.take_back(checkpoint.player, checkpoint.decision)
    assert fresh(checkpoint.game).move_count == 0


def play_to_the_end(game):
    submit(game, game.entry.bots["easy"](game.view(awaited(game)[0]), Random(0)))
    assert fresh(game).state != game.state
    assert skip_to(game).status == "finished"
