import json
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.api.offline import Match
from tests.api.caller import Caller
from tests.api.manual import BOT

FAULTY = """
def fails(game):
    return game["nothing"]

def overbids(game):
    return game["choices"][0]["move"] | {"bid": 99}

def forgets(game):
    pass

def rambles(game):
    return {"type": "build", "cities": {"miami"}}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "MyBots").mkdir()
    (tmp_path / "MyBots" / "manual.py").write_text(BOT)
    (tmp_path / "MyBots" / "faulty.py").write_text(FAULTY)
    (tmp_path / "MyBots" / "broken.py").write_text("import not_installed")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name in [name for name in sys.modules if name.startswith("MyBots")]:
        del sys.modules[name]


def simulate(players):
    call_command("simulate", players=players, games=1, json=True, verbosity=0, stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def test_a_function_plays_beside_the_sites_bots():
    figures = simulate(" MyBots.manual:choose , RANDOM")
    assert (figures["players"], figures["wins"]) == (["MyBots.manual:choose", "random"], [1, 0])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("MyBots/manual.py:choose", "not of the form package.module:function"),
        ("MyBots.missing:choose", "There is no module 'MyBots.missing'"),
        ("MyBots.manual:pick", "has no function 'pick'"),
        ("MyBots.broken:choose", "(?s)Importing .* failed.*not_installed"),
        ("MyBots.faulty:fails", "(?s)In round 1 of game 0, asked to offer.*faulty.py.*line 3.*KeyError"),
        ("MyBots.faulty:overbids", r"(?s)'bid': 99.*\(too_dear\): That costs 99 Elektro"),
        ("MyBots.faulty:forgets", "(?s)returned None.*Expected `object`"),
        ("MyBots.faulty:rambles", "set is not JSON"),
    ],
)
def test_a_fault_is_named(name, words):
    with pytest.raises(CommandError, match=words):
        simulate(f"{name},easy")


def test_the_json_is_the_same_as_online(game, ann):
    online, offline = Caller(ann).game(game), Match(game.kind, game.settings, 0, "abc").json(game.view(0))
    assert (online.keys(), online["players"][0].keys()) == (offline.keys(), offline["players"][0].keys())
    assert (online["view"], online["choices"]) == (offline["view"], offline["choices"])
