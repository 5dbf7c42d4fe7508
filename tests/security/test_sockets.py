"""Who may open each socket, and when it closes."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator

from games.actions import lobby
from games.actions.account_deletion import delete_account
from games.engines.power_grid import Offer
from games.live import sockets, updates
from tests.leagues.seasons import make_season
from tests.pages import client_for
from tests.tables import fresh, make_user, open_table, start_game, submit

CLOSED = {"type": "websocket.close", "code": sockets.CONNECT_AGAIN}
CHANGED = {"type": "websocket.send", "text": "changed"}
WAIT_SECONDS = 20


@pytest.fixture(autouse=True)
def _in_the_tests_transaction(monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    monkeypatch.setattr(updates, "_skipping_until", 0.0)


async def connect(client, path, origin="http://localhost"):
    cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
    headers = [(b"cookie", cookie.encode()), *([(b"origin", origin.encode())] if origin else [])]
    socket = ApplicationCommunicator(
        sockets.application, {"type": "websocket", "path": path, "headers": headers}
    )
    await socket.send_input({"type": "websocket.connect"})
    return socket, (await socket.receive_output(WAIT_SECONDS))["type"] == "websocket.accept"


async def leave(socket):
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(WAIT_SECONDS)


@async_to_sync
async def opens(*where):
    socket, accepted = await connect(*where)
    await leave(socket)
    return accepted


@pytest.fixture
def hears(django_capture_on_commit_callbacks):
    """What a socket is sent when these things are done, up to its closing or the news of a last change."""

    def commit(deed):
        with django_capture_on_commit_callbacks(execute=True):
            deed()

    @async_to_sync
    async def listen(client, game, deed):
        socket, accepted = await connect(client, f"/live/{game.code}/")
        assert accepted
        await sync_to_async(commit)(deed)
        await sync_to_async(commit)(lambda: updates.announce(game.pk, []))
        heard = [await socket.receive_output(WAIT_SECONDS)]
        await leave(socket)
        return heard

    return listen


def test_every_socket_in_every_role(ann, bob, cem, outsider):
    assert [route.name for route in sockets.routes] == ["live", "unknown"]
    make_season(cem)
    staff = make_user("boss", is_staff=True, is_superuser=True)
    roles = {"visitor": None, "stranger": outsider, "rival": bob, "organiser": cem, "staff": staff}
    clients = {role: client_for(user) for role, user in roles.items()}
    public, private = (start_game([ann, bob], public=public).code for public in (True, False))
    for path, admitted in {
        "/live/": roles.keys() - {"visitor"},
        f"/live/{public}/": set(roles),
        f"/live/{private}/": {"rival"},
        "/live/nosuchgame/": set(),
        "/elsewhere/": set(),
    }.items():
        assert {role for role in roles if opens(clients[role], path)} == admitted, path
    for origin in ("http://other.test", "null", None):
        assert not opens(clients["rival"], "/live/", origin)


def test_signing_out_closes_that_sessions_sockets_and_no_others(hears, game, ann):
    here, there = client_for(ann), client_for(ann)
    assert hears(there, game, lambda: client_for(ann).post("/accounts/logout/")) == [CHANGED]
    assert hears(here, game, lambda: here.post("/accounts/logout/")) == [CLOSED]


def change_password(user):
    user.set_password("another passphrase")
    user.save()


def deactivate(user):
    user.is_active = False
    user.save(update_fields=["is_active"])


@pytest.mark.parametrize("deed", [change_password, deactivate, delete_account, lambda user: user.delete()])
def test_an_accounts_end_or_a_new_password_closes_its_sockets(hears, game, outsider, deed):
    assert hears(client_for(outsider), game, lambda: deed(outsider)) == [CLOSED]


def test_a_socket_is_told_the_new_version_of_its_own_game_only(hears, game, users, ann):
    other = start_game(users)
    heard = hears(client_for(ann), game, lambda: submit(game, Offer(0, 4, 4)))
    assert heard == [CHANGED | {"text": f"changed {fresh(game).version}"}]
    assert hears(client_for(ann), game, lambda: submit(other, Offer(0, 4, 4))) == [CHANGED]


def test_saving_preferences_closes_nothing(hears, game, ann):
    assert hears(client_for(ann), game, ann.save) == [CHANGED]


@pytest.mark.parametrize("news_is_lost", [False, True])
def test_whoever_is_removed_from_a_private_table_is_cut_off(
    ann, bob, monkeypatch, django_capture_on_commit_callbacks, news_is_lost
):
    table, client = open_table(ann, public=False), client_for(bob)
    lobby.follow_link(table, bob)
    lobby.join(table, bob)

    def remove():
        with django_capture_on_commit_callbacks(execute=not news_is_lost):
            lobby.remove(table, ann, table.players.get(user=bob).pk)
        if news_is_lost:
            monkeypatch.setattr(sockets, "RECHECK_ACCESS_SECONDS", 0)
            with django_capture_on_commit_callbacks(execute=True):
                updates.announce(table.pk, [])

    async def listen():
        socket, _ = await connect(client, f"/live/{table.code}/")
        await sync_to_async(remove)()
        heard = [await socket.receive_output(WAIT_SECONDS)]
        while heard[-1] != CLOSED:
            heard.append(await socket.receive_output(WAIT_SECONDS))
        await leave(socket)
        return heard

    assert async_to_sync(listen)()[0] == CHANGED
