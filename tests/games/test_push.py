"""Web Push, against a stand-in for a push service on loopback."""

import base64
import json
import os
import re
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone
from django.utils.http import http_date
from py_vapid import Vapid

from games.actions import lobby
from games.notifications.models import Device, Notice
from games.sending import push_access
from tests.pages import client_for, visit
from tests.tables import make_user, open_table, start_game


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.received, server.status, server.url = [], 201, f"http://127.0.0.1:{server.server_port}"
        server.retry_after = None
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
    assert headers["Authorization"].endswith(push_access.public_key())


@pytest.mark.parametrize(
    ("status", "devices", "waiting"), [(410, 0, False), (413, 1, False), (503, 1, True), (307, 1, True)]
)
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
        ("https://jmt17.google.com/fcm/send/abc:def", True),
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
    assert push_access.is_push_service(endpoint) == allowed


def test_another_address_or_a_bad_key_is_refused_with_the_reason(service, ann, settings):
    assert b"cannot be used" in Browser().subscribe(ann, f"{service.url}/a", public_key="abcd").content
    settings.PUSH_SERVICES = []
    assert b"does not send to" in Browser().subscribe(ann, f"{service.url}/a").content
    assert not Device.objects.exists()


@pytest.fixture
def browser(service, ann):
    """Ann's, subscribed."""
    (browser := Browser()).subscribe(ann, f"{service.url}/send/abc")
    return browser


def test_stopping_a_mail_leaves_its_push_and_the_reverse(sent, service, browser, ann, bob):
    start_game([ann, bob])
    client_for(None).post(sent(about="Your turn")[0].message()["List-Unsubscribe"].strip("<>"))
    start_game([ann, bob])
    assert (len(sent(about="Your turn")), len(service.received)) == (0, 2)
    page = visit(ann, "/accounts/notifications/")
    assert ["turn" in page.values(f"[name={name}][checked]") for name in ("kinds", "pushes")] == [False, True]
    page.press("main .primary", kinds=["turn"], pushes=["result"])
    start_game([ann, bob])
    assert (len(sent(about="Your turn")), len(service.received)) == (1, 2)


@pytest.mark.parametrize("status", [401, 403])
def test_a_refused_signature_keeps_the_device_and_is_told(sent, service, browser, ann, bob, status):
    service.status = status
    start_game([ann, bob])
    sent()
    assert "1 device are being refused" in visit(ann, "/accounts/notifications/").text("#push-refused")
    staff = make_user("boss", is_staff=True, is_superuser=True)
    assert "POWERGRID_MAIL_FROM" in visit(staff, "/admin/notifications/notice/test/").text("#refused-devices")
    service.status = 201
    sent()
    assert (len(service.received), visit(ann, "/accounts/notifications/").text("#push-refused")) == (2, "")


def test_a_sender_that_cannot_sign_is_the_sites_fault(sent, browser, ann, bob, settings):
    settings.DEFAULT_FROM_EMAIL = "powergrid@attic"
    start_game([ann, bob])
    sent()
    assert "POWERGRID_MAIL_FROM" in Device.objects.get().notices.first().explanation


def test_a_push_is_given_up_in_hours_and_a_refused_device_in_a_month(sent, service, browser, ann, bob):
    service.status = 403
    start_game([ann, bob])
    for _ in range(10):
        sent(minutes=30)
    assert (len(service.received), Notice.objects.count(), Device.objects.count()) == (8, 0, 1)
    start_game([ann, bob])
    sent(minutes=30 * 24 * 60)
    assert not Device.objects.exists()


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured_by_later_pushes_too(sent, service, browser, ann, bob, as_date):
    start_game([ann, bob])
    service.status = 429
    service.retry_after = http_date(timezone.now().timestamp() + 65 * 60) if as_date else "3600"
    sent()
    service.status = 201
    lobby.invite(open_table(bob), bob, "ann")
    sent(minutes=59)
    assert len(service.received) == 1
    sent(minutes=2)
    assert len(service.received) == 3


@pytest.mark.parametrize(("retry_after", "hours"), [("soon", 0), ("-5", 0), ("9" * 400, 24)])
def test_an_odd_retry_after_stops_no_device_for_long(sent, service, browser, ann, bob, retry_after, hours):
    start_game([ann, bob])
    service.status, service.retry_after = 503, retry_after
    sent()
    sent(minutes=60 * hours + 1)
    assert len(service.received) == 2


def test_only_a_last_warning_is_urgent(passes, service, browser, ann, bob):
    start_game([ann, bob], turn_time=timedelta(hours=1))
    passes(minutes=58)
    assert [(browser.read(body)["title"][:8], headers["Urgency"]) for headers, body in service.received] == [
        ("Your tur", "normal"),
        ("Reminder", "normal"),
        ("Time is ", "high"),
    ]
