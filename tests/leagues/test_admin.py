from datetime import timedelta

import pytest
from django.contrib.contenttypes.models import ContentType

from games.leagues import closing, drawing, entering
from games.leagues.admin.entrants import EntrantAdmin
from games.leagues.admin.fixtures import FixtureAdmin
from games.leagues.admin.seasons import SeasonAdmin
from games.leagues.models import Announcement, League, Season
from games.leagues.models.season import today
from tests.leagues.seasons import finish_all, make_season, now
from tests.pages import client_for, visit
from tests.tables import make_user

ADMIN = "/admin/leagues"


def settings_page(organiser, season):
    return visit(organiser, f"{ADMIN}/season/{season.pk}/change/")


def test_staff_appoint_organisers_by_name(ann, bob):
    admin = make_user("root", is_staff=True, is_superuser=True)
    assert client_for(ann).get("/admin/").status_code == 302
    page = visit(admin, f"{ADMIN}/league/add/")
    assert "Nobody is called “zed”" in page.press("[name=_save]", name="W", slug="w", appointed="zed").text()
    page = page.press("[name=_save]", name="Winter", slug="winter", appointed="@Ann; bob")
    assert page.text("#season_form [name=league] [selected]") == "Winter"
    assert set(League.objects.get().organisers.all()) == {ann, bob}
    links = {link["href"] for link in visit(ann, "/admin/").html.select("#content-main a")}
    assert links and all(link.startswith(ADMIN) for link in links)


def test_an_organiser_cannot_appoint_add_or_delete(draft, organiser, ann):
    page = visit(organiser, f"{ADMIN}/league/{draft.league_id}/change/")
    page.press("[name=_save]", about="Ours", appointed="ann", organisers=ann.pk)
    assert (League.objects.get().about, list(draft.league.organisers.all())) == ("Ours", [organiser])
    for path in ("league/add", f"league/{draft.league_id}/delete", "../accounts/user", "../games/game"):
        assert visit(organiser, f"{ADMIN}/{path}/".replace("leagues/../", "")).status == 403


def test_an_organiser_cannot_look_up_addresses_by_number(draft, organiser, game):
    path = f"/admin/r/{ContentType.objects.get_for_model(game).pk}/{game.pk}/"
    assert game.code not in client_for(organiser).get(path)["Location"]


def test_another_leagues_organiser_sees_and_changes_nothing(season, outsider):
    make_season(outsider, slug="spring")
    note = Announcement.objects.create(league=season.league, title="Winter news", text="Hello")
    client = client_for(outsider)
    rows = {SeasonAdmin: season, EntrantAdmin: season.entrants.first(), FixtureAdmin: season.fixtures.first()}
    for pages, row in rows.items():
        for step in pages.steps:
            path = f"{ADMIN}/{row._meta.model_name}/{row.pk}/{step}/"
            assert (client.get(path).status_code, client.post(path, {"reason": "x"}).status_code) == (
                404,
                404,
            )
    for row in (season.league, note, *rows.values()):
        listed = f"{ADMIN}/{row._meta.model_name}/"
        for path in (listed, f"{listed}{row.pk}/change/", f"{listed}{row.pk}/history/", f"{listed}add/"):
            assert "Winter" not in client.get(path, follow=True).text, path
    for model in ("season", "announcement"):
        page = visit(outsider, f"{ADMIN}/{model}/add/").press("[name=_save]", league=season.league_id)
        assert page.html.select(".field-league .errorlist")


def test_a_season_is_set_up_from_the_defaults_and_typed_points(organiser, draft):
    page = visit(organiser, f"{ADMIN}/season/add/")
    assert page.values("#id_points_4") == ["10/6/3/1"]
    entered = {"division_count": 3, "boards": ["france", "italy"], "points_4": " ７, 4 ; 2 0 "}
    desk = page.press("[name=_save]", **entered)
    assert not desk.text(".errorlist")
    season = Season.objects.get(number=2)
    assert desk.response.request["PATH_INFO"] == season.desk_url
    assert (season.boards, season.points["4"], season.table_sizes) == (["france", "italy"], [7, 4, 2, 0], [4])
    assert (season.divisions.count(), season.turn_time) == (3, timedelta(days=1))


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        ({"points_4": "10/6/3"}, "Give 4 whole numbers"),
        ({"points_4": "1/3/6/10"}, "cannot be worth more"),
        ({"points_2": "2.5/1"}, "Give 2 whole numbers"),
        ({"boards": []}, "at least one board"),
        ({"table_sizes": []}, "required"),
        ({"finalists": 7}, "takes 2 to 6 players"),
        ({"games_each": 21}, "less than or equal to 20"),
        ({"closes_on": "2001-01-01"}, "from today on"),
        ({"signup_until": "2001-01-01"}, "must begin before it ends"),
    ],
    ids=str,
)
def test_wrong_settings_are_named(organiser, draft, entered, message):
    assert message in settings_page(organiser, draft).press("[name=_save]", **entered).text(".errorlist")


def test_only_settings_that_shape_the_schedule_discard_it(organiser, draft, users):
    entering.enter(draft, users)
    drawing.draw(draft)
    settings_page(organiser, draft).press("[name=_save]", name="Autumn")
    assert drawing.is_current(now(draft))
    assert "Draw it again" in settings_page(organiser, draft).press("[name=_save]", games_each=2).text()
    assert not draft.fixtures.exists()


def test_a_running_season_keeps_its_game_and_a_closed_one_everything(organiser, season):
    later = today() + timedelta(days=90)
    settings_page(organiser, season).press("[name=_save]", closes_on=later, games_each=9, status="draft")
    assert (now(season).closes_on, now(season).games_each, now(season).status) == (later, 2, "running")
    assert visit(organiser, f"{ADMIN}/season/{season.pk}/delete/").status == 403
    finish_all(season, {})
    following = closing.close(season)
    page = settings_page(organiser, season)
    assert page.status == 200 and not page.html.select("#season_form input[type=text]")
    assert page.client.post(page.response.request["PATH_INFO"], {"name": "x"}).status_code == 403
    visit(organiser, f"{ADMIN}/season/{following.pk}/delete/").press("#content [type=submit]")
    assert list(Season.objects.all()) == [season]


@pytest.mark.parametrize("fixture_name", ["draft", "season"])
def test_a_step_opens_in_its_own_state_and_else_leads_to_the_desk(request, organiser, fixture_name):
    season = request.getfixturevalue(fixture_name)
    client = client_for(organiser)
    answers = {step: client.get(f"{ADMIN}/season/{season.pk}/{step}/") for step in SeasonAdmin.steps}
    opening = {
        "draft": "desk names roster preview invitations schedule start calendar hold release by_hand",
        "season": "desk round final settle ranking close calendar hold release by_hand",
    }
    assert [step for step in answers if answers[step].status_code == 200] == opening[fixture_name].split()
    assert {answer.get("Location") for answer in answers.values()} == {None, season.desk_url}


def test_an_announcement_goes_to_the_page_and_once_to_each_player(organiser, season, users, sent):
    users[0].muted = ["league"]
    users[0].save()
    page = visit(organiser, f"{ADMIN}/announcement/add/")
    for _twice in range(2):
        after = page.press("[name=_save]", title="100% <b>on</b>", text="One\r\n<i>two</i>")
        assert after.response.request["PATH_INFO"] == season.desk_url
    visit(organiser, f"{ADMIN}/announcement/{Announcement.objects.get().pk}/change/").press("[name=_save]")
    mails = sent(about="Winter: 100% <b>on</b>")
    assert sorted(mail.to[0] for mail in mails) == [user.email for user in users[1:4]]
    assert "&lt;i&gt;two" in mails[0].alternatives[0].content
    assert "100% <b>on</b>" in visit(None, season.league).text("#announcements")
