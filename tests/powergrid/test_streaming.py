"""A streamed answer leaves the site's real handler piece by piece."""

import threading

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.http import StreamingHttpResponse
from django.urls import path

from powergrid.asgi import application

WAIT_SECONDS = 20
first_arrived = threading.Event()


def pieces():
    yield "first"
    yield "second" if first_arrived.wait(WAIT_SECONDS) else "the first was held back"


urlpatterns = [path("stream/", lambda request: StreamingHttpResponse(pieces()))]


@pytest.mark.django_db(transaction=True)
@pytest.mark.urls(__name__)
def test_a_piece_is_sent_before_the_next_is_made():
    scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": "/stream/", "query_string": b""}

    async def fetch():
        site = ApplicationCommunicator(application, scope | {"headers": [(b"host", b"localhost")]})
        await site.send_input({"type": "http.request"})
        _start, first = await site.receive_output(WAIT_SECONDS), await site.receive_output(WAIT_SECONDS)
        first_arrived.set()
        second = await site.receive_output(WAIT_SECONDS)
        await site.wait(WAIT_SECONDS)
        return first["body"], second["body"]

    assert async_to_sync(fetch)() == (b"first", b"second")
