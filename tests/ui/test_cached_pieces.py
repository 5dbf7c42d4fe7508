"""Readers share the pieces under `{% cache %}`, so a piece's key must name all that it shows."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.cache import caches

from accounts.models import User
from games.templatetags import pages
from tests.pages import client_for
from tests.tables import make_user, skip_to, start_game

NO_CACHE = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}


def drawn(client, game):
    page = BeautifulSoup(client.get(game.get_absolute_url()).text, "lxml")
    for token in page.select("[name=csrfmiddlewaretoken]"):
        token.decompose()
    return "".join(map(str, page.select("#panels, .line, .track, .city-row, .plant, .chip, .near, time")))


@pytest.mark.parametrize("task", [pytest.param("offer", marks=pytest.mark.slow), "build"])
def test_a_page_is_the_same_whoever_has_looked_at_whichever_game_before(
    settings, monkeypatch, users, later, task
):
    User.objects.filter(pk=users[1].pk).update(language="de")
    User.objects.filter(pk=users[2].pk).update(time_zone="Asia/Tokyo")
    games = [
        skip_to(
            start_game(users[:3], board=board, edition=edition),
            lambda view: view.round == 2 and view.task == task,
        )
        for board, edition in [("germany", "classic"), ("usa", "recharged")]
    ]
    later(minutes=5)
    clients = [client_for(user) for user in [*users[:3], None]]
    cached = [drawn(client, game) for game in games for client in clients]
    settings.CACHES = {**settings.CACHES, "template_fragments": NO_CACHE}
    monkeypatch.setattr(pages, "_piece", pages._piece.__wrapped__)
    assert cached == [drawn(client, game) for game in games for client in clients]
    assert len(set(cached)) == len(cached)


def test_no_cached_piece_holds_a_players_name(db, monkeypatch):
    kept = []
    monkeypatch.setattr(caches["template_fragments"], "set", lambda key, piece, seconds: kept.append(piece))
    people = [make_user(f"someone{number}") for number in range(3)]
    game = skip_to(start_game(people, turn_time=timedelta(days=2)), lambda view: view.task == "build")
    assert "someone1" in drawn(client_for(people[0]), game)
    assert kept and not [piece for piece in kept if "someone" in piece or "Elektro</b>" in piece]
