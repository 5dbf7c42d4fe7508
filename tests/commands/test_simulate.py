import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import catalog
from games.engines.record import read_record

THREE_GAMES = (
    "--game powergrid --board Japan --edition recharged --players random,easy,random --games 3 --seed 5"
)


def simulate(arguments, *more):
    output = StringIO()
    call_command("simulate", *arguments.split(), *map(str, more), stdout=output, verbosity=0)
    return output.getvalue()


def test_chances_are_checked_on_request_and_only_where_there_is_a_review():
    tenths = json.loads(simulate("--players easy,normal --games 1 --chances --json"))["chances"]
    assert tenths[0]["won"] < tenths[-1]["won"]
    assert "chances from" in simulate("--players easy,easy --games 1 --chances")
    with pytest.raises(CommandError, match="--chances"):
        simulate("--game dunkelflaute --chances")


def test_the_figures_agree_with_the_records_and_the_seats_rotate(tmp_path):
    figures = json.loads(
        simulate(THREE_GAMES, "--json", "--option", "flux_generator", "--records", tmp_path / "new")
    )
    records = [read_record(path.read_bytes(), catalog.ENGINES) for path in sorted(tmp_path.glob("new/*"))]
    ends = [list(record.states())[-1] for record in records]
    names = ["random 1", "easy 2", "random 3"]
    wins = dict.fromkeys(names, 0)
    for record, end in zip(records, ends, strict=True):
        winners = [name for name, score in zip(record.players, end.result, strict=True) if score.place == 1]
        wins |= {name: wins[name] + 1 / len(winners) for name in winners}
    assert figures["games"] == len(records) == 3
    assert figures["mean_rounds"] == pytest.approx(sum(end.round for end in ends) / 3)
    assert figures["wins"] == pytest.approx(list(wins.values()))
    assert all(sorted(record.players[seat] for record in records) == sorted(names) for seat in range(3))
    assert {(end.board, end.edition, end.options.flux_generator) for end in ends} == {
        ("japan", "recharged", True)
    }


def test_the_seed_decides_the_games(tmp_path):
    def game(seed, folder):
        simulate(f"--players random,random,random --games 1 --seed {seed} --records", tmp_path / folder)
        return next((tmp_path / folder).iterdir()).read_bytes()

    assert game(1, "first") == game(1, "again") != game(2, "other")


def test_progress_goes_to_standard_error_and_the_result_names_each_entry(capsys):
    call_command("simulate", "--players", "random,easy", "--games", "1")
    printed = capsys.readouterr()
    assert "1/1" in printed.err
    assert "random 1" in printed.out
    assert "easy 2" in printed.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--board mars", "mars"),
        ("--edition deluxe", "deluxe"),
        ("--game chess", "chess"),
        ("--players random", "2 to 6 players"),
        ("--players random,genius", "genius"),
        ("--games 0", "--games"),
        ("--option weather", "weather"),
        ("--option bidding=secret", "bidding"),
    ],
)
def test_bad_arguments_are_refused_in_words(arguments, words):
    with pytest.raises(CommandError, match=words):
        simulate(arguments)


def test_a_file_in_place_of_the_records_folder_is_refused(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(CommandError, match="taken"):
        simulate("--games 1 --records", tmp_path / "taken")
