"""The region draft (RD1 to RD4)."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from games.bots.power_grid import BOTS, cautious
from games.bots.simulation import play_game
from games.catalog import ENGINES, GAMES
from games.engines.power_grid import BadSettings, IllegalMove, Offer, Pick, Settings, power_grid
from games.engines.power_grid.boards import rules_of
from games.engines.record import Record, read_record, write_record
from tests.engines.positions import play
from tests.sampling import each_board_with

ORDERS = GAMES["powergrid"].orders


def settings_for(players=3, board="usa", edition=None):
    edition = edition or power_grid.editions_of(board)[-1]
    return Settings(board=board, edition=edition, players=players, options={"pick_regions": True})


def opening(*arguments, order=None):
    settings = settings_for(*arguments)
    return power_grid.start(settings, power_grid.deal(settings, Random(0), order or range(settings.players)))


def picked(state, *regions):
    for region in regions:
        state = play(state, Pick(state.to_move[0], region))
    return state


def choices(state):
    return power_grid.view(state, state.to_move[0]).choices


def test_rd1_the_market_and_the_turn_order_are_seen_first():
    view = power_grid.view(opening(3, "usa", "classic", order=[2, 0, 1]), None)
    assert (view.phase, view.task, view.regions, view.order) == ("picking", "pick", (), (2, 0, 1))
    assert [*view.for_sale, *view.future] == [3, 4, 5, 6, 7, 8, 9, 10]


@pytest.mark.parametrize(
    ("order", "pickers"),
    [([1, 0], [1, 0, 1]), ([2, 0, 1], [2, 0, 1]), ([5, 4, 3, 2, 1, 0], [5, 4, 3, 2, 1])],
)
def test_rd1_picks_go_round_in_turn_order_until_there_are_enough(order, pickers):
    state, asked = opening(len(order), order=order), []
    while state.phase == "picking":
        asked += state.to_move
        state = picked(state, choices(state).regions[0])
    assert asked == pickers
    assert (state.round, state.phase, state.to_move) == (1, "auction", (order[0],))


def test_rd2_a_pick_need_not_touch_the_others_but_must_leave_a_way_to_connect_them():
    state = picked(opening(), "north-east", "north-west")
    assert choices(state).regions == ("north",)
    with pytest.raises(IllegalMove, match="region_cut_off"):
        picked(state, "south-west")


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Pick(1, "south"), "region_picked"),
        (Pick(1, "atlantis"), "unknown_region"),
        (Pick(2, "north"), "not_your_turn"),
        (Offer(1, 4, 4), "wrong_move"),
    ],
)
def test_rd2_other_moves_are_refused(move, code):
    with pytest.raises(IllegalMove, match=code):
        play(picked(opening(), "south"), move)


def test_nothing_is_picked_once_the_auction_has_begun():
    with pytest.raises(IllegalMove, match="wrong_move"):
        picked(opening(), "south", "north", "south-east", "north-east")


@pytest.mark.parametrize(("board", "players"), [("japan", 5), ("manhattan", 2)])
def test_rd3_a_board_with_one_legal_set_has_no_draft(board, players):
    state = opening(players, board)
    assert (state.phase, state.regions) == ("auction", rules_of(state).map.region_ids)


def test_rd3_a_pick_that_decides_nothing_is_the_only_move():
    state = picked(opening(), "north-east")
    assert ORDERS.only_move(power_grid.view(state, 1), reveal_cash=False) is None
    view = power_grid.view(picked(state, "north-west"), 2)
    assert ORDERS.only_move(view, reveal_cash=False) == Pick(2, "north")


def test_regions_are_either_chosen_or_picked():
    with pytest.raises(BadSettings, match="regions_chosen_and_picked"):
        power_grid.check(replace(settings_for(), regions=("south-east", "south", "north")))


@pytest.mark.parametrize("board", power_grid.boards)
def test_rd4_every_draft_leads_to_the_game_that_is_dealt_with_its_regions(board):
    bots = [*BOTS.values(), cautious]
    for players in power_grid.seats:
        editions = power_grid.editions_of(board)
        settings, chance = settings_for(players, board, editions[players % len(editions)]), Random(players)
        setup = power_grid.deal(settings, chance)
        state = power_grid.start(settings, setup)
        while state.phase == "picking":
            assert power_grid.load_state(power_grid.dump(state), power_grid.state_format) == state
            move = chance.choice(bots)(power_grid.view(state, state.to_move[0]), chance)
            after, _ = power_grid.apply(state, move)
            assert not power_grid.reveals(state, move, after)
            state = after
        assert state.regions in rules_of(settings).playable_regions(players)
        assert state == power_grid.start(settings, replace(setup, regions=state.regions))


def test_ne2_a_region_brings_its_plants_into_the_opening_market_as_it_is_picked():
    state = opening(3, "northern-europe", "classic")
    rules, usual = rules_of(state), power_grid.view(state, None).cards
    region = next(each for each in rules.map.region_ids if rules.cards((each,))[7] != usual[7])
    assert power_grid.view(picked(state, region), None).cards[7] == rules.cards((region,))[7]


@pytest.mark.parametrize(
    ("board", "players"),
    [("usa", 2), *(pytest.param(*each, marks=pytest.mark.slow) for each in each_board_with([3, 4, 6]))],
)
def test_a_record_has_only_the_regions_that_resulted(board, players):
    outcome = play_game(power_grid, settings_for(players, board), BOTS, ["easy"] * players, 0, 0)
    content = write_record(outcome.record)
    file = json.loads(content)
    assert (file["format"], file["options"], file["setup"]["regions"]) == (1, {}, [*outcome.end.regions])
    assert "pick" not in {move["type"] for move in file["moves"]}
    *_, end = read_record(content, ENGINES).states()
    assert power_grid.position(end) == power_grid.position(outcome.end)


def test_the_record_of_a_draft_that_broke_off_has_a_legal_set_with_its_picks():
    settings = settings_for()
    setup = power_grid.deal(settings, Random(0), range(3))
    content = write_record(Record(power_grid, settings, ["a", "b", "c"], setup, [Pick(0, "north-west")]))
    record = read_record(content, ENGINES)
    assert record.moves == []
    assert "north-west" in record.setup.regions
    assert record.setup.regions in rules_of(settings).playable_regions(3)


def test_uk6_the_cities_picked_so_far_do_not_shorten_the_game():
    assert power_grid.view(picked(opening(3, "uk-ireland"), "wales"), None).end_cities == 17
