"""A table is sent in parts. tests/browser/test_taps.py has the browser's half."""

import gzip
import re
from random import Random

import pytest

from games.engines.power_grid import Offer
from tests.pages import client_for
from tests.tables import awaited, fresh, make_user, skip_to, start_game, submit
from tests.web import OpenTable, Table

PLAIN = {"HX-Request": "true"}


def tokenless(text):
    return re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", text)


@pytest.mark.parametrize("kind", ["powergrid", "dunkelflaute"])
def test_parts_from_any_earlier_answer_make_the_table_of_now(later, ann, bob, kind):
    game, client, chance = start_game([ann, bob], kind=kind), client_for(ann), Random(0)
    url = game.get_absolute_url()
    seen = [client.get(url).text]
    for _ in range(8):
        game = submit(game, game.entry.bots["easy"](game.view(awaited(game)[0]), chance))
        page, query = OpenTable(chance.choice(seen)), {"stamp": "", "rival": chance.choice(["", "1"])}
        answer = client.get(url, query, headers=page.headers).text
        whole = client.get(url, query, headers=PLAIN).text
        assert tokenless(page.show(answer)) == tokenless(whole)
        assert "<!--=" in answer
        seen.append(client.get(url).text)


@pytest.mark.parametrize("task", ["buy", "bid"])
def test_a_draft_is_small_and_leaves_nothing_to_fetch(db, task):
    users = [make_user(f"player{seat}") for seat in range(6)]
    game = skip_to(start_game(users), lambda view: view.round > 3 and view.task == task)
    client = client_for(fresh(game).players.get(seat=awaited(game)[0]).user)
    url = game.get_absolute_url()
    page = OpenTable(client.get(url).text)
    draft = dict(Table(page.text).draft)
    field = next(name for name in ("bid", "coal", "oil", "garbage", "uranium") if name in draft)
    draft[field] = int(draft[field]) + 1
    answer = client.post(f"{url}move/", draft, headers=page.headers)
    assert f'name="{field}" value="{draft[field]}"' in page.show(answer.text)
    assert len(gzip.compress(answer.content)) <= 3000
    assert client.get(f"{url}?{page.refresh}", headers=page.headers).status_code == 204


def test_a_page_from_an_earlier_release_gets_plain_html(game, ann):
    answer = client_for(ann).get(game.get_absolute_url(), {"stamp": ""}, headers=PLAIN)
    assert "<!--" not in answer.text
    assert Table(answer.text).is_my_turn
    assert "Table-Parts" in answer["Vary"]


@pytest.mark.parametrize("held", ["", "x", "ü <!--=0-0--> " * 500])
def test_names_that_mean_nothing_bring_every_part(later, game, ann, held):
    client, url = client_for(ann), f"{submit(game, Offer(0, 4, 4)).get_absolute_url()}?stamp="
    answer = client.get(url, headers={**PLAIN, "Table-Parts": held}).text
    assert tokenless(OpenTable(answer).text) == tokenless(client.get(url, headers=PLAIN).text)
