from datetime import timedelta

import pytest

from games.actions import account_deletion
from games.history import own_data
from games.leagues import closing, entering, waiting
from games.leagues.calendar import keeping
from games.leagues.models import Season
from games.leagues.models.season import today
from games.refused import Refused
from tests.leagues.seasons import finish_all, make_season, now, start
from tests.pages import visit


def test_latecomers_join_and_leave_on_the_seasons_page(season, users):
    ann, *_others, eli, fay = users
    visit(fay, season).press("#waiting-list button")
    page = visit(eli, season).press("#waiting-list button")
    assert "on the list: 2" in page.text("#waiting-list") and waiting.substitutes(season) == [fay, eli]
    assert not visit(ann, season).html.select("#waiting-list")
    assert own_data.export(fay)["waiting_lists"] == [{"season__league__name": "Winter", "season__number": 1}]
    page.press("#waiting-list button")
    account_deletion.delete_account(fay)
    assert not season.latecomers.exists()


def test_the_list_is_for_outsiders_after_sign_up_and_has_a_limit(season, users, monkeypatch):
    monkeypatch.setattr(waiting, "MAX_WAITING", 1)
    draft = make_season(slug="spring", signup_until=today())
    with pytest.raises(Refused, match="from the end of sign-up"):
        waiting.join(draft, users[4])
    Season.objects.filter(pk=draft.pk).update(signup_until=today() - timedelta(days=1))
    waiting.join(draft, users[4])
    with pytest.raises(Refused, match="already"):
        waiting.join(season, users[0])
    for _twice in range(2):
        waiting.join(season, users[4])
    with pytest.raises(Refused, match="room for 1"):
        waiting.join(season, users[5])


def test_an_unanswered_request_goes_on_the_list(organiser, users, outsider, sent):
    season = make_season(organiser, signup="approval", games_each=1)
    entering.sign_up(season, outsider)
    start(season, users[:4])
    assert waiting.substitutes(season) == [outsider]
    assert [mail.to for mail in sent(about="without you")] == [[outsider.email]]


def test_those_who_waited_hear_of_the_next_sign_up(season, outsider, later, sent):
    waiting.join(season, outsider)
    finish_all(season, {})
    closing.close(now(season))
    keeping.release(season.league)
    assert [mail.to for mail in sent(about="Sign-up is open")] == [[outsider.email]]
