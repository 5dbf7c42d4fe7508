import pytest

from games import tasks
from games.actions import admission, lobby
from games.engines.power_grid import power_grid
from games.models import Game
from games.refused import Refused
from tests.pages import visit
from tests.sampling import few_quick
from tests.tables import awaited, fresh, open_table


def create(user, **choices):
    return visit(user, "/games/new/").press(".primary[name=create]", **choices)


def names(game):
    return [(player.seat, player.name) for player in fresh(game).players.all()]


@pytest.mark.parametrize(
    ("board", "edition"),
    few_quick((board, edition) for board in power_grid.boards for edition in power_grid.editions_of(board)),
)
def test_every_board_starts_from_the_lobby(ann, board, edition):
    page = create(ann, board=board, edition=edition, seats="2").press("#add-easy")
    state = Game.objects.get().load_state()
    assert (state.board, state.edition) == (board, edition)
    assert ("Round 1 · Auction" if board == "manhattan" else "Round 1 · Step 1") in page.text(".top")


def test_the_hosts_choices_are_kept(ann):
    options = {"open_money": "on", "flux_generator": "on", "pooled_fuel": "on", "bidding": "turn_order"}
    page = create(ann, name="  Friday\n night\u202e ", seats="5", public="no", colour="green", **options)
    game = Game.objects.get()
    assert (game.name, game.seats, game.public, game.players.get().colour) == (
        "Friday night",
        5,
        False,
        "green",
    )
    assert game.options == {
        "open_money": True,
        "flux_generator": True,
        "pooled_fuel": True,
        "bidding": "turn_order",
    }
    assert "The Flux Generator" in page.text(".about")


@pytest.mark.parametrize("code", ["101100", " 101 100 ", "setmap 101100", "１０１１００"])
def test_regions_by_setmap_code(ann, code):
    create(ann, seats="3", region_code=code)
    assert Game.objects.get().regions == ["south-east", "south", "north"]


def test_ticked_regions_are_played_on(ann):
    create(ann, seats="2", regions=["usa/south", "usa/north", "usa/north-west", "japan/east"]).press(
        "#add-easy"
    )
    assert Game.objects.get().load_state().regions == ("south", "north", "north-west")


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"region_code": "111100"}, "3 players play on 3 regions, not 4"),
        ({"region_code": "110001"}, "not connected"),
        ({"region_code": "001011", "board": "italy"}, "not connected"),
        ({"region_code": "10110"}, "6 digits"),
        ({"region_code": "000000"}, "No region"),
        ({"region_code": "101100", "regions": ["usa/north"]}, "differ"),
        ({"regions": ["usa/north"]}, "not 1"),
        ({"board": "atlantis"}, "Select a valid choice"),
        ({"name": "x" * 61}, "at most 60"),
    ],
)
def test_bad_choices_are_refused_with_the_reason_and_kept(ann, choices, reason):
    page = create(ann, **{"seats": "3", "name": "Kept", **choices})
    assert reason in page.text("[role=alert]")
    assert page.values("[name=name]") == [choices.get("name", "Kept")]
    assert not Game.objects.exists()


def test_a_game_starts_when_it_is_full(ann, bob, cem):
    game = open_table(ann)
    visit(bob, game).press("#join button", colour="black")
    assert fresh(game).is_open
    visit(cem, game).press("#join button")
    assert fresh(game).is_running
    assert [player.colour for player in game.players.all()] == ["red", "black", "blue"]
    assert [tenure.user for player in game.players.all() for tenure in player.tenures.all()] == [
        ann,
        bob,
        cem,
    ]


def test_a_colour_taken_meanwhile_is_refused(ann, bob, cem):
    game = open_table(ann, seats=4)
    page = visit(cem, game)
    lobby.join(game, bob, "blue")
    assert "That colour is taken" in page.press("#join button", colour="blue").text()


def test_joining_twice_takes_one_seat(ann, bob):
    game = open_table(ann)
    page = visit(bob, game)
    page.press("#join button")
    page.press("#join button")
    assert names(game) == [(0, "ann"), (1, "bob")]


def test_a_latecomer_is_told_that_the_table_has_filled(ann, bob, cem):
    game = open_table(ann, seats=2)
    page = visit(cem, game)
    lobby.join(game, bob)
    assert "no longer open" in page.press("#join button").text()


def test_leaving_closes_the_gap(ann, bob, cem):
    game = open_table(ann, seats=4)
    lobby.join(game, bob)
    lobby.join(game, cem)
    visit(bob, game).press("[formaction$='leave/']")
    assert names(game) == [(0, "ann"), (1, "cem")]


def test_a_removed_player_stays_out_until_the_host_invites_them(ann, bob):
    game = open_table(ann)
    lobby.join(game, bob)
    visit(ann, game).press("[name=player]")
    assert "has removed you" in visit(bob, game).press("#join button").text()
    assert "has removed you" in visit(bob, f"/invitations/{game.invitation_token}/").text()
    lobby.invite(game, ann, "bob")
    lobby.join(game, bob)
    assert len(names(game)) == 2


def test_the_host_starts_early(ann, bob):
    game = open_table(ann, seats=5)
    with pytest.raises(Refused, match="at least 2"):
        lobby.start(game, ann)
    lobby.join(game, bob)
    visit(ann, game).press("#decide .primary")
    assert len(fresh(game).load_state().players) == 2


def test_starting_early_says_when_the_regions_will_not_do(ann, bob):
    game = open_table(ann, seats=4, regions=("south-east", "north-east", "south", "north"))
    lobby.join(game, bob)
    page = visit(ann, game)
    assert "on random regions" in page.text("#decide .primary")
    page.press("#decide .primary")
    assert len(fresh(game).load_state().regions) == 3


@pytest.mark.parametrize("action", ["start", "cancel", "add-bot", "remove"])
def test_only_the_host_runs_the_table(ann, bob, action):
    game = open_table(ann, seats=4)
    lobby.join(game, bob)
    lobby.add_bot(game, ann, "easy")
    data = {"level": "easy", "player": game.players.last().pk}
    response = visit(bob, game).client.post(f"{game.get_absolute_url()}{action}/", data)
    assert b"Only the host" in response.content
    assert fresh(game).is_open
    assert len(names(game)) == 3


def test_cancelling(ann, bob):
    game = open_table(ann)
    lobby.join(game, bob)
    visit(ann, game).press("[formaction$='cancel/']")
    assert "was cancelled" in visit(bob, game).text()


def test_a_table_that_never_fills_expires(later, ann, game):
    table = open_table(ann)
    later(days=13)
    tasks.sweep()
    assert fresh(table).is_open
    later(days=1, seconds=1)
    tasks.sweep()
    assert (fresh(table).status, fresh(game).status) == ("expired", "running")


def test_an_invitation_by_name_shows_at_home(ann, bob):
    game = open_table(ann, public=False)
    assert visit(bob, game).status == 404
    assert "Invited: bob" in visit(ann, game).press("#invite form button", name=" @BOB ").text()
    visit(bob, "/").press("[id^=invitation] button")
    assert names(game)[1] == (1, "bob")


def test_a_declined_invitation_leaves_home(ann, bob):
    game = open_table(ann)
    lobby.invite(game, ann, "bob")
    assert "Invitation" not in visit(bob, "/").press("[formaction$='leave/']").text()
    assert "bob (declined)" in visit(ann, game).text()


def test_an_unknown_name_is_refused_and_kept(ann):
    page = visit(ann, open_table(ann)).press("#invite form button", name="zed")
    assert "Nobody here is called “zed”" in page.text()
    assert page.values("[name=name]") == ["zed"]


def test_a_link_is_no_way_into_a_started_game(ann, bob, cem):
    game = open_table(ann, seats=2, public=False)
    link = f"/invitations/{game.invitation_token}/"
    visit(cem, link)
    visit(bob, link).press("#join button")
    assert (visit(cem, link).status, visit(cem, game).status, visit(bob, link).status) == (410, 410, 200)


def test_only_players_see_the_link(ann, bob):
    game = open_table(ann)
    assert game.invitation_token in str(visit(ann, game).html)
    assert game.invitation_token not in str(visit(bob, game).html)


def test_there_is_a_limit_to_a_users_games(ann, monkeypatch):
    monkeypatch.setattr(admission, "MAX_GAMES", 1)
    open_table(ann)
    assert "which is the limit" in create(ann).text()
    assert Game.objects.count() == 1


def test_a_newcomers_first_move_is_three_clicks_away(ann):
    page = visit(ann, "/").press(".start .primary")
    assert awaited(Game.objects.get()) == [0]
    page.play(plant="3")
    assert Game.objects.get().moves.first().data == {"type": "offer", "seat": 0, "plant": 3, "bid": 3}
