"""People who use a real server over HTTP, and the games that the drills set up for them."""

import http.client
import socket
from urllib.parse import urlencode, urlsplit

from bs4 import BeautifulSoup
from websockets.sync.client import connect

from accounts.models import User
from games.models import Game
from tests.pages import client_for
from tests.services import WAIT_SECONDS
from tests.tables import NAMES, make_user, start_game


def sessions_for(users):
    return {user.username: client_for(user).cookies["sessionid"].value for user in users}


def set_up(people, bots=(), fields=None):
    users = [User.objects.named(name).first() or make_user(name) for name in NAMES[:people]]
    return {
        "path": start_game(users, bots, **fields or {}).get_absolute_url(),
        "sessions": sessions_for(users),
    }


def stored():
    game = Game.objects.latest("pk")
    return {"moves": [move.data for move in game.moves.all()], "state": game.state}


class Visitor:
    CSRF = "a" * 32

    def __init__(self, site, session=""):
        self.site = site
        self.headers = {
            "Host": urlsplit(site.url).netloc,
            "Origin": site.url,
            "Cookie": f"sessionid={session}; csrftoken={self.CSRF}",
            "X-CSRFToken": self.CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def request(self, path, data=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=WAIT_SECONDS)
        try:
            connection.request(
                "POST" if data else "GET", path, data and urlencode(data), self.headers | headers
            )
            response = connection.getresponse()
            return response.status, BeautifulSoup(response.read(), "lxml")
        finally:
            connection.close()

    def heading(self, path):
        return " ".join(self.request(path)[1].h1.get_text().split())

    def offer(self, path, plant=3):
        data = {"decision": 0, "plant": plant, "play": f"plant {plant}"}
        return self.request(f"{path}move/", data, **{"HX-Request": "true"})

    def listen(self, path, origin=None):
        address = self.site.url.replace("http", "ws") + path.replace("/games/", "/live/")
        return connect(
            address,
            sock=socket.create_connection(("127.0.0.1", self.site.port)),
            origin=origin or self.site.url,
            additional_headers={"Cookie": self.headers["Cookie"]},
            open_timeout=WAIT_SECONDS,
            proxy=None,
        )
