"""The site as `./run` starts it."""

import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest
from websockets.exceptions import InvalidStatus

from tests import services
from tests.drills.visitors import Visitor, set_up, stored
from tests.services import WAIT_SECONDS, MailServer, Site, until

pytestmark = pytest.mark.slow


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    with ExitStack() as stack:
        database = stack.enter_context(services.postgres()) if request.param == "postgresql" else ""
        yield stack.enter_context(Site(tmp_path, DATABASE_URL=database))


def people(site, game):
    return [Visitor(site, session) for session in game["sessions"].values()]


def test_twenty_submissions_at_once_give_one_move(site):
    game, ready = site.call(set_up, 3), Barrier(20)
    ann = people(site, game)[0]

    def submit(_):
        ready.wait(WAIT_SECONDS)
        return ann.offer(game["path"])

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(submit, range(20)))
    assert [status for status, _ in answers] == [200] * 20
    assert sum("played already" in page.get_text() for _, page in answers) == 19
    assert len(site.call(stored)["moves"]) == 1


def test_a_kill_in_mid_game_loses_nothing(site):
    game = site.call(set_up, 2)
    ann, bob = people(site, game)
    ann.offer(game["path"])
    before = site.call(stored)
    site.stop(signal.SIGKILL)
    with_bot = site.call(set_up, 1, ["easy"])
    site.start()
    assert bob.heading(game["path"]) == "Bid on plant 3"
    assert before["moves"] == [{"type": "offer", "seat": 0, "plant": 3, "bid": 3}]
    ann.offer(with_bot["path"])
    site.stop(signal.SIGKILL)  # the bot's task may die with the in-memory broker
    site.start()
    until(lambda: "Bot" not in ann.heading(with_bot["path"]), "the bot's move")
    assert site.call(stored)["moves"][1]["seat"] == 1


def test_the_first_start_prints_the_admin_link_and_a_later_one_does_not(tmp_path):
    with Site(tmp_path) as site:
        path = until(lambda: re.search(r"one-time link: http://127.0.0.1:\d+(\S+)", site.log))[1]
        admin = {"username": "boss", "email": "boss@example.org", "password1": "a long passphrase"}
        assert Visitor(site).request(path, admin)[0] == 302
        assert Visitor(site).request(path, admin)[0] == 404
        assert site.stop() == 0
        site.start()
        assert Visitor(site).request("/nowhere/")[1].h1.get_text() == "Nothing here"
        assert site.log.count("one-time link") == 1


def test_a_huge_request_is_refused_before_its_body_is_read(tmp_path):
    with Site(tmp_path) as site:
        headers = {"Content-Length": "4000000000", "Referer": f"{site.url}/history/upload/"}
        status, page = Visitor(site).request("/history/upload/", {"a": 1}, **headers)
        german = Visitor(site).request("/history/upload/", {"a": 1}, **headers, **{"Accept-Language": "de"})
    assert (status, "more than 3 MB" in page.get_text()) == (413, True)
    assert (page.select_one("main .primary")["href"], german[1].html["lang"]) == ("/history/upload/", "de")


def test_slow_uploads_hold_up_no_page(tmp_path):
    start = b"POST /accounts/login/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 999\r\n"
    start += b"Cookie: csrftoken=%s\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\na=" % (
        b"a" * 32
    )
    with Site(tmp_path) as site, ExitStack() as stack:
        for _ in range(15):  # more than there are threads
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port))).sendall(start)
        assert Visitor(site).request("/")[0] == 200


def test_a_second_server_on_one_data_folder_is_refused(tmp_path):
    with Site(tmp_path) as site:
        second = site.attempt("serve", "--port", "0")
    assert (second.returncode, "already running on the data folder" in second.stderr) == (1, True)


def test_a_port_in_use_is_named(tmp_path):
    with Site(tmp_path) as site:
        second = subprocess.run(
            ["./run", "--port", str(site.port)], env=site.environment, capture_output=True, text=True
        )
    assert second.returncode == 1
    assert f"Cannot listen on 127.0.0.1 port {site.port}" in second.stderr


def test_under_another_host_name_mail_lands_in_the_data_folder(tmp_path):
    with Site(tmp_path, host="club.test", POWERGRID_TURN_MAIL_DELAY="0") as site:
        game = site.call(set_up, 2)
        ann, _ = people(site, game)
        assert ann.request(f"{game['path']}move/", {"decision": 0}, Origin="http://other.test")[0] == 403
        assert ann.request("/", Host="other.test")[0] == 400
        assert ann.offer(game["path"])[0] == 200

        def mail():
            return next(
                (text for file in site.data.glob("mail/*") if "Bid on plant 3" in (text := file.read_text())),
                None,
            )

        text = until(mail, "the turn mail")
        assert f"{site.url}{game['path']}" in text
        assert f"<{site.url}/unsubscribe/" in text


def test_sockets_check_origin_and_access_and_tell_only_the_version(tmp_path):
    with Site(tmp_path, host="club.test") as site:
        game = site.call(set_up, 2, [], {"public": False})
        ann, bob = people(site, game)
        for visitor, origin in ((Visitor(site), None), (bob, "http://other.test")):
            with pytest.raises(InvalidStatus, match="403"):
                visitor.listen(game["path"], origin)
        with bob.listen(game["path"]) as socket:
            ann.offer(game["path"])
            assert re.fullmatch(r"changed \d+", socket.recv(WAIT_SECONDS))


def test_with_redis_a_separate_worker_moves_bots_and_sends_mail(tmp_path):
    with ExitStack() as stack:
        smtp = stack.enter_context(MailServer())
        addresses = {
            "DATABASE_URL": stack.enter_context(services.postgres()),
            "REDIS_URL": stack.enter_context(services.redis()),
            "EMAIL_URL": smtp.url,
        }
        site = stack.enter_context(Site(tmp_path, POWERGRID_TURN_MAIL_DELAY="0", **addresses))
        worker = stack.enter_context(  # as hosts of the first release were told to start it
            site.spawn(sys.executable, "-m", "celery", "-A", "powergrid", "worker", "-P", "threads")
        )
        stack.callback(worker.kill)
        game = site.call(set_up, 1, ["easy"])
        [ann] = people(site, game)
        assert until(lambda: smtp.to("ann", "Your turn"), "the turn mail")[0].get_body(["html"])
        with ann.listen("/live/") as socket:
            ann.offer(game["path"])
            assert [socket.recv(WAIT_SECONDS), socket.recv(WAIT_SECONDS)] == [
                "changed"
            ] * 2  # the second from the worker
        assert site.call(stored)["moves"][1]["seat"] == 1
