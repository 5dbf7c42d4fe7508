"""Who may see what."""

import re

import pytest
from msgspec.structs import replace

from games.actions import play
from games.engines.power_grid import Bid, Offer
from games.engines.power_grid.orders import Maximum, Orders
from games.live import updates
from games.models import Game
from games.notifications.models import Notice
from games.sending.bundles import bundle_for
from games.sending.mail import compose
from tests.pages import client_for, visit
from tests.tables import fresh, make_user, seat, skip_to, start_game, submit

PARTS = [
    "seats/",
    "chat/",
    "notes/",
    "",
    "log/",
    "aids/tables/",
    "aids/plants/",
    "aids/players/",
    "aids/rules/",
]


def everything_shown(game, user, parts=PARTS):
    """Every page, fragment and mail that the user can get of the game."""
    client, shown = client_for(user), []
    for url in ["/", "/games/", *(game.get_absolute_url() + part for part in parts)]:
        for headers in ({}, {"HX-Request": "true"}):
            response = client.get(url, {"stamp": ""}, headers=headers)
            assert response.status_code != 429  # two such pages would be alike, whatever the real ones show
            shown.append(re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", response.content.decode()))
    if user and (bundle := bundle_for(user, Notice.objects.filter(user=user))):
        shown.append(compose(user, bundle).body)
    return shown


def change_state(game, **changes):
    state = replace(fresh(game).load_state(), **changes)
    Game.objects.filter(pk=game.pk).update(state=game.entry.engine.dump(state))


def test_the_deck_and_a_rivals_money_show_nowhere(later, game, ann, bob):
    state = submit(game, Offer(0, 4, 4)).load_state()
    before = [everything_shown(game, user) for user in (bob, None, ann)]
    change_state(
        game,
        deck=(*state.deck[-2::-1][:-1], 50 if 50 not in state.deck else state.deck[0], state.deck[-1]),
        reshuffle=state.reshuffle[::-1],
        players=(replace(state.players[0], money=41), *state.players[1:]),
    )
    after = [everything_shown(game, user) for user in (bob, None, ann)]
    assert after[:2] == before[:2]
    assert after[2] != before[2]


def test_an_order_and_a_note_show_nowhere(
    later, game, bob, cem, monkeypatch, django_capture_on_commit_callbacks
):
    told = set()

    async def send(groups, message):
        told.update(groups)

    monkeypatch.setattr(updates, "_send", send)
    submit(game, Offer(0, 4, 4))
    before = [everything_shown(game, user) for user in (bob, None, cem)]
    with django_capture_on_commit_callbacks(execute=True):
        play.instruct(
            seat(game, 2), Orders(maximum=Maximum(1, 4, 37), best_run=True).dump(), reveals_cash=True
        )
        visit(cem, game).press("#save-plan", wanted="5", limit_5="23", cities="boston", on=["fuel", "build"])
        visit(cem, f"{game.get_absolute_url()}notes/").press("#notes button", note="bob is bluffing")
    after = [everything_shown(game, user) for user in (bob, None, cem)]
    assert (after[:2], told) == (before[:2], {updates.user_group(cem.pk)})
    assert after[2] != before[2]
    admin = make_user("boss", is_staff=True, is_superuser=True)
    shown = visit(admin, f"/admin/games/player/{seat(game, 2).pk}/change/").text()
    assert "cem" in shown
    assert "bluffing" not in shown and "limit" not in shown


def test_money_is_open_by_option_and_at_the_end(users, game):
    assert "Elektro" not in visit(None, game).text("#players")
    assert (
        visit(None, start_game(users[:3], options={"open_money": True})).text("#players").count("50 Elektro")
        == 3
    )
    assert visit(None, skip_to(game)).text("#players").count("Elektro") == 3


@pytest.mark.parametrize("part", PARTS)
def test_a_private_game_does_not_exist_for_outsiders(users, bob, outsider, part):
    url = start_game(users[:2], public=False).get_absolute_url() + part
    assert [visit(user, url).status for user in (outsider, bob)] == [404, 200]
    for address in (url, f"/games/nosuchcode/{part}"):
        assert client_for(None).get(address).url == f"/accounts/login/?next={address}"


def test_a_spectator_cannot_move(game, outsider):
    data = {"decision": "0", "plant": "4", "play": "plant 4"}
    assert client_for(outsider).post(f"{game.get_absolute_url()}move/", data).status_code == 403


def test_the_admin_shows_games_but_not_a_running_ones_secrets(game):
    admin = make_user("boss", is_staff=True, is_superuser=True)
    game = skip_to(submit(game, Offer(0, 4, 4), Bid(1, 5)), lambda view: view.round == 2)
    rows = {
        "game": game,
        "player": game.players.first(),
        "plant": game.plants.first(),
        "move": game.moves.first(),
    }
    for model, row in rows.items():
        assert game.name in visit(admin, f"/admin/games/{model}/").text()
        page = visit(admin, f"/admin/games/{model}/{row.pk}/change/")
        assert page.status == 200
        assert "step3" not in page.text()
    assert "reshuffle" in visit(admin, f"/admin/games/game/{skip_to(game).pk}/change/").text()


@pytest.mark.parametrize(
    "path", ["accounts/user/", "accounts/user/add/", "notifications/notice/", "talk/message/", "talk/report/"]
)
def test_the_other_admin_pages_open(game, path):
    assert visit(make_user("boss", is_staff=True, is_superuser=True), f"/admin/{path}").status == 200
