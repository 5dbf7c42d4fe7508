"""Reading the table: networks, a selected rival, the markets, and what is new."""

from itertools import combinations
from random import Random

import pytest
from django.template.loader import render_to_string
from msgspec.structs import replace

from games.engines.power_grid import Build, Buy, Fuel, Offer, Pass, power_grid
from games.engines.power_grid.boards.japan import JapanFacts
from games.engines.power_grid.plants import STEP_3
from games.engines.power_grid.prices import cheapest_order, next_houses, price_houses
from games.ui.power_grid import changes, drawing, panels, table
from games.ui.power_grid.fuel_market import short_refill
from games.ui.power_grid.networks import links_of
from games.ui.power_grid.plans import BuildPlan
from games.ui.power_grid.rivals import Rival
from games.ui.power_grid.way_to_end import cheapest_way, price_of
from games.ui.protocol import Focus, Seat
from tests.engines.positions import cost, play, player, position, random_record, some_cities, turn
from tests.pages import visit
from tests.tables import game_at, submit

SEATS = [Seat(at, colour, colour, is_you=not at) for at, colour in enumerate(("red", "blue", "green"))]
FOURTEEN = some_cities(14)


def rival_in(state, seat=1, reader=0):
    return Rival(power_grid.view(state, reader), SEATS[seat])


def near_the_end(phase="fuel", money=50, **fields):
    """Seat 1 is three cities short, and builds before seat 0."""
    rival = player(20, 25, coal=5, cities=FOURTEEN, money=money)
    return position(phase, player(5, cities=["boston"]), rival, **fields)


def replayed(record):
    """Each state of a game, with the events that led to it."""
    state = power_grid.start(record.settings, record.setup)
    for move in record.moves:
        state, events = power_grid.apply(state, move)
        yield state, events


# Networks


def test_a_network_runs_along_the_links_that_were_paid_for():
    grid = power_grid.view(position("fuel"), None).grid
    assert links_of(grid, ("savannah", "tampa"), False) == {
        frozenset(ends) for ends in (("savannah", "jacksonville"), ("jacksonville", "tampa"))
    }


def test_a_second_network_is_not_joined_to_the_first():
    grid = power_grid.view(position("fuel", board="japan"), None).grid
    cities = ("fukuoka", "tokyo", "yokohama", "nagasaki")
    apart = {frozenset(("fukuoka", "nagasaki")), frozenset(("tokyo", "yokohama"))}
    assert links_of(grid, cities, True) == apart
    assert links_of(grid, cities, False) > apart


def test_a_player_sees_their_own_network_and_a_spectator_all(users):
    state = position("fuel", player(cities=["savannah", "tampa"]), player(cities=["boston", "buffalo"]))
    game = game_at(state, users)
    drawn = [visit(user, game).html.select("#map-networks path") for user in (users[1], None)]
    assert [[path["class"] for path in paths] for paths in drawn] == [[["blue"]], [["red"], ["blue"]]]


def test_the_legend_speaks_of_the_plan_while_one_is_made():
    view = power_grid.view(position("power", player(cities=["savannah"])), 0)
    shown = table.context(view, SEATS, Focus(), BuildPlan(view, ["tampa"]))
    drawn = [render_to_string("games/power_grid/map.html", {**shown, "planner": on}) for on in (True, False)]
    assert ["too dear after this" in each for each in drawn] == [True, False]


def test_slots_open_as_the_plans_own_step_says():
    now = position("power", player(cities=["savannah"]))
    plan = BuildPlan(power_grid.view(replace(now, step=2), 0), ())
    for given, slots in ((None, [True, False, False]), (plan, [True, True, False])):
        capsules = drawing.capsules(power_grid.view(now, 0), SEATS, given, {})
        (own,) = (capsule for capsule in capsules if capsule.own)
        assert [slot.is_open for slot in own.slots] == slots


# The way to the end


@pytest.mark.parametrize("seed", range(6))
def test_no_three_cities_are_cheaper_than_the_way_found(seed):
    chance, board = Random(seed), ("usa", "germany", "italy")[seed % 3]
    cities = chance.sample(some_cities(42, board), 26)
    state = position("fuel", player(cities=cities[:4]), player(cities=cities[4:]), board=board)
    view = power_grid.view(state, 0)
    rules, network = view.rules, view.network
    free = [house.city for house in next_houses(rules, network, network.grid.neighbours)]
    assert price_of(cheapest_way(rules, network, 7)) == min(
        price_of(price_houses(rules, network, cheapest_order(rules, network, some)))
        for some in combinations(free, 3)
    )


def test_the_way_costs_what_the_engine_charges_and_ends_the_game():
    state = near_the_end("building", money=200, waiting=[1])
    rival = rival_in(state)
    build = Build(1, tuple(house.city for house in rival.way))
    assert cost(state, build) == rival.price
    assert play(state, build).result


def test_the_way_uses_a_second_network_that_is_still_to_be_had():
    free = {"nagasaki", "tokyo", "yokohama"}
    others = [city for city in some_cities(99, "japan") if city not in {*free, "fukuoka"}]
    state = position("fuel", player(cities=["fukuoka"]), player(cities=others), board="japan")
    views = [power_grid.view(each, 0) for each in (state, replace(state, facts=JapanFacts((0,))))]
    unused, used = (cheapest_way(view.rules, view.network, 4) for view in views)
    assert sum(house.special for house in unused) == 1
    assert not any(house.special for house in used)
    assert price_of(unused) < price_of(used)


def test_too_few_open_slots_are_said_so_until_the_next_step_is_due():
    mine, theirs = some_cities(42)[:12], some_cities(42)[12:]
    players = player(cities=mine), player(cities=theirs[:15]), player(cities=theirs[15:])
    assert rival_in(position("fuel", *players)).heading == "Too few slots are open for 17 cities"
    assert rival_in(position("building", *players, waiting=[0])).heading.startswith("Needs ")


@pytest.mark.parametrize(
    ("state", "reader", "warning"),
    [
        (near_the_end(), 0, "Builds before you and could end the game this round."),
        (near_the_end(), 2, "Builds after you and could end the game this round."),
        (near_the_end(), None, "Could end the game this round."),
        (near_the_end("building", waiting=[0]), 0, ""),
        (near_the_end(money=0), 0, "Builds before you and could end the game this round."),
        (near_the_end(money=0, options={"open_money": True}), 0, ""),
        (position("fuel", player(), player(cities=some_cities(8))), 0, ""),
    ],
)
def test_a_rival_who_could_end_the_game_is_pointed_out(state, reader, warning):
    assert rival_in(state, reader=reader).warning == warning


# The selected rival


def test_a_selected_rival_has_the_map_and_an_open_row(users):
    state = near_the_end("building", waiting=[0])
    game, rival = game_at(state, users), rival_in(state)
    usual, page = visit(users[0], game), visit(users[0], game, rival=1)
    assert usual.html.select("[data-city]") and not usual.html.select("#outlook, .pale, [name=rival]")
    assert f"{rival.price} for 17 cities" in usual.text("#player-1 .needs")
    assert page.text("#player-1 h3") == f"Needs {rival.price} for 17 cities"
    assert "Has the fuel to power 10." in page.text("#outlook")
    assert page.values("[name=rival][data-shown]") == ["1"]
    assert {city["id"] for city in page.html.select(".on-way")} == {f"at-{each.city}" for each in rival.way}
    assert page.html.select("#at-boston .pale") and not page.html.select(".blue.pale")
    assert page.html.select(".networks .way") and not page.html.select("[data-city], [data-why]")
    assert "14 cities: " in visit(users[0], page.html.select_one("#outlook a")["href"]).text(".holding")


def test_a_rivals_fuel_is_not_final_before_their_fuel_turn():
    assert rival_in(near_the_end()).power == "Has the fuel to power 10, and may buy more."


def test_a_selected_rival_looks_the_same_whatever_their_money(users):
    pages = [visit(users[0], game_at(near_the_end(money=money), users), rival=1) for money in (3, 300)]
    assert len({page.text("#players, #map") for page in pages}) == 1


def test_any_player_can_be_selected_all_through_a_game():
    for state, events in list(replayed(random_record("japan", seed=1)))[::-9]:
        for seat in range(3):
            rival = table.context(power_grid.view(state, 0), SEATS, Focus(None, events, seat), None)["rival"]
            assert rival.heading
            assert len(rival.way) in (0, rival.missing)


def test_rows_give_no_price_for_the_end_early_in_the_game(users):
    game = game_at(position("fuel", player(cities=some_cities(5))), users)
    assert not visit(users[0], game).html.select(".needs")


# The markets and the track


def test_every_price_of_fuel_is_listed(users):
    page = visit(None, game_at(position("fuel", fuel=Fuel(coal=5, oil=24, uranium=2)), users))
    assert page.text("#all-prices .coal .unseen") == "Coal: 7, 7, 8, 8, 8"
    assert page.text("#all-prices .garbage .unseen") == "Garbage: sold out"
    assert len(page.html.select("#all-prices .oil .token")) == 24


def test_a_refill_is_short_only_if_burnt_fuel_cannot_make_it_up(users):
    hoarders = player(4, 8, coal=10), player(15, 20, coal=10)  # each burns 5, and the refill is 4
    fields = {"fuel": Fuel(coal=3), "supply": Fuel(coal=1, oil=24, garbage=24, uranium=12)}
    assert short_refill(power_grid.view(position("power", *hoarders, **fields), 0), "coal") is None
    unburnt = position("power", *hoarders, player(3, oil=2, cities=["boston"]), waiting=[2], **fields)
    page = visit(None, game_at(unburnt, users))
    assert page.text(".refill.short") == page.text(".coal .refill") == "+1 +4"
    assert short_refill(power_grid.view(position("auction"), 0), "coal") is None  # the market is full


def test_the_track_has_a_numbered_space_for_each_marker():
    state = position("fuel", player(cities=some_cities(3)), player(cities=some_cities(18)), player())
    state = replace(state, players=(*state.players[:2], state.players[0]))
    track = panels.track(power_grid.view(state, None), SEATS)
    assert {space.cities: space.colours for space in track if space.colours and space.is_numbered} == {
        3: ("red", "green"),
        18: ("blue",),
    }


# The deck


@pytest.mark.parametrize(("board", "edition"), [("usa", "classic"), ("russia", "recharged")])
def test_the_plants_known_to_be_in_the_deck_are_those_seen_to_go_under_it(board, edition):
    under, steps = set(), set()
    for state, events in replayed(random_record(board, edition)):
        for event in events:
            if event.kind == "buried":
                under.add(event.values["plant"])
            elif event.kind in ("drawn", "removed"):
                under.discard(event.values["plant"])
        assert power_grid.view(state, None).known_in_deck == tuple(sorted(under))
        steps |= {state.step} if under else set()
    assert steps >= {1, 3}


@pytest.mark.parametrize(
    ("fields", "known"),
    [
        ({"deck": [20, STEP_3, 40, 30], "round": 1}, ()),
        ({"deck": [20, STEP_3, 40, 30], "round": 2}, (30,)),
        ({"deck": [20, 40], "round": 5}, ()),
        ({"deck": [20, 40, 30], "round": 2, "step": 3}, ()),
    ],
)
def test_cards_that_a_given_deal_has_under_step_3_stay_hidden(fields, known):
    assert power_grid.view(position("fuel", **fields), 0).known_in_deck == known


# What is new


@pytest.mark.parametrize(("board", "edition"), [("usa", "classic"), ("russia", "recharged")])
def test_plants_are_new_if_they_were_not_there_or_not_for_sale(board, edition):
    course = list(replayed(random_record(board, edition, seed=2)))
    for start in range(len(course) - 6):
        then, now = (power_grid.view(course[at][0], 0) for at in (start, start + 6))
        news = [event for _, events in course[start + 1 : start + 7] for event in events]
        drawn = {event.values["plant"] for event in news if event.kind == "drawn"}
        expected = {plant: "for_sale" for plant in now.for_sale if plant in then.future}
        expected |= {plant: "drawn" for plant in (*now.for_sale, *now.future) if plant in drawn}
        assert changes.new_plants(now, news) == expected


def test_new_plants_are_marked_for_a_player_and_not_for_a_spectator(users):
    game = game_at(position("auction", waiting=[1, 0]), users)
    submit(game, Offer(1, 3, 3), Pass(0))
    labels = [mark.parent["aria-label"] for mark in visit(users[0], game).html.select("#plants .is-new")]
    assert [(label.split(".")[0], label.split(". ")[-1]) for label in labels] == [
        ("Plant 7", "Newly for sale"),
        ("Plant 11", "New in the market"),
    ]
    assert not visit(None, game).html.select(".is-new")


def test_fuel_that_was_bought_is_marked(users):
    game = game_at(position("fuel", player(4), player(8), player(15)), users)
    submit(game, Buy(2, Fuel(coal=2)), Buy(1, Fuel(coal=3)))
    (mark,) = visit(users[0], game).html.select("#fuels .is-new")
    assert (mark.text.strip(), mark["aria-label"]) == (
        "\N{MINUS SIGN}5",
        "Since your last turn: 5 bought, 0 refilled.",
    )


def test_new_houses_are_named_for_screen_readers(users):
    game = game_at(turn("building", player(), waiting=[1, 0]), users)
    submit(game, Build(1, ("miami",)))
    assert visit(users[0], game).text("#new-houses") == "New houses since your last turn: Miami."
