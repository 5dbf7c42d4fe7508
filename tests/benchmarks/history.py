"""The main lists with 10,000 and 100,000 stored games. The site grows by more people, not busier ones."""

import statistics
import time
from datetime import timedelta
from random import Random

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.history.models import Rating, RatingChange
from games.models import Colour, Game, Player
from tests.benchmarks._scratch import scratch_site
from tests.tables import NAMES, make_user, start_game

SIZES = (10_000, 100_000)
CLUB_GAMES, CLUB_SIZE = 1000, 40  # so each person has about 100 games
REQUESTS = 25
PLAIN = "/accounts/password/change/"
PAGES = {
    "home": "/",
    "history": "/history/?player=ann",
    "public_history": "/history/?player=",
    "profile": "/players/ann/",
    "leaderboard": "/history/leaderboard/",
}


def add_club(number, chance, members=()):
    """Games as rows only, a tenth of them running: no page here opens a stranger's game."""
    names = [f"player{number}-{at}" for at in range(CLUB_SIZE - len(members))]
    users = [*members, *User.objects.bulk_create(User(username=name, folded_name=name) for name in names)]
    Rating.objects.bulk_create(
        Rating(user=user, kind="powergrid", mu=25, sigma=3, points=chance.randint(800, 1600), games=100)
        for user in users
    )
    games = []
    for at in range(CLUB_GAMES):
        ended = (
            None
            if at % 10 == 0 and not members
            else timezone.now() - timedelta(hours=chance.randrange(20_000))
        )
        when = {
            "status": "finished" if ended else "running",
            "ended_at": ended,
            "changed_at": ended or timezone.now(),
        }
        games.append(
            Game(name="Game", board="usa", edition="classic", seats=4, revision=1, public=at % 3 > 0, **when)
        )
    players = Player.objects.bulk_create(
        Player(game=game, seat=seat, colour=Colour.values[seat], user=user, place=place, rank=place)
        for game in Game.objects.bulk_create(games)
        for seat, user in enumerate(chance.sample(users, 4))
        for place in [seat + 1 if game.ended_at else None]
    )
    RatingChange.objects.bulk_create(
        RatingChange(player=each, before=1000, after=1010) for each in players if each.rank
    )


def cpu_ms(client, url):
    start = time.process_time()
    assert client.get(url).status_code == 200
    return 1000 * (time.process_time() - start)


def measure(client, url):
    """The machine's pace drifts between the two sizes, so each request is set against a plain page's."""
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    count = len(queries)
    pairs = [(cpu_ms(client, url), cpu_ms(client, PLAIN)) for _ in range(REQUESTS)]
    return {
        "queries": count,
        "cpu_ms": round(statistics.median(page for page, _ in pairs), 1),
        "plain_pages": round(statistics.median(page / plain for page, plain in pairs), 2),
    }


def run():
    with scratch_site():
        users, client, chance, figures = [make_user(name) for name in NAMES], Client(), Random(0), {}
        client.force_login(users[0])
        for _ in range(5):
            start_game(users[:4])
        clubs = 0
        for size in SIZES:
            while clubs * CLUB_GAMES < size:
                add_club(clubs, chance, () if clubs else users)
                clubs += 1
            connection.queries_log.clear()
            figures[str(size)] = {name: measure(client, url) for name, url in PAGES.items()}
        small, large = figures.values()
        return figures | {
            "ratio": {
                name: round(large[name]["plain_pages"] / small[name]["plain_pages"], 2) for name in PAGES
            }
        }
