"""A stand-in on loopback refuses, limits, redirects and hangs."""

import re
import socket
import threading
from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games import health, tasks
from games.notifications import outbox
from games.notifications.causes import Cause
from games.notifications.models import Hook, Notice
from games.sending import delivery as mail_delivery
from games.sending.hooks import posting
from games.sending.hooks.formats import Request
from tests.hooks.stand_in import SECRET
from tests.needs import ROOT
from tests.pages import visit
from tests.servers import until
from tests.tables import start_game


@pytest.fixture
def own(hook, ann, bob):
    """Ann's hook, with her turn waiting for it."""
    own = hook(ann)
    start_game([ann, bob])
    return own


def call(server, *manners):
    return posting.post([Request(server.url(manner), b"{}", {}) for manner in manners or ["answer"]])


def test_each_answer_is_read_as_its_service_means_it(server):
    for reply, cause, answer, seconds in (
        ((200, "ok"), None, "", 0),
        ((404, '{"message": "Unknown Webhook", "code": 10015}'), Cause.HOOK_GONE, "HTTP 404 10015", 0),
        ((410, "channel_is_archived"), Cause.HOOK_GONE, "HTTP 410 channel_is_archived", 0),
        ((400, f"Cannot POST /answer/{SECRET}"), Cause.HOOK_REFUSED, "HTTP 400", 0),
        ((429, '{"retry_after": 64.5}'), Cause.HOOK_LIMITED, "HTTP 429", 64.5),
        ((429, "", {"Retry-After": "30"}), Cause.HOOK_LIMITED, "HTTP 429", 30),
        ((429, "", {"Retry-After": "9" * 400}), Cause.HOOK_LIMITED, "HTTP 429", 86400),
        ((429, '{"retry_after": NaN}'), Cause.HOOK_LIMITED, "HTTP 429", 0),
        ((503, "[" * 3000), Cause.HOOK_AWAY, "HTTP 503", 0),
        ((307, "", {"Location": server.url("hang")}), Cause.HOOK_MOVED, "HTTP 307", 0),
    ):
        server.answers(*reply)
        assert call(server) == [(cause, answer, timedelta(seconds=seconds))]
    assert {each.path for each in server.calls} == {f"/answer/{SECRET}"}


def test_a_server_that_hangs_drips_or_never_ends_is_left_and_holds_up_no_other(server, monkeypatch):
    assert call(server, "gush")[0].answer == "HTTP 500"
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 1)
    assert [each.answer for each in call(server, "hang", "drip")] == ["TimeoutError"] * 2


def test_a_call_that_is_left_keeps_no_socket_open(server, monkeypatch):
    opened, connect = [], socket.socket.connect
    monkeypatch.setattr(socket.socket, "connect", lambda line, to: opened.append(line) or connect(line, to))
    call(server, "gush")
    assert [line.fileno() for line in opened] == [-1]


def test_an_untrusted_certificate_gets_nothing(server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert call(server)[0].cause == Cause.HOOK_CERTIFICATE
    assert not server.calls


def test_a_deleted_hook_is_switched_off_and_its_owner_told_once(own, server, calls, ann, bob, caplog):
    server.answers(404, f"No /answer/{SECRET}")
    assert len(calls()) == 1
    start_game([ann, bob])
    assert calls() == [] and not own.notices.exists()
    mail_delivery.send_due()
    [letter] = [each for each in mail.outbox if "webhook" in each.subject]
    assert letter.to == [ann.email] and "was deleted" in letter.body and own.path in letter.body
    assert "A webhook was switched off" in visit(ann, "/").text()
    assert "Webhook" in caplog.text and SECRET not in caplog.text + letter.body


def test_a_limit_is_kept_and_the_event_then_comes_with_the_same_id(own, server, told):
    server.answers(429, "", {"Retry-After": "600"})
    [first] = told()
    server.answers(204)
    assert told(seconds=599) == []
    assert [event["id"] for event in told(seconds=1)] == [first["id"]]
    assert told() == []


def test_a_second_worker_leaves_a_message_that_is_under_way_and_a_crash_loses_none(own, calls, monkeypatch):
    def crash(requests):
        monkeypatch.setattr(posting, "post", post)
        assert calls(seconds=5) == []
        raise SystemExit

    post = posting.post
    monkeypatch.setattr(posting, "post", crash)
    with pytest.raises(SystemExit):
        calls()
    assert [len(calls()) for _ in range(2)] == [1, 0]


def test_a_day_of_failures_switches_it_off_and_a_success_forgives(own, server, calls, ann, bob):
    server.answers(500)
    assert [len(calls(**span)) for span in ({}, {"seconds": 29}, {"seconds": 1})] == [1, 0, 1]
    server.answers(204)
    assert len(calls(hours=23)) == 1
    start_game([ann, bob])
    server.answers(500)
    assert [len(calls(hours=5)) for _ in range(7)] == [1] * 6 + [0]
    assert not Hook.objects.get().is_on


def test_a_host_that_is_no_longer_listed_is_not_called(own, calls, settings):
    settings.WEBHOOK_HOSTS = []
    assert calls() == []
    assert list(Hook.objects.values_list("is_on", "cause")) == [(False, Cause.HOOK_UNLISTED)]


def test_a_failing_hook_holds_no_clock_and_is_no_fault_of_the_mail(hook, server, calls, ann, bob, later):
    own, game = hook(ann), start_game([ann, bob], turn_time=timedelta(days=1))
    game.players.filter(seat=0).update(stage=2)
    outbox.queue(Notice.Kind.WARNING, ann, game)
    server.answers(500)
    assert calls()
    mail_delivery.send_due()
    later(hours=1)
    assert own.notices.filter(kind="warning").exists()
    assert not outbox.is_stuck(Notice.Kind.WARNING, ann, game) and health.mail().ok


@pytest.mark.django_db(transaction=True)
def test_the_task_returns_and_mail_goes_out_while_a_hook_hangs(hook, server, ann, bob, later, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 60)
    own = hook(ann, "hang")
    start_game([ann, bob])
    later(minutes=5)
    tasks.send_hooks()
    until(lambda: server.calls, "the call")
    tasks.send_mail()
    assert mail.outbox and not Hook.objects.get().failures
    [caller] = [thread for thread in threading.enumerate() if thread.name == "webhooks"]
    server.closing.set()
    caller.join()
    assert own.notices.get().cause == Cause.HOOK_AWAY


def test_the_check_in_the_docs_takes_a_message_and_no_changed_one(own, calls, later):
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/webhooks.md").read_text(), re.S)[1], names)
    [sent] = calls(seconds=181)
    assert names["is_genuine"](own.key, sent.headers, sent.body)
    assert not names["is_genuine"](own.key, sent.headers, sent.body.replace(b"ann", b"bob"))
    assert (sent.json["version"], sent.json["id"]) == (1, sent.headers["webhook-id"])
    assert int(sent.headers["webhook-timestamp"]) == int(timezone.now().timestamp())
