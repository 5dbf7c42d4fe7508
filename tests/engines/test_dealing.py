"""Set-up on the first eight boards, in both editions, for any players. Records do not check dealing."""

from random import Random

import pytest

from games.engines.power_grid import BadSettings, Fuel, Settings, power_grid
from games.engines.power_grid.boards import latest_rules
from games.engines.power_grid.setup import regions_from_code
from tests.engines.positions import EDITIONS, FIRST_BOARDS, SET_UPS, new_game

BOX = {*range(3, 41), 42, 44, 46, 50}
BOXED = {"france": {13}, "russia": {6, 14}}
CLASSIC_REMOVED = {2: 8, 3: 8, 4: 4, 5: 0, 6: 0}
RECHARGED_REMOVED = {
    None: {2: (1, 5), 3: (2, 6), 4: (1, 3), 5: (0, 0), 6: (0, 0)},
    "france": {2: (0, 5), 3: (1, 6), 4: (0, 3), 5: (0, 0), 6: (0, 0)},
    "russia": {2: (0, 6), 3: (0, 8), 4: (0, 4), 5: (0, 0), 6: (0, 0)},
}


def deals(board="usa", edition="classic", players=3, count=12, **options):
    settings = Settings(board=board, edition=edition, players=players, options=options)
    return [power_grid.deal(settings, Random(seed)) for seed in range(count)]


def check_classic(setup, board, players, unseen):
    assert setup.market == ((3, 4, 5, 7, 8, 9) if board == "russia" else (3, 4, 5, 6, 7, 8, 9, 10))
    assert setup.deck[0] == (11 if board == "france" else 13)
    assert len(unseen) == CLASSIC_REMOVED[players]
    if board == "russia":
        assert {10, 11} <= set(setup.deck[1:6])
        assert 33.5 not in setup.deck[:6]


def check_recharged(setup, board, players, unseen):
    size, on_top = (6, 5) if board == "russia" else (8, 1)
    assert len(setup.market) == size
    assert max(*setup.market, *setup.deck[:on_top]) <= 15
    low = sum(plant <= 15 for plant in unseen)
    assert (low, len(unseen) - low) == RECHARGED_REMOVED.get(board, RECHARGED_REMOVED[None])[players]
    if board == "france":
        assert 11 in setup.market


@pytest.mark.parametrize("flux", [False, True], ids=["plain", "flux"])
@pytest.mark.parametrize(
    ("board", "edition", "players"), [each for each in SET_UPS if each[0] in FIRST_BOARDS]
)
def test_p4_r2_f2_u3_x1_dealing_follows_the_page(board, edition, players, flux):
    box = (BOX - BOXED.get(board, set())) | ({33.5} if flux else set())
    for setup in deals(board, edition, players, flux_generator=flux):
        dealt = [*setup.market, *setup.deck[:-1]]
        assert setup.deck[-1] == "step3"
        assert len(set(dealt)) == len(dealt)
        assert set(dealt) <= box
        assert (33.5 in dealt) == flux
        assert sorted(setup.reshuffle) == sorted({*BOX, 33.5})
        assert sorted(setup.order) == list(range(players))
        assert len(setup.regions) == {2: 3, 3: 3, 4: 4, 5: 5, 6: 5}[players]
        assert latest_rules(board, edition).map.connects(setup.regions)
        (check_classic if edition == "classic" else check_recharged)(setup, board, players, box - set(dealt))


def test_p1_each_player_has_50_elektro():
    assert [player.money for player in new_game(players=4).players] == [50] * 4


def test_p1_the_first_turn_order_is_random():
    assert len({setup.order for setup in deals(count=60)}) == 6


def test_p4_any_plant_but_13_may_be_removed_or_come_second():
    setups = deals(count=300)
    shuffled = BOX - {*range(3, 11), 13}
    assert {plant for setup in setups for plant in BOX - {*setup.market, *setup.deck}} == shuffled
    assert {setup.deck[1] for setup in setups} == shuffled


def test_r2_low_plants_are_drawn_at_random_and_the_spare_ones_lie_anywhere():
    setups = deals(edition="recharged", players=5, count=200)
    assert {setup.deck[0] for setup in setups} == set(range(3, 16))
    assert {at for setup in setups for at, card in enumerate(setup.deck[:-1]) if card <= 15} == set(range(34))


def test_u3_plants_10_and_11_lie_anywhere_among_the_five_cards_under_13():
    setups = deals("russia", count=60)
    assert {setup.deck.index(10) for setup in setups} == {1, 2, 3, 4, 5}
    assert {setup.deck.index(11) for setup in setups} == {1, 2, 3, 4, 5}


def test_x1_the_generator_lies_anywhere_between_the_top_card_and_the_step_3_card():
    setups = deals(count=300, flux_generator=True)
    assert {setup.deck.index(33.5) for setup in setups} == set(range(1, 27))


def test_p24_the_reshuffle_is_random():
    assert len({setup.reshuffle for setup in deals()}) == 12


@pytest.mark.parametrize(
    ("board", "editions", "tokens"),
    [
        *((board, ["classic"], (24, 18, 6, 2)) for board in ("usa", "germany", "enbw", "baden-wuerttemberg")),
        *(
            (board, ["recharged"], (24, 18, 9, 2))
            for board in ("usa", "germany", "enbw", "baden-wuerttemberg")
        ),
        ("france", EDITIONS, (24, 18, 6, 8)),
        ("italy", EDITIONS, (18, 15, 12, 2)),
        ("russia", EDITIONS, (18, 24, 0, 7)),
        ("japan", EDITIONS, (21, 15, 9, 3)),
    ],
)
def test_p3_r1_f1_i1_u1_j1_the_opening_fuel_market(board, editions, tokens):
    for edition in editions:
        state = new_game(board, edition)
        assert state.fuel == Fuel(*tokens)
        assert state.fuel + state.supply == Fuel(24, 24, 24, 12)


def test_p2_random_regions_take_in_every_connected_choice():
    drawn = {setup.regions for setup in deals("italy", count=100)}
    assert drawn == set(latest_rules("italy", "classic").playable_regions(3))


def test_p2_the_host_may_choose_the_regions():
    regions = regions_from_code(latest_rules("usa", "classic").map, "101100")
    setup = power_grid.deal(Settings(board="usa", players=3, regions=regions), Random(0))
    assert setup.regions == ("south-east", "south", "north")


@pytest.mark.parametrize(
    ("board", "regions", "code"),
    [
        ("usa", ("south-east", "north-east"), "region_count"),
        ("usa", ("south-east", "north-east", "north-west"), "regions_apart"),
        (
            "italy",
            ("centre", "north-east", "north-west"),
            "regions_apart",
        ),  # adjacent, but Livorno is cut off
        ("usa", ("south", "south", "north"), "repeated"),
        ("usa", ("south", "north", "moon"), "unknown"),
    ],
)
def test_p2_other_regions_are_refused(board, regions, code):
    with pytest.raises(BadSettings, match=f"^{code}"):
        power_grid.check(Settings(board=board, players=3, regions=regions))


@pytest.mark.parametrize("code", ["", "10110", "1011000", "10110x", "000000", "１０１１００"])
def test_a_bad_region_code_is_refused(code):
    with pytest.raises(BadSettings):
        regions_from_code(latest_rules("usa", "classic").map, code)
