"""The region draft on the site."""

import json
from datetime import timedelta

import pytest

from games.actions import bot_turns, importing, lobby, play, rematches, seats
from games.engines.power_grid import Pick
from games.engines.power_grid.boards import BOARDS
from games.engines.power_grid.plan import BuildPlan, Orders
from games.history.audit import fault_of
from games.models import Game, Move
from games.ui.power_grid.board_picker import rules_on
from games.ui.power_grid.regions import name_of
from tests.pages import client_for, visit
from tests.tables import awaited, fresh, seat, skip_to, start_game, submit

DRAFT = {"pick_regions": True}
PICKS = (Pick(0, "south"), Pick(1, "north"), Pick(2, "south-east"))


@pytest.fixture
def game(users):
    return start_game(users[:3], options=DRAFT, turn_time=timedelta(days=1))


def test_the_host_asks_for_a_draft(ann):
    page = visit(ann, "/games/new/").press(".primary[name=create]", seats="2", pick_regions="on")
    assert "The players pick the regions in turn." in page.text(".about")
    page.press("#add-easy")
    assert Game.objects.get().phase == "picking"


@pytest.mark.parametrize("chosen", [{"region_code": "101100"}, {"regions": ["usa/north"]}])
def test_chosen_regions_and_a_draft_are_refused_together(ann, chosen):
    page = visit(ann, "/games/new/").press(".primary[name=create]", seats="3", pick_regions="on", **chosen)
    assert "Clear one of the two" in page.text("[role=alert]")
    assert page.html.select("[name=regions]") and not Game.objects.exists()


def test_a_table_that_starts_short_drafts_for_those_seated(ann, bob):
    visit(ann, "/games/new/").press(".primary[name=create]", seats="6", board="japan", pick_regions="on")
    game = Game.objects.get()
    lobby.join(game, bob)
    lobby.start(game, ann)
    assert len(fresh(game).view(None).waiting) == 3


def test_without_script_one_press_picks_and_the_log_says_so(game, ann, bob):
    visit(ann, game).press("#play", region="south")
    page = visit(bob, game)
    assert "ann picked the region South" in page.text("#news")
    assert "Picked by ann" in page.text(".turn")
    assert "south" not in page.values("[name=region]")


@pytest.mark.parametrize(
    ("entered", "reason"),
    [
        ({}, "Choose a region first"),
        ({"region": "south"}, "picked already"),
        ({"region": "atlantis"}, "There is no region “atlantis”"),
        ({"region": "north", "play": "north-west"}, "Nothing is played yet"),
    ],
)
def test_a_bad_pick_is_refused_with_the_reason(game, bob, entered, reason):
    submit(game, PICKS[0])
    assert reason in visit(bob, game).press("#play", **entered).text("#dock")
    assert fresh(game).move_count == 1


def test_a_pick_with_one_choice_is_played_by_the_site(game, ann):
    game = submit(game, Pick(0, "north-east"), Pick(1, "north-west"))
    assert (game.moves.last().by, game.phase, awaited(game)) == (Move.By.FORCED, "auction", [0])
    assert "The regions in play: North-east, North and North-west" in visit(ann, game).text("#news")


def test_the_picker_has_a_card_a_clock_and_a_mail(game, bob, sent):
    submit(game, PICKS[0])
    assert seat(game, 1).deadline
    assert "Pick a region" in visit(bob, "/").text(".your-turn")
    assert any("ann picked the region South" in mail.body for mail in sent() if mail.to == [bob.email])


def test_at_a_timeout_a_region_is_picked_for_the_player(users, passes):
    game = start_game(users[:3], options=DRAFT, turn_time=timedelta(minutes=5))
    passes(minutes=6)
    [move] = game.moves.all()
    assert (move.by, move.data["type"], awaited(game)) == (Move.By.TIMEOUT, "pick", [1])


def test_bots_pick_and_a_hint_names_a_region(ann):
    game = start_game([ann], ["easy", "hard"], options=DRAFT)
    page = visit(ann, game).press("#ask-hint")
    assert page.text("#hint").startswith(page.text("#play"))
    page.press("#play")
    while fresh(game).bot_due_at:
        bot_turns.move_bot(game.pk)
    assert (fresh(game).phase, fault_of(fresh(game))) == ("auction", None)


def test_taking_the_last_pick_back_voids_the_plans_made_for_its_regions(game, cem):
    submit(game, *PICKS)
    orders = Orders(build=BuildPlan(round=1, cities=("miami",), cap=10), best_run=True).dump()
    assert play.instruct(seat(game, 1), orders)
    page = visit(cem, game).press("#take-back")
    assert page.values("[name=region][checked]") == ["south-east"]
    assert (fresh(game).phase, seat(game, 1).orders) == ("picking", {"best_run": True})


def test_nothing_can_be_planned_until_the_regions_are_known(game, bob):
    assert not visit(bob, game, plan="waiting").html.select(".planner, #open-plan")
    answer = client_for(bob).post(f"{game.get_absolute_url()}plan/", {"round": 1}, follow=True)
    assert "has lapsed" in answer.text
    assert visit(bob, submit(game, *PICKS), plan="waiting").html.select(".planner")


@pytest.mark.parametrize("board", ["uk-ireland", "northern-europe"])
def test_every_page_opens_during_the_draft(users, ann, bob, board):
    game = start_game(users[:3], board=board, options=DRAFT)
    url = game.get_absolute_url()
    sheets = [link["href"] for link in visit(ann, f"{url}log/").html.select(f"a[href^='{url}']")]
    for user in (ann, bob, None):
        for path in (url, f"{url}?rival=1", f"{url}replay/", "/games/", "/"):
            assert visit(user, path).status == 200, path
    assert len(sheets) > 4 and all(visit(ann, path).status == 200 for path in sheets)


def test_a_picker_sees_the_plants_that_a_region_brings(users, ann):
    page = visit(ann, start_game(users[:3], board="northern-europe", options=DRAFT))
    assert [len(row.select(".chip")) for row in page.html.select(".turn .option")] == [2] * 6
    assert "Replaces plant 7 in the market." in page.text(".turn")
    assert "Nuclear-free" in page.text("[id^=region-row-norway]")


def test_a_game_that_is_ended_during_the_draft_has_a_record(game, users, ann):
    submit(game, PICKS[0])
    for number in range(3):
        seats.vote_to_end(seat(game, number), vote=True)
    content = client_for(ann).get(f"{game.get_absolute_url()}record/").content
    assert "south" in importing.import_record(content).load_state().regions


def test_a_finished_game_replays_exports_and_is_played_on_and_again(ann, bob):
    game = skip_to(start_game([ann, bob], options=DRAFT))
    url, regions = game.get_absolute_url(), game.load_state().regions
    assert fault_of(game) is None
    assert "Picked by" in visit(ann, f"{url}replay/", at=1).text("#regions-picked")
    assert visit(ann, f"{url}result/").status == 200
    content = client_for(ann).get(f"{url}record/").content
    assert json.loads(content)["setup"]["regions"] == [*regions]
    imported = importing.import_record(content)
    assert (imported.move_count, imported.status) == (game.move_count - 3, "finished")
    during, after = (importing.play_on(game, ann, at, 1) for at in (1, 9))
    assert (during.phase, awaited(during), fault_of(fresh(during))) == ("picking", [1], None)
    assert (after.load_state().regions, fault_of(fresh(after))) == (regions, None)
    again = rematches.rematch(game, ann)
    lobby.join(again, bob)
    assert fresh(again).phase == "picking"


def test_every_region_has_a_name():
    ids = {region for board in BOARDS for region in rules_on(board).map.region_ids}
    assert [region for region in ids if name_of(region) == region] == []
