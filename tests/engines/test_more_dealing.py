"""Set-up on the boards that have their own tables. Records do not check dealing."""

import json
from collections import Counter

import pytest

from games.engines.power_grid import BadSettings, Settings, power_grid
from games.engines.power_grid.boards import (
    BOARDS,
    australia,
    bremen,
    india,
    korea,
    latest_rules,
    manhattan,
    south_africa,
)
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.plants import PLANTS, Plant
from games.engines.record import BadRecord, Record, read_record, write_record
from tests.engines.positions import EDITIONS, PLAYERS, SET_UPS, TABLED_BOARDS, new_game
from tests.engines.test_boards import source
from tests.engines.test_dealing import BOX, CLASSIC_REMOVED, RECHARGED_REMOVED, deals
from tests.needs import needs_records

BREMEN = {11, 17, 23, 28, 34, 36, 38, 39, 46}
CHINA = {3, 4, 33}
GARBAGE = {6, 14, 19, 24, 30, 38}
GREEN = {13, 18, 22, 27, 33, 37, 44, 50}


def boxed(board, players):
    return {
        "india": {11},
        "south-africa": {7},
        "australia": {17},
        "spain-portugal": {18, 22, 27},
        "bremen": BREMEN | ({31, 50} if players < 5 else set()),
        "manhattan": {20, 22, 37} if players < 4 else set(),
        "china": CHINA
        | ({11, 18, 24, 46} if players < 5 else set())
        | ({9, 16, 20, 30} if players < 4 else set()),
    }.get(board, set())


def unseen(setup):
    return BOX - {*setup.market, *setup.deck}


@pytest.mark.parametrize(
    ("board", "edition", "players"), [each for each in SET_UPS if each[0] in TABLED_BOARDS]
)
def test_mb2_in1_za1_au2_sp2_hb1_the_right_plants_are_dealt(board, edition, players):
    flux, out = BOARDS[board].offers_flux_generator, boxed(board, players)
    for setup in deals(board, edition, players, count=6, flux_generator=flux):
        dealt, removed = [*setup.market, *setup.deck], unseen(setup) - out
        assert len(set(dealt)) == len(dealt)
        assert (out & set(dealt), 33.5 in dealt) == (set(), flux)
        low = sum(plant <= 15 for plant in removed)
        if board in ("china", "bremen", "manhattan"):
            assert (low, len(removed)) == ((4, 4) if board == "manhattan" else (0, 0))
        elif edition == "classic":
            assert len(removed) == CLASSIC_REMOVED[players]
        else:
            assert (low, len(removed) - low) == RECHARGED_REMOVED[None][players]
        if board not in ("china", "europe"):
            assert len(setup.market) == 8
            if edition == "classic":
                assert (list(setup.market), setup.deck[0]) == (sorted(BOX - out)[:8], 13)
            else:
                assert max(*setup.market, setup.deck[0]) <= 15
        assert setup.deck[-1] == "step3" or board in ("china", "uk-ireland", "manhattan")


@pytest.mark.parametrize("board", TABLED_BOARDS)
def test_mb4_editions_and_the_flux_generator(board):
    def allows(edition, **options):
        return power_grid.allows(Settings(board=board, players=3, edition=edition, options=options))

    assert allows("recharged", open_money=True, pooled_fuel=True, bidding="turn_order")
    assert allows("classic") == (board not in ("europe", "manhattan"))
    assert allows("recharged", flux_generator=True) == (
        board not in ("china", "india", "middle-east", "manhattan")
    )


@pytest.mark.parametrize(("board", "spared"), [("brazil", GARBAGE), ("quebec", GREEN)])
@pytest.mark.parametrize("edition", EDITIONS)
def test_br1_qc1_the_unseen_removal_spares_one_kind(board, spared, edition):
    removed = set().union(*map(unseen, deals(board, edition, count=150)))
    assert removed == BOX - spared - ({*range(3, 11), 13} if edition == "classic" else set())


def test_br1_the_spared_plants_lie_no_higher_in_the_deck_than_others():
    setups = deals("brazil", count=300)
    assert 0.1 < sum(setup.deck[2] in GARBAGE for setup in setups) / 300 < 0.25  # 4 of 24 cards


def test_br2_garbage_comes_early():
    assert {setup.deck[:2] for setup in deals("brazil")} == {(13, 14)}
    assert all({6, 14} <= set(setup.market) for setup in deals("brazil", "recharged"))


@pytest.mark.parametrize("edition", EDITIONS)
def test_qc2_plants_18_and_22_come_second_and_third(edition):
    assert {setup.deck[1:3] for setup in deals("quebec", edition, flux_generator=True)} == {(18, 22)}


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("players", PLAYERS)
def test_cn1_the_deck_is_in_order_up_to_30(edition, players):
    in_order, setups = (
        sorted(plant for plant in BOX - boxed("china", players) if plant <= 30),
        deals("china", edition, players, count=40),
    )
    at = len(in_order) - players
    for setup in setups:
        assert [*setup.market, *setup.deck[:at]] == in_order
        assert (len(setup.market), set(setup.deck[at : at + 5])) == (players, {31, 32, 34, 35, "step3"})
    assert len({setup.deck.index("step3") for setup in setups}) == 5
    assert len({setup.deck[-1] for setup in setups}) > 5


def test_cn1_mb5_the_order_is_public_but_not_the_place_of_the_step_3_card():
    views = [power_grid.view(new_game("china", players=6, seed=seed), None) for seed in range(8)]
    assert {(view.next_plants, view.cards_before_step_3) for view in views} == {(tuple(range(11, 31)), 20)}


def test_eu1_nine_low_plants_and_a_high_one_on_top():
    for setup in deals("europe", "recharged", flux_generator=True):
        assert (len(setup.market), max(setup.market) <= 15 < setup.deck[0] != 33.5) == (9, True)
    assert len(power_grid.view(new_game("europe"), None).for_sale) == 4


def test_me2_the_second_shuffle_is_drawn_apart_from_the_first():
    for setup in deals("middle-east"):
        assert sorted(setup.second_reshuffle) == sorted(setup.reshuffle)
        assert setup.second_reshuffle != setup.reshuffle


def test_uk1_regions_may_lie_on_both_islands_if_connected_on_each():
    allows = latest_rules("uk-ireland", "classic").allows_regions
    assert allows(("ireland", "northern-ireland", "south-england"))
    assert not allows(("ireland", "scotland", "south-england"))


def test_uk4_two_cards_lie_under_the_step_3_card_and_stay_secret():
    setups = deals("uk-ireland", count=100, flux_generator=True)
    assert {setup.deck[-3] for setup in setups} == {"step3"}
    assert any(33.5 in setup.deck[-2:] for setup in setups)
    assert power_grid.view(new_game("uk-ireland"), None).known_in_deck == ()


def test_au1_any_regions_may_be_in_play():
    assert len(latest_rules("australia", "classic").playable_regions(3)) == 10


@pytest.mark.parametrize(
    ("players", "cheap", "dear"), [(2, 6, 4), (3, 6, 4), (4, 3, 2), (5, 0, 0), (6, 0, 0)]
)
def test_mh1_mh2_mh4_one_region_no_step_3_card_and_blocked_spaces(players, cheap, dear):
    cities, setups = (
        latest_rules("manhattan", "recharged").map.cities,
        deals("manhattan", "recharged", players),
    )
    for setup in setups:
        assert (setup.regions, "step3" in setup.deck, min(setup.deck[1:])) == (("manhattan",), False, 16)
        costs = Counter(cities[city].slots[0].cost for city in set(setup.blocked))
        assert costs == +Counter({10: cheap, 15: cheap, 20: dear, 25: dear, 30: dear, 35: dear})
    assert len({setup.blocked for setup in setups}) == (12 if cheap else 1)


def read(board, edition="recharged", moves=(), **changes):
    settings = Settings(board=board, edition=edition, players=3)
    data = json.loads(
        write_record(Record(power_grid, settings, ["A", "B", "C"], deals(board, edition, count=1)[0], []))
    )
    data["setup"] |= changes
    return read_record(json.dumps(data | {"moves": moves}).encode(), {power_grid.key: power_grid})


@pytest.mark.parametrize(
    ("board", "changes", "code"),
    [
        ("spain-portugal", {"deck": [22, "step3"]}, "never_dealt"),
        ("manhattan", {"deck": [22, "step3"]}, "never_dealt"),
        ("manhattan", {"blocked": ["harlem"]}, "unknown"),
        ("manhattan", {"blocked": ["space-1", "space-1"]}, "repeated"),
        ("manhattan", {"blocked": 3}, "bad_value"),
        ("middle-east", {"second_reshuffle": [41]}, "unknown"),
    ],
)
def test_a_faulty_deal_is_refused(board, changes, code):
    with pytest.raises((BadSettings, BadRecord), match=f"^{code}"):
        read(board, **changes)


def test_one_boards_keys_are_unknown_keys_on_the_others():
    moves = [
        {"seat": 0, "type": "buy", "fuel": {}, "market": 5},
        {"seat": 0, "type": "power", "plants": [], "fuel": {}, "sell": "x"},
    ]
    written = json.loads(write_record(read("usa", moves=moves, blocked=3, second_reshuffle=[41])))
    assert list(written["setup"]) == ["regions", "order", "market", "deck", "reshuffle"]
    assert [len(move) for move in written["moves"]] == [3, 4]


def numbered(table):
    return {int(key): numbered(value) if isinstance(value, dict) else value for key, value in table.items()}


def steps(table):
    return {int(players): tuple(row) for players, row in table.items()}


@needs_records
@pytest.mark.parametrize("board", TABLED_BOARDS)
def test_mb1_mb2_the_tables_agree_with_their_source(board):
    rules, theirs = latest_rules(board, "recharged"), source(board)
    for kind in KINDS:
        fuel = theirs["fuel"][kind]
        assert (rules.fuel_box[kind], new_game(board).fuel[kind]) == (fuel["box"], fuel["start"])
        assert (list(rules.fuel_spaces[kind]), rules.resupply_table[kind]) == (
            fuel["prices"],
            steps(fuel["resupply"]),
        )
    for ours, key in ((rules.step_2_cities, "step2_cities"), (rules.end_cities, "end_cities")):
        assert key not in theirs or ours == numbered(theirs[key])
    for players in PLAYERS:
        assert BOX - set(rules.plants_for(players)) == set(theirs.get("removed", {}).get(str(players), ()))
    for region in theirs["regions"]:
        city = next(city["id"] for city in theirs["cities"] if city["region"] == region["id"])
        assert rules.may_bid(PLANTS[11], [city]) == region.get("nuclear", True)
    for card in theirs.get("plants", ()):
        plant = Plant(card["number"], card["fuel"], card["burns"], card["powers"], card.get("stores"))
        assert rules.cards((card.get("region"),))[plant.number] == plant


@needs_records
def test_the_boards_own_data_agree_with_their_source():
    for kind, table in source("korea")["fuel_north"].items():
        ours = korea.NORTH[kind]
        assert (ours.start, list(ours.prices), ours.resupply) == (
            table["start"],
            table["prices"],
            steps(table["resupply"]),
        )
    market, theirs = australia.URANIUM_MARKET, source("australia")["uranium_market"]
    assert (market.start, list(market.prices), market.demand) == (
        theirs["start"],
        theirs["prices"],
        steps(theirs["demand"]),
    )
    assert list(india.CEILING) == source("india")["price_ceiling"]
    assert numbered(source("manhattan")["blocked"]) == manhattan.BLOCKED
    assert {city["id"]: city["toll"] for city in source("bremen")["cities"]} == bremen.TOLLS
    assert {
        city["id"] for city in source("south-africa")["cities"] if "foreign" in city
    } == south_africa.FOREIGN
