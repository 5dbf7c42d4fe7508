from datetime import timedelta

from games.actions import lobby
from games.views import home
from tests.pages import Page, visit
from tests.tables import open_table, play_on, start_game


def refreshed(page):
    address = page.html.select_one("#live")["hx-get"]
    return Page(page.client, page.client.get(address, headers={"HX-Request": "true"}))


def test_home_is_sent_again_only_when_it_has_changed(game, ann, bob, later, django_assert_max_num_queries):
    page = visit(ann, "/")
    with django_assert_max_num_queries(6):
        assert refreshed(page).status == 204
    table = open_table(bob)
    for change in (
        lambda: play_on(game, until=lambda now: now.move_count == 1),
        lambda: lobby.invite(table, bob, "ann"),
        lambda: lobby.add_bot(table, bob, "easy"),
        lambda: lobby.leave(table, ann),
        lambda: later(minutes=10),
    ):
        change()
        page = refreshed(page)
        assert (page.status, refreshed(page).status) == (200, 204)


def test_long_lists_come_in_pages_with_the_most_urgent_first(ann, bob, monkeypatch, later):
    monkeypatch.setattr(home, "GAMES_A_PAGE", 2)
    for days in (3, 1, 2):
        start_game([ann, bob], name=f"{days} days", turn_time=timedelta(days=days))
    first = visit(ann, "/")
    assert first.text("h1") == "Your turn in 3 games" and first.text("title").startswith("(3)")
    assert (first.text(".your-turn .soft b:not([data-until])"), first.text("#pages-your_turn .soft")) == (
        "1 days 2 days",
        "1 to 2 of 3",
    )
    second = visit(ann, "/" + first.html.select_one("[rel=next]")["href"])
    assert second.text(".your-turn .soft b:not([data-until])") == "3 days"
    later(minutes=10)
    again = refreshed(second)
    assert again.text("#pages-your_turn .soft") == "3 to 3 of 3"
    assert "stamp" not in again.html.select_one("[rel=prev]")["href"]
    assert len(visit(bob, "/", waiting="junk").html.select(".game-row")) == 2
