import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from games.history import audit
from games.models import Game
from powergrid.processes import prepare
from tests.tables import fresh, open_table, skip_to, start_game


@pytest.fixture
def played(ann, bob, monkeypatch):
    monkeypatch.setattr(prepare, "migrate", lambda: None)
    return skip_to(start_game([ann, bob], turn_time=timedelta(days=1)), lambda view: view.round == 2)


def with_more_money(game):
    game.state["players"][0]["money"] += 987
    game.save()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (with_more_money, "its state differs from the replay's in: players"),
        (lambda game: game.moves.filter(number=2).delete(), "stored are not those"),
        (lambda game: game.moves.filter(number=2).update(data=game.moves.first().data), "move 2 is refused"),
        (lambda game: Game.objects.update(state={"round": "x"}), "cannot be loaded"),
        (lambda game: game.players.update(waiting_since=None), "nobody is waited for"),
        (lambda game: game.players.exclude(waiting_since=None).update(bot="easy"), "a bot is to move"),
        (lambda game: game.players.update(alarm_at=None), "a clock has no alarm"),
    ],
)
def test_damage_is_found(played, damage, words):
    damage(played)
    assert words in audit.fault_of(fresh(played))


def test_the_command_lists_the_games_at_fault_and_fails(played, game, ann, capsys):
    open_table(ann)
    call_command("audit")
    assert capsys.readouterr().out == "Games replayed: 2. At fault: 0.\n"
    with_more_money(played)
    call_command("audit", game.code.upper())
    with pytest.raises(SystemExit, match="1"):
        call_command("audit", "--json")
    found = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (found["games"], list(found["faults"])) == (2, [played.code])
    with pytest.raises(CommandError, match="has the code nothing"):
        call_command("audit", "nothing")
