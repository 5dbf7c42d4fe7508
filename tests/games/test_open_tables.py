"""The Play page's tables and challenges, and the chat of a waiting table."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import lobby, quick_match
from games.history.models import Rating
from games.history.ratings import NEW
from games.live import presence
from games.models import Game
from games.refused import Refused
from games.talk.models import Report
from tests.pages import client_for, visit
from tests.tables import fresh, open_table, start_game


def rate(user, points):
    Rating.objects.create(user=user, kind="powergrid", **NEW | {"points": points})


def listed(user, **query):
    return sorted(visit(user, "/games/", **query).text(".at-name b").split())


@pytest.fixture
def three_tables(users, ann, bob, cem):
    rate(ann, 1300)
    start_game([cem, users[3]], public=False).players.filter(user=cem).update(turns=17, timeouts=3)
    lobby.add_bot(open_table(ann, name="A", turn_time=timedelta(minutes=5), min_rating=1100), ann, "easy")
    open_table(bob, name="B", board="japan", seats=4, turn_time=timedelta(days=1), min_reliability=90)
    lobby.join(open_table(cem, name="C"), ann)


def test_each_filter_narrows_the_tables(three_tables, outsider):
    for query, names in (
        ({}, "ABC"),
        ({"pace": "live"}, "A"),
        ({"pace": "turns"}, "BC"),
        ({"board": "japan"}, "B"),
        ({"size": 3}, "AC"),
        ({"rating": "near"}, "B"),
        ({"rating": "over"}, "A"),
        ({"rating": "under"}, "B"),
        ({"reliability": 90}, "AB"),
        ({"reliability": 80, "size": 3, "pace": "turns"}, "C"),
    ):
        assert listed(outsider, **query) == list(names), query


def test_a_filter_that_is_not_offered_is_named_and_left_out(three_tables):
    page = visit(None, "/games/", size="many", board="japan", open="x", running="-1", search="y")
    assert ("many is not one of" in page.text("[role=alert]"), page.text(".at-name b")) == (True, "B")


def test_a_table_shows_its_players_and_what_it_asks_for(three_tables, outsider):
    page = visit(outsider, "/games/")
    assert "2 that you can join" in page.text("#open-tables")
    assert "cem Rating 1000 · Reliability 85% ann Rating 1300 · Reliability 100%" in page.text(".at-people")
    assert page.text("#open-tables .urgent") == "85% Asks for: Rating 1100+"
    page.press(".at-join button")
    assert outsider.players.get().game.name == "C"


def test_a_rating_that_is_asked_for_holds_unless_the_host_invites(ann, bob, cem):
    visit(ann, "/games/new/").press(".primary[name=create]", min_rating=1100)
    table = Game.objects.get()
    rate(cem, 1100)
    lobby.join(table, cem)
    with pytest.raises(Refused, match="asks for a rating of 1100, and yours is 1000"):
        lobby.join(table, bob)
    with pytest.raises(Refused, match="only the host can invite"):
        lobby.invite(table, cem, "bob")
    lobby.invite(table, ann, "bob")
    visit(bob, "/games/").press(".at-join button")
    assert fresh(table).player_for(bob)


def test_the_tables_of_hosts_with_a_block_either_way_are_left_out(three_tables, ann, bob, outsider):
    ann.blocked.add(outsider)
    outsider.blocked.add(bob)
    assert listed(outsider) == ["C"]


def test_pages_keep_the_filters_and_more_tables_take_no_more_queries(users, ann):
    def queries():
        client = client_for(ann)
        with CaptureQueriesContext(connection) as captured:
            client.get("/games/", {"rating": "near", "reliability": 80})
        return len(captured)

    def add(host):
        lobby.join(open_table(host), ann)
        lobby.add_bot(open_table(host), host, "easy")
        start_game([ann, host], turn_time=timedelta(days=1))
        quick_match.enter(host, "day", kind="powergrid", seats=6, boards=[], takes_bots=False)

    add(users[1])
    few = queries()
    for host in users[1:]:
        add(host)
    assert queries() == few
    older = visit(ann, "/games/", size=3).html.select_one("[rel=next]")["href"]
    assert older == "/games/?size=3&open=2#open-tables"
    assert len(visit(ann, "/games/", size=3, open=2).html.select("li.table-row")) == 2


def test_the_last_table_opens_again_as_its_host_set_it_up(ann):
    assert not visit(ann, "/games/").html.select("#open-again")
    chosen = {"board": "japan", "seats": 5, "turn_time": 3600, "open_money": "on", "min_reliability": 90}
    visit(ann, "/games/new/").press(".primary[name=create]", **chosen)
    first = Game.objects.get()
    lobby.add_bot(first, ann, "easy")
    lobby.start(first, ann)
    lobby.create_against_bots(ann)
    visit(ann, "/games/").press("#open-again")
    again = Game.objects.get(status="open")
    assert again.settings == first.settings
    assert (again.rated, again.turn_time, again.min_reliability) == (True, timedelta(hours=1), 90)


def test_a_challenge_is_a_private_table_for_two_that_is_made_once(sent, ann, bob):
    visit(ann, bob).press("#challenge")
    visit(ann, "/games/").press("#challenge-typed", name="@BOB")
    table = Game.objects.get()
    assert (table.public, table.rated, table.seats) == (False, True, 2)
    assert [mail.to for mail in sent(about="ann invites you")] == [["bob@example.org"]]
    visit(bob, "/").press(f"#invitation-{table.code} button")
    assert fresh(table).is_running


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("nobody", "Nobody here is called"),
        ("ann", "yourself"),
        ("bob", "cannot be invited"),
        (" ", "Type the name"),
    ],
)
def test_a_refused_challenge_keeps_the_name_and_leaves_no_table(ann, bob, name, reason):
    bob.blocked.add(ann)
    page = visit(ann, "/games/").press("#challenge-typed", name=name)
    assert (reason in page.text("#challenge-problem"), page.values(".by-name [name=name]")) == (True, [name])
    assert not Game.objects.exists()


def test_a_link_leads_to_an_unrated_table_on_the_last_board(ann):
    visit(ann, "/games/new/").press(".primary[name=create]", board="japan")
    [link] = visit(ann, "/games/").press("#copy-a-link", htmx=True).values("#link")
    table = Game.objects.get(invitation_token=link.split("/")[-2])
    assert (table.board, table.seats, table.public, table.rated) == ("japan", 2, False, False)


def test_the_latest_rivals_can_be_challenged(users, ann, bob, cem):
    start_game([ann, users[3]])
    start_game([ann, cem])
    ended = start_game([ann, bob], name="Rhine Run")
    for rank, user in enumerate([bob, ann], 1):
        ended.players.filter(user=user).update(rank=rank)
    start_game([ann, users[4], cem])
    users[4].blocked.add(ann)
    presence.OpenPage(cem.pk, None).renew()
    page = visit(ann, "/games/")
    assert page.text(".rivals a") == "cem Online now · 2 games together bob Beat you in Rhine Run"
    page.press(".rivals button")
    assert cem.invitations.get().sender == ann


def test_those_at_a_waiting_table_talk_and_the_game_keeps_it(sent, ann, bob, cem, outsider):
    table = open_table(ann)
    lobby.join(table, bob)
    assert "<b>8 pm?" in visit(ann, table).press("#say button", htmx=True, text="@bob <b>8 pm?").text(
        "#chat-lines"
    )
    assert len(sent(about="mentioned you")) == 1
    visit(bob, table).press("[name=report]")
    assert Report.objects.get().reporter == bob
    assert "8 pm" not in visit(outsider, table).text()
    refusal = client_for(outsider).post(f"{table.get_absolute_url()}say/", {"text": "Hi"})
    assert "Join the table before" in refusal.text
    page = visit(ann, table).press("#say button", text="x" * 501)
    assert ("at most 500" in page.text("[role=alert]"), page.values("[name=text]")) == (True, ["x" * 501])
    lobby.join(table, cem)
    assert visit(cem, f"{table.get_absolute_url()}chat/").text("#chat-lines p span") == "@bob <b>8 pm?"
