"""The API on a real server: the manual's bot, and requests that wait."""

import http.client
import json
import subprocess
import sys
from contextlib import ExitStack, closing
from select import select

import pytest

from accounts import tokens
from games.api import waiting
from tests.api.manual import BOT
from tests.servers import WAIT_SECONDS, until
from tests.sites import Site
from tests.tables import make_user, start_game

pytestmark = pytest.mark.slow
OFFER = {"decision": 0, "move": {"type": "offer", "plant": 4, "bid": 4}}


def table_of_three():
    users = [make_user(name) for name in ("ann", "bob", "cem")]
    return start_game(users).code, [tokens.create(user, "Drill", can_play=True) for user in users]


def ask(site, token, path, body=None, **headers):
    """Sends the request, and leaves its answer to be read."""
    line = http.client.HTTPConnection("127.0.0.1", site.port, timeout=WAIT_SECONDS)
    headers["Authorization"] = f"Bearer {token}"
    line.request("POST" if body else "GET", f"/api/v1/{path}", body and json.dumps(body), headers)
    return line


def answer(line):
    with closing(line):
        response = line.getresponse()
        return response.status, json.load(response)


def answered(lines, seconds=0):
    ready = select([line.sock for line in lines], [], [], seconds)[0]
    return [line for line in lines if line.sock in ready]


def fill_the_waits(site, token, stack):
    """The one too many is refused, which shows that all the others are being held."""
    lines = [ask(site, token, "games?waiting=true&wait=50") for _each in range(waiting.MAX_FOR_A_USER + 1)]
    for line in lines:
        stack.callback(line.close)
    [refused] = answered(lines, WAIT_SECONDS)
    assert answer(refused)[1]["code"] == "too_many_waits"
    return [line for line in lines if line is not refused]


def test_waits_hold_no_thread_and_the_manuals_bot_plays_a_game_to_its_end(tmp_path):
    with Site(tmp_path) as site, ExitStack() as stack:
        code, (ann, bob, cem) = site.call(table_of_three)
        bobs, cems = (fill_the_waits(site, token, stack) for token in (bob, cem))
        assert answer(ask(site, ann, f"games/{code}/moves", OFFER))[0] == 200
        assert [answer(line)[1][0]["code"] for line in bobs] == [code] * len(bobs)
        assert not answered(cems)

        for line in cems:  # those who hang up free their places
            line.close()
        until(lambda: answer(ask(site, cem, "games?waiting=true&wait=1")) == (200, []), "a free place")
        assert answer(ask(site, ann, "games", **{"Content-Length": "4000000"}))[1]["code"] == "too_large"
        assert answer(ask(site, ann, "games", **{"Transfer-Encoding": "chunked"}))[0] == 411

        (tmp_path / "bot.py").write_text(BOT)
        command = [sys.executable, "-I", "-S", tmp_path / "bot.py", site.url, ann]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        played = answer(ask(site, ann, f"games/{done.stdout.split('/')[-2]}"))[1]
        assert played["status"] == "finished"
        assert done.stdout.startswith(f"Place {played['players'][0]['place']} in ")
