import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.actions import account_deletion
from games.catalog import ENGINES
from games.leagues import closing, drawing, entering, reversals, rulings, seeding, tasks
from games.leagues.calendar import dates, keeping
from games.leagues.models import Calendar, Fixture, Ruling, Season
from games.leagues.models.season import today
from tests.leagues.seasons import crowd, entrant, finish, finish_all, make_season, now, start
from tests.pages import visit

DAY = timedelta(days=1)
LENGTHS = {"signup_days": 4, "season_days": 6, "break_days": 3, "stage_days": 5, "notice_days": 2}


@pytest.fixture
def days(later, sent, monkeypatch):
    """Let days pass on a site that is up, and return the mail."""
    later(to=datetime(2031, 3, 1, 9, tzinfo=UTC))
    # The field took the real clock as its default, before `later` replaced it.
    monkeypatch.setattr(Ruling._meta.get_field("made_at"), "get_default", timezone.now)

    def go(count=1):
        mail = []
        for _day in range(count):
            later(days=1)
            tasks.sweep()
            mail += sent(minutes=0)
        return mail

    return go


def on_calendar(season, **fields):
    with keeping.changing(season.league) as calendar:
        for name, value in (LENGTHS | fields).items():
            setattr(calendar, name, value)
    return now(season)


@pytest.fixture
def coming(days, organiser, users):
    """Sign-up runs from 1 to 4 March, and play from 5 to 10 March."""
    season = on_calendar(make_season(organiser, games_each=1))
    for user in users[:4]:
        entering.sign_up(season, user)
    return season


def following(season):
    return Season.objects.get(league=season.league_id, number=season.number + 1)


def subjects(mail, user):
    return [each.subject for each in mail if each.to == [user.email]]


def to(mail, user, about):
    [found] = [each for each in mail if each.to == [user.email] and about in each.subject]
    return found.body


def test_an_organiser_sets_the_calendar_up_and_takes_it_off(days, organiser, draft):
    page = visit(organiser, f"/admin/leagues/season/{draft.pk}/calendar/")
    assert "less than or equal to 90" in page.press(".deed.main", signup_days=91).text(".errorlist")
    assert not Calendar.objects.exists()
    desk = page.press(".deed.main", signup_days=10, season_days=20)
    assert [each.text for each in desk.html.select("#calendar time")] == [
        "11 Mar 2031",
        "31 Mar 2031",
        "3 Apr 2031",
    ]
    visit(organiser, f"/admin/leagues/season/{draft.pk}/by_hand/").press(".deed.main")
    assert not days(12) and now(draft).is_draft
    assert (
        "not on a calendar"
        in visit(organiser, f"/admin/leagues/season/{draft.pk}/hold/").press(".deed.main").text()
    )


def test_each_step_comes_on_its_day_after_notice(coming, days, organiser, ann):
    steps, told = {}, []
    for _day in range(16):
        mail = days()
        told += [(today().day, each) for each in subjects(mail, organiser)]
        season = now(coming)
        steps.setdefault((season.status, *season.fixtures.values_list("status", flat=True)), today().day)
    assert list(steps.items()) == [
        (("draft",), 2),
        (("running", "running"), 5),
        (("running", "adjudicated"), 11),
        (("closed", "adjudicated"), 13),
    ]
    assert [subject for _day, subject in told] == [
        "Winter · 5 Mar 2031: The season starts",
        "Winter · 11 Mar 2031: Unfinished games are decided",
        "Winter · 13 Mar 2031: The season closes, and the next is drafted",
        "Winter · 16 Mar 2031: Sign-up opens",
    ]
    assert [day for day, _subject in told] == [3, 9, 11, 14]
    assert {ruling.author for ruling in coming.rulings.all()} == {"The calendar"}


@pytest.mark.slow
def test_unfinished_games_can_be_void_instead_and_their_players_are_warned(coming, days, ann):
    on_calendar(coming, unfinished="void")
    assert "are void" in to(days(10), ann, "running out")
    assert coming.fixtures.get().status == "void"


@pytest.mark.slow
def test_a_season_whose_games_are_done_closes_early(coming, days):
    days(4)
    finish_all(coming, {"ann": 9})
    days(2)
    assert now(coming).is_running
    days()
    assert now(coming).is_closed and entrant(coming, "ann").is_champion


@pytest.mark.slow
def test_a_final_gets_its_days_and_a_void_one_ends_the_season(days, organiser, users):
    season = start(make_season(organiser, games_each=1, finalists=2, closes_on=today() + DAY), users[:4])
    on_calendar(season)
    days(2)
    on_calendar(season, unfinished="void")
    final = season.fixtures.get(division=None)
    assert final.status == "running" and now(season).closes_on == today() + 4 * DAY
    days(7)
    assert now(season).is_closed and season.fixtures.get(division=None).status == "void"


@pytest.mark.slow
def test_a_final_that_starts_late_moves_the_closing_date(days, organiser, users):
    season = start(make_season(organiser, games_each=1, finalists=2, closes_on=today() + 2 * DAY), users[:4])
    on_calendar(season)
    days(2)
    finish(season.fixtures.get(), {"ann": 9})
    days(4)
    assert season.fixtures.get(division=None).status == "running" and now(season).closes_on == today()


@pytest.mark.slow
def test_returning_players_confirm_with_one_tap_or_are_left_out(coming, days, users):
    ann, bob, cem, dee, eli, fay = users
    Season.objects.update(signup="roster")
    mail = days(15)
    season = following(coming)
    ann_link, dee_link = (
        re.search(r"/league-places/\S+", to(mail, each, "play again"))[0] for each in (ann, dee)
    )
    page = visit(None, ann_link)
    assert entrant(season, "ann").status == "returning"
    assert "You have a place" in page.press("main .primary").text()
    visit(bob, "/").press(f"#league-{season.pk} .primary")
    visit(None, dee_link).press("[name=decline]")
    assert "has been used" in page.press("[name=decline]").text()
    entering.enter(season, [eli, fay])
    mail = days(4)
    assert subjects(mail, cem) == ["Last call for Winter", "Winter has started without you"]
    assert not subjects(mail, dee)
    assert {each.name for each in season.entrants.all()} == {"ann", "bob", "eli", "fay"}
    assert now(season).is_running and visit(None, dee_link).text("h1") == "Winter"


@pytest.mark.slow
def test_a_returning_player_confirms_on_the_leagues_page_or_deletes_their_account(coming, days, ann, bob):
    days(4)
    finish_all(coming, {})
    season = closing.close(now(coming))
    visit(ann, season).press("#sign-up .primary")
    account_deletion.delete_account(bob)
    assert {each.name: each.status for each in season.entrants.all()} == {
        "ann": "entered",
        "cem": "returning",
        "dee": "returning",
    }


@pytest.mark.parametrize(
    ("players", "size", "tables", "count"),
    [(3, 8, [4], 1), (10, 8, [4], 1), (11, 8, [4], 2), (25, 8, [4], 3), (7, 3, [4], 1), (5000, 3, [2], 500)],
)
def test_divisions_follow_the_entry(players, size, tables, count):
    assert seeding.division_count(Season(table_sizes=tables), players, size) == count


@pytest.mark.slow
def test_a_schedule_that_an_organiser_has_drawn_stands(coming, days):
    drawing.draw(coming)
    drawn = coming.fixtures.get()
    days(4)
    assert now(coming).is_running and coming.fixtures.get() == drawn


@pytest.mark.slow
def test_with_too_few_players_sign_up_goes_on_twice_and_then_waits(coming, days, organiser, ann, outsider):
    entering.leave(coming, ann)
    mail = days(30)
    assert subjects(mail, organiser).count("Sign-up goes on in Winter") == 2
    assert "Entered so far: 3. The season needs 4" in to(mail, organiser, "needs your decision")
    assert subjects(mail, organiser)[-1] == "Winter needs your decision"
    entering.sign_up(coming, outsider)
    keeping.release(coming.league)
    days(2)
    assert now(coming).is_running and now(coming).closes_on == today() + 5 * DAY


@pytest.mark.slow
@pytest.mark.parametrize(("passed", "step"), [(3, "start"), (9, "decide"), (11, "close"), (14, "open")])
def test_a_held_step_waits_until_it_is_released(coming, days, organiser, passed, step):
    def upcoming():
        calendar = Calendar.objects.get()
        return dates.upcoming(calendar, calendar.season).step

    days(passed)
    held = visit(organiser, coming.desk_url).press("#calendar button")
    assert "Held" in held.text("#calendar") and not subjects(days(5), organiser)
    season = Calendar.objects.get().season
    assert upcoming() == step and season.takes_signups == (step == "start")
    assert season.is_overdue == (step == "close")
    held.press("#calendar button")
    assert subjects(days(2), organiser) and upcoming() != step


@pytest.mark.slow
def test_a_closing_date_that_is_changed_after_the_notice_gets_a_new_one(coming, days, organiser):
    days(9)
    visit(organiser, f"/admin/leagues/season/{coming.pk}/change/").press(
        "[name=_save]", closes_on="2031-03-15"
    )
    assert subjects(days(5), organiser) == ["Winter · 16 Mar 2031: Unfinished games are decided"]
    assert coming.fixtures.get().status == "running"


@pytest.mark.slow
def test_reversing_what_the_calendar_decided_puts_the_close_off(coming, days, grounds, organiser):
    days(11)
    reversals.reverse(coming.rulings.get(fixture=None), grounds)
    assert "Winter · 15 Mar 2031: Unfinished games are decided" in subjects(days(2), organiser)
    assert now(coming).is_running and coming.fixtures.get().status in Fixture.OPEN
    days(3)
    assert now(coming).is_closed


@pytest.mark.slow
@pytest.mark.parametrize("passed", [0, 2, 8, 10])
def test_the_days_that_the_site_was_down_are_given_back(coming, days, later, organiser, passed):
    days(passed)
    calendar = Calendar.objects.get()
    before = dates.ahead(calendar, now(coming))
    later(days=20)
    assert "Days given back: 20" in to(days(), organiser, "have moved")
    moved = [(step, day + 20 * DAY) for step, day in before]
    assert dates.ahead(Calendar.objects.get(), now(coming)) == moved


def test_a_sweep_costs_one_query_until_a_calendar_is_due(coming, django_assert_num_queries):
    with django_assert_num_queries(1):
        keeping.sweep()


@pytest.mark.slow
def test_a_broken_calendar_stops_no_other(coming, days, caplog, users):
    broken = on_calendar(make_season(slug="broken"))
    entering.enter(broken, users)
    Season.objects.filter(pk=broken.pk).update(table_sizes=[])
    days(4)
    assert now(coming).is_running and now(broken).is_draft and "could not be kept" in caplog.text


@pytest.mark.slow
def test_a_season_of_the_other_game_is_started_decided_and_closed(days, organiser, users):
    engine = ENGINES["dunkelflaute"]
    usual = engine.usual_settings(3)
    fields = {"kind": engine.key, "edition": usual.edition, "boards": [usual.board], "table_sizes": [3]}
    season = on_calendar(make_season(organiser, games_each=2, by_rounds=True, **fields), fewest_players=3)
    entering.enter(season, users[:3])
    days(12)
    assert now(season).is_closed and following(season).kind == engine.key
    assert [each.status for each in season.fixtures.all()] == ["adjudicated", "void"]


@pytest.mark.slow
def test_a_cup_in_which_no_game_ends_still_goes_through_every_stage(days, organiser):
    fields = {"format": "cup", "games_each": 1, "semifinalists": 6, "finalists": 2}
    cup = on_calendar(make_season(organiser, **fields), division_size=3)
    entering.enter(cup, crowd(8))
    days(22)
    assert now(cup).is_closed and cup.divisions.count() == 1
    assert [each.status for each in cup.fixtures.filter(division=None)] == ["adjudicated"] * 3


@pytest.mark.slow
def test_a_replay_after_the_closing_date_gets_the_days_of_a_final(coming, days, grounds):
    days(10)
    fixture = coming.fixtures.get()
    rulings.void(fixture, grounds)
    again = coming.fixtures.filter(pk=rulings.replay(fixture, grounds).replay_id)
    days(4)
    assert again.get().status == "running" and now(coming).closes_on == today()
    days()
    assert again.get().status == "adjudicated"


@pytest.mark.slow
def test_a_ruling_starts_the_notice_of_the_close_again(days, organiser, users, grounds):
    season = on_calendar(start(make_season(organiser, games_each=1, finalists=2), users[:4]))
    finish_all(season, {"ann": 9})
    to(days(2), organiser, "4 Mar 2031: The season closes")
    rulings.void(season.fixtures.get(division=None), grounds)
    assert "Final: It is void" in to(days(), organiser, "6 Mar 2031: The season closes")
    days()
    assert now(season).is_running
    days()
    assert now(season).is_closed


@pytest.mark.slow
def test_a_league_that_goes_on_a_calendar_between_seasons_asks_its_players(days, organiser, users):
    ann, eli = users[0], users[4]
    last = start(make_season(organiser, games_each=1), users[:4])
    finish_all(last, {})
    season = closing.close(last)
    entering.sign_up(season, eli)
    on_calendar(season)
    mail = days()
    assert "/league-places/" in to(mail, ann, "play again") and not subjects(mail, eli)
    entering.sign_up(season, ann)
    on_calendar(season, fewest_players=3)
    assert {each.name for each in drawing.players(season)} == {"ann", "eli"}


@pytest.mark.slow
def test_a_league_that_leaves_its_calendar_enters_those_yet_to_confirm(coming, days, organiser, ann):
    days(12)
    season = following(coming)
    assert not drawing.players(season)
    visit(organiser, f"/admin/leagues/season/{season.pk}/by_hand/").press(".deed.main")
    assert len(drawing.players(season)) == 4
    assert subjects(days(), ann) == ["You have a place in Winter"]


@pytest.mark.slow
def test_the_close_has_no_day_until_the_final_is_seated(days, organiser, users):
    season = on_calendar(start(make_season(organiser, games_each=1, finalists=2), users[:4]))
    assert "After the final" in visit(None, season).text("#calendar")
    assert "After the final" in visit(organiser, season.desk_url).text("#calendar")
    finish(season.fixtures.get(), {"ann": 9})
    shown = visit(None, season).html.select("#calendar time")
    assert shown[-1]["datetime"] == str(season.closes_on + 3 * DAY)
