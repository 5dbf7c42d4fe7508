"""However long the thinking queue is, the rest of the site goes on."""

from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone
from redis import Redis as Client

from games.models import Move, Player
from powergrid.processes.embedded import WORKER_THREADS
from powergrid.processes.pool import THINKING_THREADS
from tests.drills.visitors import Visitor, set_up
from tests.servers import Postgres, Redis, until
from tests.services import MailServer, Site
from tests.sites import Cluster, Process
from tests.tables import make_user, start_game

pytestmark = pytest.mark.slow
GAMES = WORKER_THREADS + THINKING_THREADS + 1


def run_out_of_time():
    game = start_game([make_user("late"), make_user("next")], turn_time=timedelta(days=1))
    game.players.filter(seat=0).update(stage=Player.Stage.WARNED, alarm_at=timezone.now())


def made_for_people():
    return sorted(Move.objects.filter(by__in=["bot", "timeout"]).values_list("player__bot", flat=True))


def offer_to(site, level):
    game = site.call(set_up, 1, [level])
    assert Visitor(site, game["sessions"]["ann"]).offer(game["path"])[0] == 200


def goes_on_without_the_experts(site, smtp):
    offer_to(site, "easy")
    site.call(run_out_of_time)
    until(lambda: smtp.to("next", "Bid on plant"), "the mail that follows a timeout")
    until(lambda: {"", "easy"} == set(site.call(made_for_people)), "only a timeout and an easy bot")


@pytest.fixture
def smtp():
    with MailServer() as server:
        yield server


@pytest.fixture
def environment(tmp_path, smtp):
    yield {
        "DJANGO_SETTINGS_MODULE": "tests.drills.stuck_expert",
        "STUCK_EXPERT": str(tmp_path),
        "EMAIL_URL": smtp.url,
        "POWERGRID_TURN_MAIL_DELAY": "0",
    }
    (tmp_path / "stop").touch()


def jam_and_release(site, smtp, folder):
    for _ in range(GAMES):
        offer_to(site, "expert")
    until((folder / "thinking").exists, "the expert")
    goes_on_without_the_experts(site, smtp)
    (folder / "stop").touch()
    until(lambda: site.call(made_for_people).count("expert") >= GAMES, "every expert's move")


def test_in_one_process_a_stuck_expert_holds_up_no_clock_mail_or_other_bot(tmp_path, smtp, environment):
    with Site(tmp_path, **environment) as site:
        jam_and_release(site, smtp, tmp_path)


def test_a_worker_serves_both_queues_apart_or_only_the_one_that_it_is_given(tmp_path, smtp, environment):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        cluster = stack.enter_context(Cluster(tmp_path, webs=1, **environment))
        [site], [worker] = cluster.webs, cluster.workers
        jam_and_release(site, smtp, tmp_path)

        assert worker.stop() == 0
        worker.arguments = ["worker", "--queue", "main"]
        worker.start()
        before = site.call(made_for_people)
        for level in ("expert", "normal"):
            offer_to(site, level)
        until(lambda: "normal" in site.call(made_for_people), "a quick bot's move")
        with Client.from_url(redis.url) as client:
            until(lambda: client.llen("thinking"), "the expert's task to wait in Redis")
        assert site.call(made_for_people).count("expert") == before.count("expert")
        arguments = ["worker", "--queue", "thinking"]
        stack.enter_context(Process(tmp_path / "thinker", arguments, worker.greeting, **environment))
        until(lambda: site.call(made_for_people).count("expert") > before.count("expert"), "the expert")
