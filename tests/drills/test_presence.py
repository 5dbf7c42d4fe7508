"""Two players on different web processes, of which one dies."""

import signal

import pytest
from django.db.models import F

from games.live import presence
from games.models import Presence
from tests import services
from tests.browser.evening_scenes import evening
from tests.drills.visitors import Visitor
from tests.services import WAIT_SECONDS
from tests.sites import Cluster

pytestmark = pytest.mark.slow


def let_the_leases_run_out():
    return Presence.objects.update(until=F("until") - presence.LEASE)


def test_presence_crosses_processes_and_outlives_none(tmp_path):
    with (
        services.postgres() as database,
        services.redis() as redis,
        Cluster(tmp_path, workers=0, beats=0, DATABASE_URL=database, REDIS_URL=redis) as site,
    ):
        games = site.call(evening)
        ann, bob = (Visitor(web, session) for web, session in zip(site.webs, games["sessions"], strict=True))
        with ann.listen(games["auction"]) as anns, bob.listen(games["auction"]) as bobs:
            anns.send("here")
            assert anns.recv(WAIT_SECONDS) == "present"
            bobs.send("here")
            assert (anns.recv(WAIT_SECONDS), bobs.recv(WAIT_SECONDS)) == ("present 1", "present 0")
            site.webs[1].stop(signal.SIGKILL)
            assert site.call(let_the_leases_run_out) == 2
            with ann.listen(games["auction"]) as other_tab:
                other_tab.send("here")
                assert anns.recv(WAIT_SECONDS) == "present"
