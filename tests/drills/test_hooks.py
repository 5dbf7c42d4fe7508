"""Webhooks on a real server, with a stand-in on loopback."""

import pytest

from games.notifications import hook_keeping
from games.notifications.models import Hook
from tests.hooks.stand_in import SECRET, StandIn
from tests.servers import until
from tests.services import MailServer, Site
from tests.smtp import write_certificate
from tests.tables import make_user, start_game

pytestmark = pytest.mark.slow


def call_to_a_turn(name, address=None):
    user = make_user(name)
    if address:
        hook_keeping.put(user, {"scope": Hook.Scope.PLAYER, "owner": user}, address=address, format="json")
        user.refresh_from_db()
    start_game([user], ["easy"])


def failures():
    return Hook.objects.get().failures


def test_a_hook_that_hangs_delays_no_mail_and_its_address_is_in_no_log(tmp_path):
    certificate = write_certificate(tmp_path / "stand-in.pem")
    with MailServer() as smtp, StandIn(certificate) as server:
        environment = {
            "DJANGO_SETTINGS_MODULE": "tests.drills.patient_hooks",
            "EMAIL_URL": smtp.url,
            "POWERGRID_LOG_LEVEL": "INFO",
            "POWERGRID_TURN_MAIL_DELAY": "0",
            "POWERGRID_WEBHOOK_HOSTS": server.host,
            "SSL_CERT_FILE": str(certificate),
        }
        with Site(tmp_path, **environment) as site:
            site.call(call_to_a_turn, "hooked", server.url("hang"))
            until(lambda: server.calls, "the call")
            site.call(call_to_a_turn, "next")
            until(lambda: smtp.to("next", "Your turn"), "the mail")
            assert site.call(failures) == 0

            server.closing.set()
            until(lambda: site.call(failures), "the call to be broken off")
            assert site.stop() == 0
            assert "Webhook 1 failed" in site.log and SECRET not in site.log
