import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games import catalog
from games.actions import importing
from games.engines.power_grid import power_grid
from games.engines.record import read_record
from games.history.models import PlantPrice
from games.models import Game, Player
from tests.needs import RECORDS, needs_records
from tests.pages import client_for, visit
from tests.tables import PASSWORD, fresh, make_user, open_table, seat, start_game


def page(user, game, part, **query):
    return visit(user, f"{game.get_absolute_url()}{part}/", **query)


def end_of(content):
    *_, state = read_record(content, catalog.ENGINES).states()
    return state


def upload(user, content):
    return visit(user, "/history/upload/").press(
        "main .primary", record=SimpleUploadedFile("game.json", content)
    )


def test_a_finished_game_downloads_as_a_record_and_a_running_one_does_not(played, game, ann):
    finished = played()
    assert end_of(page(None, finished, "record").response.content) == finished.load_state()
    assert page(ann, game, "record").status == 403


def test_an_upload_is_an_unlisted_replay_that_belongs_to_nobody(ann, content, record):
    content["players"][0] = "<b>ann</b>"
    content["options"]["unknown"] = [float("nan"), "\0"]
    shown = upload(ann, b"\xef\xbb\xbf" + json.dumps(content, indent=1).replace("\n", "\r\n").encode())
    game = Game.objects.get()
    assert f"of {len(record.moves)}" in shown.text("#replay")
    assert (game.status, game.host, game.rated, Player.objects.exclude(user=None).count()) == (
        "finished",
        None,
        False,
        0,
    )
    assert "<b>ann</b>" in page(None, game, "result").text()
    assert not visit(None, "/history/").html.select(".past")
    assert not PlantPrice.objects.exists()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "later release"),
        ({"moves": [{"seat": 9, "type": "pass"}]}, "Move 0 (counting from 0) is refused"),
        ({"moves": [{"seat": -1, "type": "pass"}]}, "Move 0 (counting from 0) is refused"),
        ({"padding": "x" * 2_100_000}, "limit of 2 MB"),
    ],
)
def test_a_bad_upload_names_its_fault_and_stores_nothing(ann, content, change, reason):
    assert reason in upload(ann, json.dumps(content | change).encode()).text("[role=alert]")
    assert not Game.objects.exists()


def test_uploads_are_limited(ann, settings):
    settings.ACCOUNT_RATE_LIMITS = {"upload": "1/h/user"}
    assert [upload(ann, b"{}").status for _ in range(2)] == [200, 429]


def test_import_game_prints_the_address_also_of_an_unfinished_game(db, tmp_path, content, monkeypatch):
    monkeypatch.setattr("powergrid.processes.prepare.migrate", lambda: None)
    (tmp_path / "a.json").write_text(json.dumps(content | {"moves": content["moves"][:9]}))
    call_command("import_game", tmp_path / "a.json", stdout=(output := io.StringIO()))
    assert "The record ends here" in visit(None, output.getvalue().strip()).text(".news")
    assert Game.objects.get().move_count == 9
    with pytest.raises(CommandError, match="No such file"):
        call_command("import_game", tmp_path / "b.json")


@pytest.mark.slow
@needs_records
def test_every_recorded_game_imports_and_exports_to_the_same_end(db):
    files = sorted(RECORDS.rglob("*.json"))
    assert len(files) > 100
    for file in files:
        game = importing.import_record(file.read_bytes())
        assert end_of(client_for(None).get(f"{game.get_absolute_url()}record/").content) == end_of(
            file.read_bytes()
        ), file
        assert page(None, game, "result").status == 200, file


def test_a_replay_steps_by_move_phase_and_round(played, record):
    game, states = played(), list(record.states())
    fuel = next(at for at, state in enumerate(states) if state.phase == "fuel")
    second = next(at for at, state in enumerate(states) if state.round == 2)
    shown = page(None, game, "replay", at=1)
    assert shown.values("#steps button") == [str(at) for at in (2, fuel, second, 0, 0, 0)]
    shown = shown.press("#round-on")
    assert "Round 2 · Step 1 · Auction" in shown.text(".top")
    assert shown.text("#players .state b").split()[::2] == [
        str(states[second].players[at].money) for at in states[second].order
    ]
    assert "win" in page(None, game, "replay", at=99999).text("h1")


def test_a_running_games_replay_shows_only_the_readers_money_and_no_future(played, bob):
    game = played(moves=30)
    assert [page(user, game, "replay", at=20).text("#players").count("Elektro") for user in (None, bob)] == [
        0,
        1,
    ]
    assert f"of {game.move_count}" in page(bob, game, "replay", at=999).text("#replay")
    client_for(bob).post(f"{game.get_absolute_url()}play-on/", {"at": 5, "seat": 1})
    assert Game.objects.count() == 1


def test_playing_on_starts_an_unrated_game_against_bots_from_that_position(played, record, outsider):
    at, state = next((at, s) for at, s in enumerate(record.states()) if s.round == 3 and s.phase == "auction")
    shown = page(outsider, played(rated=True), "replay", at=at).press(
        "#play-on button", seat=str(state.to_move[0])
    )
    game = Game.objects.latest("pk")
    assert shown.text("h1") == "Choose a plant"
    assert (game.rated, game.public, sorted(player.bot for player in game.players.all())) == (
        False,
        False,
        ["", "normal", "normal"],
    )
    assert power_grid.position(game.load_state()) == power_grid.position(state)
    assert game.load_state().deck != state.deck


def test_the_result_page_accounts_for_every_elektro(played):
    game = played()
    shown, state = page(None, game, "result"), game.load_state()
    assert "wins" in shown.text("#verdict")

    def columns(table):
        return list(
            zip(
                *([int(cell.text) for cell in row.select("td")] for row in table.select("tbody tr")),
                strict=True,
            )
        )

    cities, capacity, income, money, spent = map(columns, shown.html.select("#charts table"))
    plants = {
        row.th.text.strip(): row.select_one(".spent").text for row in shown.html.select("#purchases tbody tr")
    }
    assert [int(plants[each.name]) for each in game.players.all()] == list(spent[0])
    assert (len(cities[0]), len(income[0])) == (state.round, state.round - 1)
    for at, player in enumerate(state.players):
        assert 50 + sum(income[at]) - sum(part[at] for part in spent) == money[at][-1] == player.money
        assert (cities[at][-1], capacity[at][-1]) == (
            len(player.cities),
            game.view(None).players[at].capacity,
        )


@pytest.mark.parametrize("part", ["replay", "result", "record"])
def test_a_private_games_history_is_its_players_alone(played, bob, outsider, part):
    game = played(public=False)
    assert [page(user, game, part).status for user in (outsider, bob)] == [404, 200]
    assert page(None, game, part).text("h1") == "Sign in"
    assert (
        client_for(outsider).post(f"{game.get_absolute_url()}play-on/", {"at": 5, "seat": 1}).status_code
        == 404
    )


def test_your_data_has_your_games_but_no_running_games_secrets(played, game, ann):
    played()
    game.players.update(note="mine")
    game.players.filter(seat=1).update(note="theirs")
    content = visit(ann, "/accounts/data/export/").response.getvalue()
    data = json.loads(content)
    assert data["account"]["email"] == ann.email
    assert [(each["note"], bool(each["record"])) for each in data["games"]] == [("mine", False), ("", True)]
    assert b"theirs" not in content and b"password" not in content


def test_deleting_an_account_leaves_finished_games_whole_and_hands_seats_to_a_bot(played, users, ann, bob):
    finished, running, table = played(), start_game(users[:3]), open_table(ann)
    form = visit(ann, "/accounts/data/")
    assert "not your password" in form.press("#delete", password="wrong").text()
    assert "is deleted" in form.press("#delete", password=PASSWORD).text()
    assert (seat(running, 0).bot, fresh(table).status) == ("normal", "cancelled")
    exported = page(None, finished, "record").response.content
    assert end_of(exported) == finished.load_state()
    for shown in (
        exported.decode(),
        page(None, finished, "result").text(),
        page(bob, running, "seats").text("html"),
    ):
        assert "Former player" in shown
        assert not re.search(r"\bann\b", shown)
    ann.refresh_from_db()
    assert (ann.email, ann.is_active, visit(None, "/players/ann/").status) == ("", False, 404)


def test_a_bot_takes_the_seats_of_an_account_that_staff_delete(game, ann):
    admin = make_user("root", is_staff=True, is_superuser=True)
    visit(admin, f"/admin/accounts/user/{ann.pk}/delete/").press("#content [type=submit]")
    assert list(game.players.filter(seat=0).values_list("user", "bot")) == [(None, "normal")]
    assert fresh(game).bot_due_at
