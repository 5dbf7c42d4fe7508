"""What is left of a deleted account where it met others."""

import pytest

from games.actions import account_deletion, rematches, talking
from games.leagues import entering
from games.leagues.roster import Person
from games.talk.models import Message, Report
from tests.history.endings import finish
from tests.leagues.seasons import make_season
from tests.pages import visit
from tests.tables import fresh, make_user, seat


@pytest.mark.parametrize("by_staff", [False, True])
def test_their_name_leaves_a_rematch_that_another_hosts(users, ann, bob, boss, by_staff):
    again = rematches.rematch(finish(users, [1, 2], name="ann’s game"), bob)
    if by_staff:
        visit(boss, f"/admin/accounts/user/{ann.pk}/delete/").press("#content [type=submit]")
    else:
        account_deletion.delete_account(ann)
    assert fresh(again).name == f"Former player {ann.pk}’s game"


def test_their_name_leaves_every_roster_even_where_they_never_answered(ann):
    season = make_season()
    entering.enter_roster(season, [Person(1, "Ann Lee", ann.email), Person(2, "Lee Park", "lee@example.org")])
    account_deletion.delete_account(ann)
    account_deletion.delete_account(make_user("lee"))
    assert list(season.entrants.values_list("roster_name", "email")) == [("", "")]


def test_no_page_links_to_their_profile(game, ann, bob):
    season = make_season()
    entering.enter(season, [ann])
    bob.blocked.add(ann)
    account_deletion.delete_account(ann)
    for where in (game, f"{game.get_absolute_url()}seats/", season, bob):
        assert not visit(bob, where).html.select("a[href*=Former]"), where


@pytest.mark.parametrize("action", ["remove", "dismiss"])
def test_an_open_report_outlasts_both_accounts_and_then_the_message_goes(game, ann, bob, cem, boss, action):
    for text in ("Hello", "An insult"):
        talking.say(seat(game, 0), text)
    report = Report.objects.create(message=Message.objects.last(), reporter=bob)
    for user in (ann, bob):
        account_deletion.delete_account(user)
    assert "insult" not in visit(cem, f"{game.get_absolute_url()}chat/").text()
    page = visit(boss, "/admin/talk/report/")
    assert "An insult" in page.text("#result_list")
    page.press("[name=index]", action=action, _selected_action=report.pk)
    assert not Message.objects.exists()
