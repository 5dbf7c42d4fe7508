"""Who is online, and who has a table open."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from games.live import presence, sockets, updates
from games.live.presence import OpenPage
from games.models import Presence
from tests.pages import client_for, visit
from tests.security.test_sockets import WAIT_SECONDS, connect, leave
from tests.tables import start_game


def opened(user, game=None):
    page = OpenPage(user.pk, game and game.pk)
    page.renew()
    return page


def test_a_page_that_falls_silent_stops_counting(later, game, ann, bob):
    anns, bobs = opened(ann, game), opened(bob, game)
    later(seconds=60)
    assert not anns.renew()  # no news for anyone
    assert (anns.company(), bobs.company()) == ([1], [0])
    later(seconds=16)
    assert (anns.company(), presence.online([ann.pk, bob.pk])) == ([], {ann.pk})
    assert bobs.renew()
    assert anns.company() == [1]


def test_the_last_tab_leaves_the_table_and_its_user_stays_online_for_a_moment(later, game, ann, bob, cem):
    anns, first, second = opened(ann, game), opened(bob, game), opened(bob, game)
    opened(cem, start_game([cem, ann]))
    first.leave()
    assert anns.company() == [1]
    second.leave()
    assert (anns.company(), presence.online([bob.pk])) == ([], {bob.pk})
    later(seconds=76)
    opened(ann)
    assert Presence.objects.count() == 1


def test_spectators_and_the_blocked_see_nobody(game, ann, bob, cem, outsider):
    ann.blocked.add(bob)
    pages = [opened(user, game) for user in (ann, bob, cem, outsider)]
    assert [page.company() for page in pages] == [[1, 2], [2], [0, 1], []]
    assert [presence.online([ann.pk], seen_by=user) for user in (bob, cem)] == [set(), {ann.pk}]


def test_nothing_is_stored_of_a_hidden_player(game, ann, bob):
    visit(bob, "/accounts/preferences/").press("main .primary", hides_presence="on")
    anns, bobs = opened(ann, game), OpenPage(bob.pk, game.pk)
    assert (bobs.renew(), bobs.company(), anns.company(), bobs.leave()) == (False, [0], [], False)
    assert not bob.presences.exists()


@pytest.fixture
def commit(monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    monkeypatch.setattr(updates, "_skipping_until", 0.0)

    @sync_to_async
    def run(deed):
        with django_capture_on_commit_callbacks(execute=True):
            deed()

    return run


def test_sockets_tell_of_arrivals_and_departures_and_of_nothing_else(commit, game, ann, bob, cem):
    cem.hides_presence = True
    cem.save()
    clients = {user: client_for(user) for user in (ann, bob, cem)}

    async def hear(socket):
        return (await socket.receive_output(WAIT_SECONDS))["text"]

    async def arrive(user):
        socket, _ = await connect(clients[user], f"/live/{game.code}/")
        await socket.send_input({"type": "websocket.receive", "text": "here"})
        return socket, await hear(socket)

    async def evening():
        anns, alone = await arrive(ann)
        cems, seen_by_cem = await arrive(cem)
        await leave(cems)
        assert (alone, seen_by_cem) == ("present", "present 0")
        bobs, _ = await arrive(bob)
        assert await hear(anns) == "present 1"
        await leave(bobs)
        assert await hear(anns) == "present"
        bobs, _ = await arrive(bob)
        assert await hear(anns) == "present 1"
        bob.hides_presence = True
        await commit(bob.save)
        assert await hear(anns) == "present"
        await leave(bobs)
        await commit(lambda: updates.announce(game.pk, []))
        assert await hear(anns) == "changed"
        await leave(anns)

    async_to_sync(evening)()


def test_a_flood_of_words_writes_once(commit, monkeypatch, ann):
    renewals, client = [], client_for(ann)
    monkeypatch.setattr(OpenPage, "renew", lambda page: renewals.append(page))
    monkeypatch.setattr(sockets, "LEAST_BEAT_SECONDS", 3600)

    async def flood():
        socket, _ = await connect(client, "/live/")
        for said in ({"text": "there"}, {"bytes": b"here"}, *[{"text": "here"}] * 20):
            await socket.send_input({"type": "websocket.receive", **said})
        await leave(socket)

    async_to_sync(flood)()
    assert len(renewals) == 1
