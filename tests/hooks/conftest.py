import pytest
from django.utils import timezone

from games.notifications import hook_keeping
from games.notifications.models import Hook
from games.sending.hooks import delivery, posting
from tests.hooks.stand_in import StandIn
from tests.smtp import write_certificate


@pytest.fixture(autouse=True)
def _loopback_only(monkeypatch):
    """Some tests save an address at Discord or Slack. Whatever is broken, none may call it."""
    post = posting.post

    def guarded(requests):
        assert all(request.url.startswith("https://127.0.0.1:") for request in requests)
        return post(requests)

    monkeypatch.setattr(posting, "post", guarded)


@pytest.fixture
def server(settings, monkeypatch, tmp_path):
    certificate = write_certificate(tmp_path / "stand-in.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    posting.authorities.cache_clear()
    with StandIn(certificate) as server:
        settings.WEBHOOK_HOSTS = [server.host]
        yield server
    posting.authorities.cache_clear()


@pytest.fixture
def hook(server, later):
    """Set a hook at the stand-in: the owner's own, unless a game, a league or a scope is given."""

    def put(owner, manner="answer", format="json", **place):
        scope = "table" if "game" in place else "league" if "league" in place else "player"
        place = {"scope": scope, **(place or {"owner": owner})}
        hook_keeping.put(owner, place, address=server.url(manner), format=format)
        Hook.objects.filter(**place).update(ready_at=timezone.now())
        owner.refresh_from_db()
        return Hook.objects.get(**place)

    return put


@pytest.fixture
def calls(server, later, db):
    """Let time pass, and return the calls that the stand-in then gets."""

    def send(**span):
        later(**span or {"minutes": 5})
        server.calls.clear()
        delivery.send_due()
        return list(server.calls)

    return send


@pytest.fixture
def told(calls):
    """The events of those calls."""
    return lambda **span: [event for call in calls(**span) for event in call.json["events"]]
