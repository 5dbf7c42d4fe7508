"""Record files as people bring them, through the replay command."""

import codecs
import json
import os
import subprocess
import sys
from copy import deepcopy
from functools import cache, reduce
from io import StringIO
from operator import getitem

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engines.record import write_record
from tests.engines.positions import random_record
from tests.needs import RECORDS, ROOT, SHARED, needs_records

GONE = object()
OPENING = {
    "format": 1,
    "game": "powergrid",
    "board": "usa",
    "edition": "classic",
    "players": ["Ada", "Zoë"],
    "setup": {
        "regions": ["north-east", "south-east", "north"],
        "order": [0, 1],
        "market": [3, 4, 5, 6, 7, 8, 9, 10],
        "deck": [13, 25, 17, "step3"],
        "reshuffle": [25, 17],
    },
    "moves": [
        {"seat": 0, "type": "offer", "plant": 4, "bid": 4},
        {"seat": 1, "type": "bid", "bid": 5},
        {"seat": 0, "type": "pass"},
        {"seat": 0, "type": "offer", "plant": 3, "bid": 3},
        {"seat": 0, "type": "buy", "fuel": {}},
        {"seat": 1, "type": "buy", "fuel": {"coal": 2}},
        {"seat": 0, "type": "build", "cities": []},
        {"seat": 1, "type": "build", "cities": ["new-york", "boston"]},
        {"seat": 1, "type": "power", "plants": [4], "fuel": {"coal": 2}},
    ],
}
TEXT = json.dumps(OPENING, indent=2, ensure_ascii=False)
NO_FUEL = {"coal": 0, "oil": 0, "garbage": 0, "uranium": 0}
POSITION = {
    "round": 1,
    "step": 1,
    "phase": "power",
    "to_move": [0],
    "order": [1, 0],
    "market": [5, 6, 7, 8, 9, 10, 13, 25],
    "fuel": {"coal": 22, "oil": 18, "garbage": 6, "uranium": 2},
    "players": [
        {"money": 47, "plants": [3], "cities": [], "fuel": NO_FUEL},
        {"money": 50 - 5 - 2 - 23 + 22, "plants": [4], "cities": ["boston", "new-york"], "fuel": NO_FUEL},
    ],
    "result": None,
}


def changed(path, value, record=OPENING):
    """A copy with another value at a path such as "moves.0.bid"."""
    record = deepcopy(record)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    holder = reduce(getitem, parents, record)
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return record


def run(*arguments):
    output, status = StringIO(), 0
    try:
        call_command("replay", *map(str, arguments), stdout=output)
    except SystemExit as stop:
        status = stop.code
    return status, output.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(content, name="game.json"):
        content = json.dumps(content) if isinstance(content, dict) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def replay(save):
    def replay(content, *flags):
        status, output = run("--json", *flags, save(content))
        answer = json.loads(output)
        assert status == (1 if answer["error"] else 0)
        return answer

    return replay


VARIATIONS = {
    "as written": TEXT,
    "byte-order mark": codecs.BOM_UTF8 + TEXT.encode(),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "UTF-16": TEXT.encode("utf-16"),
    "capitals": TEXT.upper(),
    "spaces round an id": changed("moves.7.cities.0", " New-York "),
    "keys sorted": json.dumps(OPENING, sort_keys=True),
    "4.0 for 4": json.dumps(json.loads(TEXT, parse_int=float)),
    "zeros written out": changed("moves.4.fuel", NO_FUEL),
    "null for no jump": changed("moves.7.jump", None),
    "no reshuffle": changed("setup.reshuffle", GONE),
    "market unsorted": changed("setup.market", [10, 9, 8, 7, 6, 5, 4, 3]),
    "revision 1": changed("revision", 1),
    "an option in capitals": changed("options", {"Bidding": "TURN_ORDER"}),
    **{f"unknown key {path}": changed(path, {"a": [1]}) for path in ("note", "setup.note", "moves.2.note")},
    "unknown option": changed("options", {"weather": True}),
}


@pytest.mark.parametrize("name", VARIATIONS)
def test_a_variation_gives_the_same_game(replay, name):
    answer = replay(VARIATIONS[name])
    assert (answer["error"], answer["position"]) == (None, POSITION)


FAULTS = {
    "empty": ("", "line 1, column 1"),
    "cut short": ('{\n"format": 1,\n"game', "line 3, column 1"),
    "Latin-1": (TEXT.encode("latin-1"), "UTF-8"),
    "half a surrogate pair": (changed("players.0", "\ud800"), "UTF-8"),
    "a list": ("[]", "not a record"),
    "a key twice": ('{"format": 1, "Format": 1}', "“format” is there twice"),
    "no moves": (changed("moves", GONE), "`moves`"),
    "no format": (changed("format", GONE), "`format`"),
    "later format": ({"format": 2}, "format 2, from a later release"),
    "format 0": (changed("format", 0), "no format 0"),
    "later revision": (changed("revision", 2), "revision: "),
    "game": (changed("game", "chess"), "game: there is no “chess”"),
    "board": (changed("board", "mars"), "board: there is no “mars”. Known are: usa, germany"),
    "a map for a board": (changed("board", "usa-recharged"), "board: "),
    "edition": (changed("edition", "deluxe"), "edition: "),
    "option": (changed("options", {"bidding": "secret"}), "options.bidding: "),
    "option type": (changed("options", {"open_money": "yes"}), "options.open_money: "),
    "one player": (changed("players", ["Ada"]), "2 to 6 players, not 1"),
    "seven players": (changed("players", list("abcdefg")), "2 to 6 players, not 7"),
    "name type": (changed("players.1", 7), "players[1]: "),
    "long name": (changed("players.1", "z" * 151), "players[1]: "),
    "control code in a name": (changed("players.1", "a\x1b[2J"), "players[1]: "),
    "line separator in a name": (changed("players.1", "a\u2028b"), "players[1]: "),
    "region": (changed("setup.regions.1", "moon"), "setup.regions[1]: there is no “moon”"),
    "no regions": (changed("setup.regions", []), "setup.regions: "),
    "region twice": (changed("setup.regions.1", "North"), "setup.regions[2]: north is there twice"),
    "seat twice": (changed("setup.order", [1, 1]), "setup.order[1]: "),
    "seat missing": (changed("setup.order", [1]), "setup.order "),
    "seat unknown": (changed("setup.order", [0, 2]), "setup.order[1]: "),
    "plant unknown": (changed("setup.market.2", 41), "setup.market[2]: there is no “41”"),
    "plant twice": (changed("setup.deck.1", 4), "setup.deck[1]: 4 is there twice"),
    "Step 3 twice": (changed("setup.deck.1", "step3"), "setup.deck[3]: "),
    "Step 3 in the market": (changed("setup.market.0", "step3"), "setup.market[0]: "),
    "reshuffled twice": (changed("setup.reshuffle", [25, 25]), "setup.reshuffle[1]: "),
    "text for a number": (changed("moves.1.bid", "5"), "moves[1].bid: "),
    "true for a number": (changed("moves.1.seat", True), "moves[1].seat: "),
    "half a bid": (changed("moves.1.bid", 5.5), "moves[1].bid: "),
    "move type": (changed("moves.2.type", "resign"), "moves[2].type: "),
    "move field": (changed("moves.1.bid", GONE), "moves[1]: "),
    "fuel kind": (changed("moves.5.fuel", {"cola": 2}), "moves[5].fuel: "),
    "huge number": ('{"format": ' + "9" * 5000 + "}", "thousands of digits"),
    "over 2 MB": (TEXT.encode().ljust(2 * 1024 * 1024 + 1), "limit of 2 MB"),
    "over 20,000 moves": (changed("moves", [{}] * 20_001), "there are 20001, and the limit is 20000"),
    "nested": (changed("note", json.loads("[" * 21 + "]" * 21)), "20 levels"),
    "absurdly nested": ("[" * 500_000, "20 levels"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_faulty_file_gets_a_message_that_names_the_place(replay, name):
    content, words = FAULTS[name]
    answer = replay(content, "--trace")
    assert words in answer["error"]["message"]
    assert (answer["error"]["move"], answer["position"], answer["trace"]) == (None, None, [])


def test_a_file_at_the_limits_is_read(replay):
    assert replay(TEXT.encode().ljust(2 * 1024 * 1024))["error"] is None
    assert replay(changed("note", json.loads("[" * 20 + "]" * 20)))["error"] is None
    assert replay(changed("moves", [{"seat": 0, "type": "pass"}] * 20_000))["error"]["move"] == 0


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("moves.0.plant", 9, "Plant 9 is not for sale yet."),
        ("moves.0.plant", 33.5, "Plant 33½ is not in the market."),
        ("moves.1.seat", 9, "It is not your turn."),
        ("moves.4", {"seat": 0, "type": "pass"}, "That move does not fit now. What is asked: Buy fuel."),
        ("moves.5.fuel", {"uranium": 3}, "There is not that much uranium for sale: 2 left."),
        ("moves.7.cities.1", "Gotham", "There is no city “gotham” on this map."),
        ("moves.7.cities.1", "a\x1b[2J", "There is no city “a?[2j” on this map."),
    ],
)
def test_a_refused_move_is_numbered_and_leaves_the_position_before_it(replay, path, value, message):
    number = int(path.split(".")[1])
    answer = replay(changed(path, value))
    assert answer["error"] == {"move": number, "message": message}
    assert answer["position"] == replay(OPENING, "--trace")["trace"][number]


def test_the_trace_has_the_position_after_each_move(replay):
    trace = replay(OPENING, "--trace")["trace"]
    assert [position["to_move"] for position in trace] == [
        [0],
        [1],
        [0],
        [0],
        [0],
        [1],
        [0],
        [1],
        [0, 1],
        [0],
    ]
    assert "trace" not in replay(OPENING)


def test_each_file_gets_a_line_in_order_whatever_became_of_the_others(save, tmp_path):
    files = [tmp_path / "absent.json", tmp_path, save(OPENING)]
    status, output = run("--json", *files)
    answers = [json.loads(line) for line in output.splitlines()]
    assert (status, [answer["file"] for answer in answers]) == (1, list(map(str, files)))
    assert ["cannot be read" in str(answer["error"]) for answer in answers] == [True, True, False]
    assert answers[2]["position"] == POSITION


def test_the_readable_result_says_where_the_game_stands_and_what_is_refused(save):
    status, output = run(save(changed("moves.1.bid", 4)))
    assert status == 1
    assert "After 1 move: Round 1" in output
    assert "Zoë: 0 cities" in output
    assert "Move 1 (counting from 0) is refused: The bid must be at least 5." in output


@cache
def whole_game():
    return json.loads(write_record(random_record("japan", "recharged", 6, flux_generator=True)))


def test_the_readable_result_lists_the_places(save, replay):
    result = replay(whole_game())["position"]["result"]
    seat = [score["place"] for score in result].index(1)
    status, output = run(save(whole_game()))
    assert status == 0
    assert output.splitlines()[2].startswith(f"  1. Player {seat + 1}: {result[seat]['powered']} cities")


def test_the_real_command_needs_no_database_and_prints_to_any_terminal(save, tmp_path):
    environment = os.environ | {"POWERGRID_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
    environment |= {"DJANGO_SETTINGS_MODULE": "powergrid.settings", "DATABASE_URL": ""}
    command = [sys.executable, ROOT / "manage.py", "replay", save(OPENING)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Zo?: 2 cities" in done.stdout
    assert not list(tmp_path.rglob("*.sqlite3"))


def paths(value, prefix=""):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield f"{prefix}{key}"
        yield from paths(item, f"{prefix}{key}.")


WORDS = st.sampled_from(
    ["seat", "type", "coal", "step3", "scrap", "pass", "japan", "boston", "%(x)s", "\udc80"]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 51)
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)
FUZZ = settings(max_examples=150, suppress_health_check=list(HealthCheck))


def check_answered_in_words(replay, save, content):
    answer = replay(content)
    if answer["error"]:
        message = answer["error"]["message"]
        assert message.endswith(".")
        assert message.isprintable()
        assert message in run(save(content))[1]
        assert (answer["error"]["move"] is None) == (answer["position"] is None)
    else:
        assert answer["position"]["round"] >= 1


@FUZZ
@given(path=st.sampled_from(list(paths(OPENING))), value=VALUES | st.just(GONE))
def test_fuzzed_values_are_answered_in_words(replay, save, path, value):
    check_answered_in_words(replay, save, changed(path, value))


@FUZZ
@given(at=st.integers(0, len(TEXT)), cut=st.integers(0, 9), junk=st.binary(max_size=4))
def test_fuzzed_bytes_are_answered_in_words(replay, save, at, cut, junk):
    check_answered_in_words(replay, save, TEXT.encode()[:at] + junk + TEXT.encode()[at + cut :])


@pytest.mark.slow
@settings(FUZZ, max_examples=1000)
@given(data=st.data())
def test_a_fuzzed_whole_game_is_answered_in_words(replay, save, data):
    record = whole_game()
    for _ in range(data.draw(st.integers(1, 2))):
        record = changed(
            data.draw(st.sampled_from(list(paths(record)))), data.draw(VALUES | st.just(GONE)), record
        )
    check_answered_in_words(replay, save, record)


@needs_records
@pytest.mark.parametrize("name", ["usa-classic-3.json", "germany-recharged-4.json"])
def test_a_game_that_people_played_ends_as_recorded(replay, name):
    content = (RECORDS / "human" / name).read_bytes()
    expected, position = json.loads(content)["expect"][-1], replay(content)["position"]
    assert (position["phase"], position["result"]) == ("over", expected["result"])
    assert [each["money"] for each in position["players"]] == [each["money"] for each in expected["players"]]


@pytest.mark.slow
@needs_records
@pytest.mark.parametrize("folder", [RECORDS, SHARED / "more-records"], ids=lambda folder: folder.name)
def test_every_recorded_game_passes_the_checker(tmp_path, folder):
    environment = os.environ | {
        "POWERGRID_DATA": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "powergrid.settings",
    }
    command = [sys.executable, SHARED / "tools" / "check-records", folder]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"{len(list(folder.rglob('*.json')))} passed, 0 failed" in done.stdout
