from datetime import timedelta

import pytest

from games.actions import seats, take_backs
from games.actions.sitting import Sitting, locked
from games.api.routes import access
from games.engines.power_grid import Offer
from games.models import Move, Player
from tests.api.caller import Caller, error
from tests.tables import awaited, fresh, seat, skip_to, start_game, submit

OFFER = {"seat": 0, "type": "offer", "plant": 4, "bid": 4}


def test_a_game_has_the_readers_seat_money_and_choices(game, ann, bob):
    anns, bobs, watched = (Caller(user).game(game) for user in (ann, bob, None))
    assert [(each["seat"], each["decision"], each["waiting"]) for each in (anns, bobs, watched)] == [
        (0, 0, True),
        (1, 0, False),
        (None, None, False),
    ]
    money = [[player["money"] for player in each["view"]["players"]] for each in (anns, bobs, watched)]
    assert money == [[50, None, None], [None, 50, None], [None, None, None]]
    assert anns["choices"][1] == {"move": OFFER, "price": 4, "up_to": 50}
    assert bobs["choices"] == watched["choices"] == []


def test_the_list_has_only_the_callers_games_and_can_have_only_those_that_wait(game, users, ann, bob):
    other = start_game([bob, ann])
    start_game(users[2:4])

    def codes(**query):
        return [each["code"] for each in Caller(ann).get("games", **query).json()]

    assert (codes(), codes(waiting="true")) == ([game.code, other.code], [game.code])


def test_a_move_is_played_once_and_counts_as_the_players_own(ann, bob):
    game, caller = start_game([ann, bob], turn_time=timedelta(days=1)), Caller(ann)
    Player.objects.filter(user=ann).update(strikes=2)
    played = caller.move(game, OFFER, 0)
    assert played.status_code == 200
    assert played.json() == caller.game(game)
    assert played.json()["view"]["auction"]["bid"] == 4
    assert error(caller.move(game, OFFER, 0)) == (409, "stale")
    own = seat(game, 0)
    assert (game.moves.get().by, own.turns, own.strikes, own.deadline) == (Move.By.PERSON, 1, 0, None)
    assert Caller(bob).game(game)["deadline"]


def test_a_move_that_was_taken_back_makes_the_rivals_answer_stale(game, ann, bob):
    Caller(ann).move(game, OFFER)
    decision = Caller(bob).game(game)["decision"]
    take_backs.take_back(seat(game, 0), 0)
    assert error(Caller(bob).move(game, {"type": "pass"}, decision)) == (409, "stale")


def test_a_refused_move_names_its_cause_and_changes_nothing(game, ann, bob, outsider):
    caller = Caller(ann)
    assert caller.move(game, OFFER | {"bid": 60}).json() == {
        "code": "too_dear",
        "message": "That costs 60 Elektro, and you have 50.",
    }
    for move, code, words in (
        ({"type": "pass"}, "must_buy", "round 1"),
        (OFFER | {"seat": 1}, "not_your_turn", "turn"),
        (OFFER | {"bid": "4"}, "invalid", "move.bid"),
        ({"type": "offer", "plant": 4}, "invalid", "bid"),
        ({"type": "buy", "fuel": {"cole": 1}}, "invalid", "cole"),
        ({"type": "fill"}, "invalid", "move.type"),
        ([], "invalid", "move"),
        (None, "invalid", "move"),
    ):
        answer = caller.move(game, move, 0)
        assert error(answer) == (422, code)
        assert words in answer.json()["message"]
    assert error(Caller(bob).move(game, {"type": "pass"})) == (422, "not_your_turn")
    assert error(Caller(outsider).move(game, OFFER, 0)) == (403, "not_seated")
    assert error(Caller(ann, can_play=False).move(game, OFFER)) == (403, "read_only")
    assert error(Caller().move(game, OFFER, 0)) == (401, "no_token")
    assert not game.moves.exists()


def test_a_move_may_vary_as_in_a_record_and_leave_out_its_seat(game, ann):
    assert Caller(ann).move(game, {" Type": " OFFER ", "plant": 4.0, "bid": 4, "note": 1}).status_code == 200
    assert game.moves.get().data == OFFER


def test_the_dice_are_the_servers(ann, bob):
    game = skip_to(start_game([ann, bob], kind="dunkelflaute"), lambda view: view.phase == "production")
    caller, other = Caller(ann), Caller(bob)
    before, spend = other.get(f"games/{game.code}").content, caller.game(game)["choices"][0]["move"]
    after = caller.move(game, spend | {"rolled": [9] * 7}).json()
    rolled = after["view"]["players"][0]["production"]["rolled"]
    assert len(rolled) == spend["dice"]
    assert set(rolled) <= {1, 2, 3, 4, 5, 6}
    assert (after["waiting"], after["view"]["task"]) == (True, "place")
    assert other.get(f"games/{game.code}").content == before


def test_in_a_quick_auction_a_bid_is_a_secret_maximum(users, ann, bob, cem):
    game = start_game(users[:3], quick_auctions=True)
    Caller(ann).move(game, OFFER)
    assert awaited(game) == [0, 1, 2]
    assert Caller(cem).game(game)["choices"][1] == {
        "move": {"type": "bid", "seat": 2, "bid": 5},
        "price": 5,
        "up_to": 50,
    }
    assert error(Caller(cem).move(game, {"type": "bid", "bid": 51})) == (422, "too_dear")
    assert error(Caller(cem).move(game, {"type": "bid", "bid": 4})) == (422, "bid_too_low")
    assert error(Caller(cem).move(game, OFFER | {"seat": 2})) == (422, "wrong_move")
    Caller(cem).move(game, {"type": "bid", "bid": 20})
    assert error(Caller(cem).move(game, {"type": "pass"})) == (422, "not_your_turn")
    Caller(ann).move(game, {"type": "pass"})
    sales = Caller(bob).move(game, {"type": "bid", "bid": 9}).json()["view"]["sales"]
    assert sales == [{"seat": 2, "plant": 4, "price": 10, "round": 1}]


def test_a_seat_that_a_bot_keeps_takes_no_move_until_its_owner_returns(game, ann):
    with locked(game.pk) as running:
        sitting = Sitting(running)
        sitting.hand_to_bot(sitting.players[0], Player.Absence.TIMED_OUT)
        sitting.save()
    caller = Caller(ann)
    assert (caller.game(game)["choices"], caller.get("games", waiting=True).json()) == ([], [])
    assert error(caller.move(game, OFFER)) == (409, "absent")
    assert caller.post(f"games/{game.code}/return").json()["waiting"]
    assert caller.move(game, OFFER).status_code == 200


def test_resigning_is_for_good(game, ann):
    caller = Caller(ann)
    own = caller.post(f"games/{game.code}/resign").json()["players"][0]
    assert (own["absence"], own["site_bot"], own["is_bot"]) == ("resigned", "normal", True)
    assert not caller.post(f"games/{game.code}/return").json()["waiting"]
    assert caller.get("games").json() == []


def test_a_paused_game_takes_moves_and_an_ended_one_none(ann, bob):
    game = start_game([ann, bob], turn_time=timedelta(days=1))
    seats.pause(game)
    assert Caller(ann).move(game, OFFER).json()["paused"]
    seats.cancel(game)
    assert error(Caller(bob).move(game, {"type": "pass"})) == (409, "stale")
    assert error(Caller(bob).post(f"games/{game.code}/resign")) == (409, "not_running")


def test_a_move_between_two_queries_gives_no_mix_of_two_positions(game, bob, monkeypatch):
    real, before = access.reader_for, fresh(game)
    submit(game, Offer(0, 4, 4))

    def overtaken(request, code):
        monkeypatch.undo()
        reader = real(request, code)
        reader.game.state, reader.game.version = before.state, before.version
        return reader

    monkeypatch.setattr(access, "reader_for", overtaken)
    assert Caller(bob).game(game)["view"]["task"] == "bid"


@pytest.mark.parametrize("kind", ["powergrid", "dunkelflaute"])
def test_a_finished_game_has_its_places(ann, bob, kind):
    game = skip_to(start_game([ann, bob], kind=kind))
    seen = Caller().game(game)
    assert (seen["status"], seen["view"]["phase"]) == ("finished", "over")
    assert [(each["place"], each["score"]) for each in seen["players"]] == [
        (player.rank, player.score) for player in game.players.all()
    ]
