"""Web Push, against a stand-in for a push service on loopback."""

import base64
import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from games.notifications.models import Device, Notice
from games.sending import push
from tests.pages import client_for
from tests.tables import start_game


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.received, server.status, server.url = [], 201, f"http://127.0.0.1:{server.server_port}"
        settings.PUSH_SERVICES = [re.escape(server.url)]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


class Browser:
    def __init__(self):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)

    def subscribe(self, user, endpoint, **changes):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"public_key": point, "secret": self.secret}
        data = {name: base64.urlsafe_b64encode(value).decode().rstrip("=") for name, value in keys.items()}
        return client_for(user).post(
            "/accounts/notifications/devices/", {"endpoint": endpoint, **data, **changes}, follow=True
        )

    def read(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret))


def test_a_turn_is_pushed_encrypted_and_signed_and_also_mailed(sent, service, ann, bob):
    (browser := Browser()).subscribe(ann, f"{service.url}/send/abc")
    game = start_game([ann, bob])
    assert len(sent(about="Your turn")) == 1
    [(headers, body)] = service.received
    shown = browser.read(body)
    assert shown["title"] == "Your turn in ann’s game: Choose a plant"
    assert shown["url"].endswith(game.get_absolute_url())
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(push.public_key())


@pytest.mark.parametrize(("status", "devices", "waiting"), [(410, 0, False), (503, 1, True), (307, 1, True)])
def test_a_gone_device_is_forgotten_a_failure_retried_and_a_redirect_not_followed(
    sent, service, ann, bob, status, devices, waiting
):
    Browser().subscribe(ann, f"{service.url}/send/abc")
    service.status = status
    start_game([ann, bob])
    assert len(sent(about="Your turn")) == 1
    assert (len(service.received), Device.objects.count(), Notice.objects.exists()) == (1, devices, waiting)


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc:def", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=abc", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com.example.test/abc", False),
        ("https://fcm.googleapis.com@example.test/abc", False),
        ("https://example.test/.push.apple.com/", False),
        ("https://fcm.googleapis.com:8443/abc", False),
    ],
)
def test_only_the_browser_makers_services_count(endpoint, allowed):
    assert push.is_push_service(endpoint) == allowed


def test_another_address_or_a_bad_key_is_refused_with_the_reason(service, ann, settings):
    assert b"cannot be used" in Browser().subscribe(ann, f"{service.url}/a", public_key="abcd").content
    settings.PUSH_SERVICES = []
    assert b"does not send to" in Browser().subscribe(ann, f"{service.url}/a").content
    assert not Device.objects.exists()
