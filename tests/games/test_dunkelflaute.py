"""Dunkelflaute on the platform: unseen partial moves, whose rolls nobody can choose or repeat."""

import json
from datetime import timedelta
from random import Random

import pytest

from games.actions import bot_turns, importing, play, seats
from games.engines.dunkelflaute import Bid, Empty, Fill, Finish, IllegalMove, Spend
from games.engines.record import write_record
from games.history import records
from games.history.models import Rating
from games.live import updates
from games.models import Game, Incident
from games.notifications.models import Notice
from games.refused import Refused
from tests.dunkelflaute.positions import placing, player, reviewed, rolled, spending
from tests.games.test_secrets import everything_shown
from tests.pages import client_for, visit
from tests.tables import awaited, fresh, make_user, put, seat, skip_to, start_game, submit

KIND = "dunkelflaute"
PARK = ["nuclear-plant", "gas-turbine", "rooftop-solar", "battery-bank"]


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    chance = Random(5)
    for module in ("sitting", "lobby"):
        monkeypatch.setattr(f"games.actions.{module}.SystemRandom", lambda: chance)


@pytest.fixture
def game(later, users):
    """Ann and Bob have a 2 and a 3 to spend."""
    return submit(start_game(users[:2], kind=KIND, turn_time=timedelta(hours=4)), Bid(0, 0, 1), Bid(1, 1, 1))


@pytest.fixture
def dealt(game):
    return put(game, placing(PARK, (1, 1, 4, 5), houses=8))


def own(game, number=0):
    return fresh(game).view(number).visit


def test_a_table_is_opened_from_the_choice_of_games(ann):
    page = visit(ann, visit(ann, "/games/new/").html.select("#kinds a")[1]["href"])
    assert page.values("[name=seats]") == ["2", "3", "4"] and not page.html.select("[name=quick_auctions]")
    page = page.press(".primary", edition="carbon", seats=2, quick_auctions="on")
    assert "regions" not in page.text()
    page.press("#add-easy")
    game = Game.objects.get()
    assert "Dunkelflaute · Carbon variant" in visit(ann, "/").text()
    assert (game.kind, game.edition, game.is_running, game.quick_auctions) == (KIND, "carbon", True, False)
    assert (
        visit(ann, "/games/new/chess/").status
        == page.client.post(f"/games/{game.code}/plan/").status_code
        == 404
    )


def test_partial_moves_show_nowhere_and_are_pushed_to_nobody_else(game, ann, bob, monkeypatch):
    def shown():
        parts = ["", "log/", "aids/tiles/", "seats/", "replay/?at=99", "record/", "result/"]
        pages = [everything_shown(game, user, parts) for user in (bob, None)]
        admin = (f"/admin/games/player/{seat(game, 0).pk}/change/", f"/admin/games/game/{game.pk}/change/")
        return pages, [visit(boss, url).text() for url in (*admin, "/admin/games/move/")]

    boss, pushes = make_user("boss", is_staff=True, is_superuser=True), []
    before = shown()
    monkeypatch.setattr(
        updates, "announce", lambda game_id, user_ids, version=None: pushes.append((game_id, list(user_ids)))
    )
    visit(ann, game).play(choice="3").press("#assist")
    assert own(game).rolled and own(game).bought
    assert shown() == before
    assert pushes and all(push == (None, [ann.pk]) for push in pushes)


def test_a_finished_turn_shows_nothing_but_that_until_the_review(dealt, ann, bob):
    visit(ann, dealt).press("#assist").press("#play")
    boss = make_user("boss", is_staff=True, is_superuser=True)
    in_admin = f"/admin/games/move/{dealt.moves.last().pk}/change/"
    assert fresh(dealt).move_count == dealt.move_count + 1
    assert "fill" not in visit(boss, in_admin).text()
    page = visit(bob, dealt)
    assert "finished" in page.text("#player-0") and not page.html.select("#player-0 .is-filled")
    page = page.press("#play")
    assert "ann made 8 energy and powered 8 of 8 houses" in page.text("#news")
    assert len(page.html.select("#player-0 .is-filled")) == 3
    assert "fill" in visit(boss, in_admin).text()


def test_nothing_gives_a_second_roll(game, ann):
    first_tab, second_tab = visit(ann, game), visit(ann, game)
    first_tab.press("#play", rolled=[6, 6, 6])
    roll = own(game)
    for repeat in (first_tab, second_tab):
        assert "played already" in repeat.press("#play").text()
    decision = seat(game, 0).decision
    first_tab.press("#play", decision=decision)
    with pytest.raises(IllegalMove, match="wrong_move"):
        play.submit(seat(game, 0), decision, Spend(0, 3, 2))
    seats.replace(seat(game, 0), None)
    seats.replace(seat(game, 0), ann)
    assert own(game) == roll
    with pytest.raises(Refused):
        importing.play_on(fresh(game), ann, 2, 0)


def test_rolls_come_from_the_system_whatever_a_move_brings(game, monkeypatch):
    monkeypatch.setattr("games.actions.sitting.SystemRandom", lambda: Random(5))
    submit(game, Spend(0, 2, 3, rolled=(6, 6, 6)))
    dice = Random(5)
    assert own(game).rolled == tuple(dice.choice(range(1, 7)) for _ in range(3)) != (6, 6, 6)


def test_dice_are_placed_by_a_die_and_a_slot(dealt, ann):
    page = visit(ann, dealt).price(dice=["2"])
    fitting = ["slot-0-0", "slot-1-0", "slot-3-0", "slot-3-1", "slot-3-2"]
    assert page.values(".is-fits") == fitting
    assert "The slot needs: A 1" in page.press("#slot-2-0").text("#dock")
    page = page.press("#slot-0-0")  # the two 1s go with the 4
    assert (page.text("#energy b"), page.values("[name=dice]")) == ("6", ["3"])
    page = page.press("#slot-0-0")
    assert "choose its dice first" in page.press("#slot-3-0").text("#dock")
    page = page.press("#slot-3-0", dice=["3"])
    assert "cannot be emptied" in page.press("#slot-3-0").text("#dock")
    page = page.press("#assist")
    assert "All your houses are powered" in page.text("#outlook")
    assert "cannot be placed any better" in page.press("#assist").text("#dock")


def test_a_choice_that_is_not_on_offer_plays_nothing(game, ann):
    page = visit(ann, game).press("#play", choice="6")
    assert "not one of your choices" in page.text("#dock") and not own(game).rolled


def test_a_rivals_moves_leave_a_half_made_placement_current(dealt, ann):
    page = visit(ann, dealt).press("#slot-1-0", dice=["2"])
    submit(dealt, Finish(1))
    assert page.press("#slot-2-0", dice=["0"]).text("#energy b") == "5"


def test_a_second_tab_follows_the_first(dealt, ann):
    stamp = visit(ann, dealt).values("#stamp")[0]

    def refresh():
        return client_for(ann).get(dealt.get_absolute_url(), {"stamp": stamp}, headers={"HX-Request": "true"})

    assert refresh().status_code == 204
    submit(dealt, Fill(0, 1, 0, (2,)))
    assert refresh().status_code == 200


def test_trying_out_does_not_lengthen_the_record(dealt):
    submit(dealt, Fill(0, 2, 0, (0,)), *[Fill(0, 1, 0, (2,)), Empty(0, 1, 0)] * 3, Finish(0))
    assert dealt.moves.last().partials == [{"type": "fill", "seat": 0, "tile": 2, "slot": 0, "dice": [0]}]


def test_all_the_partial_moves_are_one_turn_for_clock_mail_and_reliability(game, ann, later, sent):
    assert len(sent(about="Your turn")) == 2
    before = seat(game, 0)
    later(minutes=30)
    page = visit(ann, game).press("#play").press("#assist")
    assert (seat(game, 0).deadline, seat(game, 0).turns) == (before.deadline, before.turns)
    assert not Notice.objects.filter(kind="turn").exists() and not sent()
    page.press("#play")
    assert (seat(game, 0).turns, awaited(game)) == (before.turns + 1, [1])


def test_a_timeout_finishes_the_whole_turn_with_its_roll_as_one_strike(game, passes):
    submit(game, Spend(0, 2, 3))
    roll = own(game).rolled
    passes(hours=4, minutes=10)
    game = fresh(game)
    assert (game.round, game.view(None).players[0].last.rolled) == (2, roll)
    assert [each.strikes for each in game.players.all()] == [1, 1]
    assert game.incidents.filter(kind=Incident.Kind.TIMEOUT).count() == 2


def test_a_bot_plays_its_whole_turn_in_one_task(ann):
    game = submit(start_game([ann], bots=["normal"], kind=KIND), Bid(0, 0, 3))
    for waiting in ([0, 1], [0]):
        bot_turns.move_bot(game.pk)
        assert awaited(game) == waiting


def test_overtime_is_played_on_the_page(game, ann, bob):
    put(game, reviewed(rolled(spending(player("coal-plant"), player("flywheel"), pile=0))))
    visit(bob, game).press("#play").press("#play").press("#play")  # with dice left, and meaning it
    page = visit(ann, game).press("#play").press("#assist").press("#play")
    assert "You win" in page.text("h1") and "ann made the most energy in overtime" in page.text(".means")


@pytest.mark.parametrize("edition", ["base", "carbon"])
def test_a_finished_game_is_rated_replayed_exported_and_played_on(users, ann, edition):
    game = skip_to(start_game(users[:2], kind=KIND, edition=edition, rated=True))
    assert Rating.objects.filter(kind=KIND).count() == 2
    url = game.get_absolute_url()
    assert "Where the discs went" in visit(None, f"{url}result/").text()
    assert game.name in visit(ann, "/history/", kind=KIND, player="ann").text()
    assert visit(None, f"{url}replay/", at=game.move_count).html.select(".result")
    assert [*records.positions(game)][-1] == game.load_state()
    content = visit(None, f"{url}record/").response.content
    assert write_record(records.record_of(importing.import_record(content))) == content
    branch = importing.play_on(game, ann, after=9, seat=1)
    assert branch.view(None) == game.entry.engine.view([*records.positions(game)][9], None)


def test_a_cancelled_game_keeps_its_last_roll_and_an_impossible_one_is_refused(game):
    submit(game, Spend(1, 2, 3))
    seats.cancel(game)
    record = json.loads(write_record(records.record_of(fresh(game))))
    assert record["moves"][2]["rolled"] == list(own(game, 1).rolled)
    assert own(importing.import_record(json.dumps(record).encode()), 1) == own(game, 1)
    record["moves"][2]["rolled"][0] = 7
    with pytest.raises(Refused, match=r"Move 2 .* A die cannot show 7"):
        importing.import_record(json.dumps(record).encode())


@pytest.mark.slow
def test_the_guide_and_the_hint_lead_through_a_round(ann):
    page = visit(ann, "/rules/dunkelflaute/")
    assert "our own completion" in page.text("#source") and len(page.html.select("#tiles .tile")) == 28
    sections = {found["id"] for found in page.html.select("[id]")}
    page, lessons = page.press(".try button"), []
    game = Game.objects.get()
    while fresh(game).round == 1:
        if 0 not in awaited(game):
            bot_turns.move_bot(game.pk)
            continue
        page = visit(ann, game)
        lessons.append(page.text("#guide-title"))
        assert {link["href"].split("#")[1] for link in page.html.select("a[href*='/#']")} <= sections
        if page.html.select("#ask-hint"):
            page = page.press("#ask-hint")
            assert "On average you then power" in page.text("#hint")
        page = page.press("#play")
        if page.html.select("#doubt"):
            page.press("#play")
    assert {"Power the most houses", "Houses or dice?", "Tap a die, then a slot"} <= set(lessons)
