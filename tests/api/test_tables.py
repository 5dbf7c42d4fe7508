from datetime import timedelta

from games.actions import lobby
from games.models import Game
from tests.api.caller import Caller, error
from tests.tables import fresh, open_table


def test_a_game_against_bots_starts_at_once(ann):
    asked = {"board": " Japan", "edition": "recharged", "bots": ["Easy", "hard"], "turn_seconds": None}
    answer = Caller(ann).post("games", **asked, options={"open_money": True}, name=" My\tgame ")
    made = answer.json()
    assert (answer.status_code, made["status"], made["board"], made["name"]) == (
        201,
        "running",
        "japan",
        "My game",
    )
    assert [player["site_bot"] for player in made["players"]] == [None, "easy", "hard"]
    assert [player["money"] for player in made["view"]["players"]] == [50, 50, 50]
    assert (made["public"], made["turn_seconds"]) == (False, None)


def test_every_listed_board_can_be_opened(ann):
    caller = Caller(ann)
    boards = Caller().get("boards").json()
    assert {board["game"] for board in boards} == {"powergrid", "dunkelflaute"}
    assert {"name": "bidding", "values": ["clockwise", "turn_order"]} in boards[0]["options"]
    for board in boards[-3:]:
        asked = {"board": board["board"], "edition": board["editions"][-1]}
        assert caller.post("games", **asked, bots=board["bots"][:1]).json()["view"]["round"] == 1


def test_a_table_that_cannot_be_opened_names_the_cause_and_leaves_nothing(ann):
    caller = Caller(ann)
    for asked, status, words in (
        ({"board": "mars"}, 422, "board: there is no “mars”"),
        ({"seats": 7}, 422, "2 to 6"),
        ({"options": {"open_mony": True}}, 422, "open_mony"),
        ({"options": {"bidding": True}}, 422, "options.bidding"),
        ({"regions": ["mars"]}, 422, "mars"),
        ({"game": "dunkelflaute", "regions": ["west"]}, 422, "west"),
        ({"bots": ["genius"]}, 422, "easy, normal"),
        ({"bots": ["easy", "easy"], "seats": 2}, 422, "too few seats"),
        ({"turn_seconds": 7}, 422, "60, 120, 300"),
        ({"min_rating": False}, 422, "min_rating: it should be a number"),
        ({"min_rating": 7}, 422, "0, 1000, 1100"),
        ({"name": "a\0"}, 422, "name"),
        ({"boards": "usa"}, 422, "boards"),
        ({"bots": ["easy"], "invite": ["bob", "nobody"]}, 409, "nobody"),
    ):
        answer = caller.post("games", asked)
        assert (answer.status_code, words in answer.json()["message"]) == (status, True), answer.json()
    assert not Game.objects.exists()


def test_the_invited_find_a_table_and_join_or_decline(ann, bob, cem, outsider):
    host = Caller(ann)
    code = host.post("games", invite=["BOB"], seats=4).json()["code"]
    assert host.post(f"games/{code}/invitations", name="cem").json()["host"] == 0
    assert [table["code"] for table in Caller(bob).get("invitations").json()] == [code]
    assert error(Caller(outsider).post(f"games/{code}/join")) == (404, "not_found")
    assert Caller(bob).post(f"games/{code}/join").json()["seat"] == 1
    assert Caller(cem).post(f"games/{code}/leave").status_code == 204
    assert Caller(bob).get("invitations").json() == Caller(cem).get("invitations").json() == []
    assert error(Caller(bob).post(f"games/{code}/start")) == (409, "refused")
    host.post(f"games/{code}/bots", level="easy")
    started = host.post(f"games/{code}/start").json()
    assert (started["status"], started["seats"], started["invitation"]) == ("running", 3, None)


def test_a_link_seats_its_holder_and_only_a_token_that_plays_gets_it(ann, bob):
    table = open_table(ann, public=False)
    assert Caller(ann, can_play=False).game(table)["invitation"] is None
    key = Caller(ann).game(table)["invitation"].split("/")[-2]
    assert Caller(bob).post(f"invitations/{key}/join").json()["seat"] == 1
    assert Caller(ann).post(f"games/{table.code}/cancel").json()["status"] == "cancelled"


def test_a_host_keeps_out_whom_the_pages_keep_out(ann, bob, cem):
    table = open_table(ann, min_rating=1200)
    lobby.block(ann, bob)
    assert [len(Caller(user).get("tables").json()["tables"]) for user in (None, bob, cem)] == [1, 0, 1]
    assert Caller(cem).game(table)["invitation"] is None
    for user in (bob, cem):
        assert error(Caller(user).post(f"games/{table.code}/join")) == (409, "refused")
        assert error(Caller(user).post(f"invitations/{table.invitation_token}/join")) == (409, "refused")
    assert (table.players.count(), table.invitations.count()) == (1, 0)


def test_new_games_count_towards_the_hourly_limit(ann, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"new_game": "1/h/user"}
    first, second = (Caller(ann).post("games") for _each in range(2))
    assert (first.status_code, error(second), second["Retry-After"]) == (201, (429, "rate_limited"), "3600")


def test_a_live_table_waits_for_an_absent_player_to_be_ready_but_for_no_bot_account(ann, bob, cem, later):
    cem.is_bot = True
    cem.save()
    tables = [open_table(host, seats=2, turn_time=timedelta(minutes=1)) for host in (ann, cem)]
    later(minutes=10)
    assert [Caller(bob).post(f"games/{table.code}/join").json()["paused"] for table in tables] == [
        True,
        False,
    ]
    Caller(ann).post(f"games/{tables[0].code}/ready")
    assert not fresh(tables[0]).paused_at
