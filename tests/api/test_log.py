from games.actions import take_backs
from games.api.routes import log
from games.engines.power_grid import Offer
from tests.api.caller import Caller, error
from tests.tables import seat, skip_to, start_game, submit


def test_the_log_comes_in_pages_and_accounts_for_all_money(ann, bob, monkeypatch):
    monkeypatch.setattr(log, "MOVES_A_PAGE", 40)
    game, caller = skip_to(start_game([ann, bob], board="australia")), Caller(ann)
    entries, page = [], {"cursor": "", "next": True}
    while page["next"]:
        page = caller.get(f"games/{game.code}/log", after=page["cursor"]).json()
        entries += page["entries"]
    assert list(dict.fromkeys(entry["move"] for entry in entries)) == list(range(1, game.move_count + 1))
    view = caller.game(game)["view"]
    for player in view["players"]:
        own = [entry for entry in entries if entry["seat"] == player["seat"]]
        gain = sum(entry.get("income", 0) - entry.get("price", 0) for entry in own)
        assert view["starting_money"] + gain == player["money"]
    assert caller.get(f"games/{game.code}/log", after=page["cursor"]).json() == page | {"entries": []}


def test_a_reader_learns_that_a_move_was_taken_back(game):
    submit(game, Offer(0, 4, 4))
    address = f"games/{game.code}/log"
    page = Caller().get(address).json()
    [entry] = page["entries"]
    assert "ann" in entry.pop("text")
    assert entry == {"move": 1, "round": 1, "seat": 0, "kind": "offered", "plant": 4, "bid": 4}
    take_backs.take_back(seat(game, 0), 0)
    submit(game, Offer(0, 5, 5))
    assert error(Caller().get(address, after=page["cursor"])) == (409, "taken_back")
    assert error(Caller().get(address, after="1")) == (422, "invalid")


def test_a_rivals_dice_come_into_the_log_only_once_all_have_finished(ann, bob):
    game = skip_to(start_game([ann, bob], kind="dunkelflaute"), lambda view: view.phase == "production")
    rolls = []
    for caller in (Caller(ann), Caller(bob)):
        caller.move(game, caller.game(game)["choices"][0]["move"])
        assert caller.move(game, {"type": "finish"}).status_code == 200
        entries = caller.get(f"games/{game.code}/log").json()["entries"]
        rolls.append([entry["seat"] for entry in entries if "rolled" in entry])
    assert rolls == [[], [0, 1]]
