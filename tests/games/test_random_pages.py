"""Random games, using only what the page offers."""

import re
from functools import cached_property
from random import Random

import pytest
from bs4 import BeautifulSoup

from tests.pages import Page, client_for
from tests.tables import awaited, fresh, start_game


class TurnOnly(Page):
    """Parsing the whole page would take longer than making it."""

    @cached_property
    def html(self):
        return BeautifulSoup(
            "".join(re.findall(r'(?s)<form class="turn".*?</form>', self.response.text)), "lxml"
        )


def some_entries(page, chance):
    entered = {}
    for name in ("plant", "scrap"):
        if values := page.values(f".turn :not(.dear) > [name={name}]"):
            entered[name] = chance.choice(values)
    for name in ("mix", "special"):
        if values := page.values(f".turn [name={name}] option"):
            entered[name] = chance.choice(values)
    for field in page.html.select(".turn [type=number]"):
        entered[field["name"]] = min(int(field["min"]) + chance.randrange(4), int(field["max"]))
    if cities := page.values(".turn :not(.dear) > [name=cities]")[:6]:
        entered["cities"] = chance.sample(cities, chance.randint(1, min(3, len(cities))))
    if page.html.select("[name=plants]") and chance.random() < 0.2:
        entered["plants"] = [
            value for value in page.values("[name=plants]:not([disabled])") if chance.random() < 0.5
        ]
    return entered


def some_button(page, chance):
    """A priced page and a button on it that does not look disabled. As it first stands, a page has one."""
    ready = "#play:not(.unready)"
    tried = page.price(**some_entries(page, chance))
    if tried.html.select(ready) and chance.random() < 0.7:
        return tried, ready
    if page.html.select("#pass"):
        return page, "#pass"
    return (page if page.html.select(ready) else tried), ready


@pytest.mark.parametrize(
    ("board", "edition", "players", "moves"),
    [
        ("france", "classic", 2, 14),
        pytest.param("japan", "classic", 3, None, marks=pytest.mark.slow),
        pytest.param("russia", "recharged", 2, None, marks=pytest.mark.slow),
    ],
)
def test_whoever_is_to_move_has_a_choice_on_the_page(users, board, edition, players, moves):
    chance, clients = Random(board), [client_for(user) for user in users]
    game = start_game(users[:players], board=board, edition=edition, options={"flux_generator": True})
    while game.is_running and (moves is None or game.move_count < moves):
        client = clients[awaited(game)[0]]
        page, button = some_button(TurnOnly(client, client.get(game.get_absolute_url())), chance)
        answer = page.press(button, htmx=True)
        if answer.html.select("#doubt"):
            answer = answer.press("#play", htmx=True)
        assert fresh(game).move_count > game.move_count, answer.text("form")
        game = fresh(game)
    assert moves or game.status == "finished"
