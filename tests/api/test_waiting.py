"""The loop of a long poll, on each channel layer. tests/drills/test_api.py has it on a real server."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from channels.layers import get_channel_layer

from games.api import waiting
from games.live import updates
from tests import services
from tests.servers import WAIT_SECONDS

SCOPE = {"path": "/api/v1/games", "method": "GET", "headers": []}
USER = 7


class Poll:
    """A request whose operation has nothing to tell until `has_news`."""

    def __init__(self, seconds):
        self.seconds, self.has_news, self.statuses, self.looks = seconds, False, [], asyncio.Queue()
        self.front = waiting.Waiting(self.operation)
        self.task = asyncio.create_task(self.front(SCOPE, asyncio.Event().wait, self.send))

    async def operation(self, scope, receive, send):
        request = SimpleNamespace(META={"asgi.scope": scope}, user=SimpleNamespace(pk=USER))
        try:
            waiting.hold(request, 0 if self.has_news else self.seconds)
        except waiting.NotYet:
            await send({"status": 204})
        else:
            await send({"status": 200})
        self.looks.put_nowait(None)

    async def send(self, message):
        self.statuses += [message["status"]] if "status" in message else []

    async def is_listening(self):
        for _look in range(2):
            await self.looks.get()


def run(story):
    with ThreadPoolExecutor(1) as thread:  # the browser tests keep a loop open in this one
        thread.submit(asyncio.run, asyncio.wait_for(story(), WAIT_SECONDS)).result()


def use_redis(settings, url):
    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url]}}
    settings.CHANNEL_LAYERS = {"default": layer}


async def woken_by_news():
    poll, layer = Poll(seconds=10 * WAIT_SECONDS), get_channel_layer()
    await poll.is_listening()
    poll.has_news = True
    while not poll.task.done():  # Redis may get this before the subscription
        await layer.group_send(updates.user_group(USER), {"type": "changed"})
        await asyncio.wait([poll.task], timeout=0.1)
    assert (poll.statuses, poll.front.waits, layer.groups) == ([200], {}, {})


def test_news_ends_a_wait(monkeypatch, settings):
    monkeypatch.setattr(waiting, "LOOK_ANYWAY_SECONDS", 10 * WAIT_SECONDS)
    settings.CHANNEL_LAYERS = dict(settings.CHANNEL_LAYERS)  # which makes a layer of its own
    run(woken_by_news)


@pytest.mark.slow
def test_news_through_redis_ends_a_wait(monkeypatch, settings):
    monkeypatch.setattr(waiting, "LOOK_ANYWAY_SECONDS", 10 * WAIT_SECONDS)
    with services.redis() as url:
        use_redis(settings, url)
        run(woken_by_news)


def test_without_redis_a_wait_still_gets_its_answer(settings, caplog):
    async def story():
        await (poll := Poll(seconds=0.1)).task
        assert poll.statuses == [200]

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_redis(settings, f"redis://127.0.0.1:{deaf.getsockname()[1]}/0")
        run(story)
    assert "gets no news" in caplog.text


def test_a_server_that_stops_says_so():
    async def story():
        await (poll := Poll(seconds=50)).is_listening()
        poll.task.cancel()
        await poll.task
        assert (poll.statuses, poll.front.waits) == ([503], {})

    run(story)
