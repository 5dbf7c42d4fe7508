import re
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from allauth.account.models import EmailAddress
from django.core.files.uploadedfile import SimpleUploadedFile

from games.actions import account_deletion
from games.history import own_data
from games.leagues import drawing, entering, invitations
from games.leagues.models import Entrant
from games.leagues.models.season import today
from games.leagues.roster import Person
from games.refused import Refused
from tests.leagues.seasons import entrant, make_season, now, start
from tests.pages import client_for, visit
from tests.tables import PASSWORD

ROSTER = (
    "Club list\n\nName;E-Mail\nAnn A.;ANN@example.org\nNew One;new@example.org\nAnn again;ann@example.org\n"
)


def statuses(season):
    return {str(each): each.status for each in season.entrants.all()}


def upload(organiser, season, text):
    page = visit(organiser, f"/admin/leagues/season/{season.pk}/roster/")
    return page.press(".deed.main", roster=SimpleUploadedFile("r.csv", text.encode()))


def test_a_player_signs_up_and_leaves_on_the_leagues_page(draft, ann):
    page = visit(ann, draft.league).press("#sign-up button")
    assert statuses(draft) == {"ann": "entered"} and "You have a place" in page.text()
    assert "Winter" in visit(ann, "/").text(".margin")
    page.press("#sign-up button")
    assert statuses(draft) == {}


@pytest.mark.parametrize(
    "fields",
    [{"signup": "roster"}, {"signup_from": timedelta(days=1)}, {"signup_until": timedelta(days=-1)}],
    ids=str,
)
def test_nobody_signs_up_outside_the_window(ann, fields):
    season = make_season(
        **{name: value if name == "signup" else today() + value for name, value in fields.items()}
    )
    assert not visit(ann, season).html.select("#sign-up button")
    with pytest.raises(Refused, match="not open"):
        entering.sign_up(season, ann)


def test_a_request_waits_for_approval(organiser, ann, bob, sent):
    season = make_season(organiser, signup="approval")
    asked = [entering.sign_up(season, user) for user in (ann, bob, bob)]
    assert [(mail.to, mail.subject) for mail in sent()] == [
        ([organiser.email], "Someone asks to join Winter")
    ]
    for action, asker in (("approve", asked[0]), ("turn_down", asked[1])):
        page = visit(organiser, "/admin/leagues/entrant/")
        page.press("[name=index]", action=action, _selected_action=asker.pk)
    entering.leave(season, bob)
    entering.sign_up(season, bob)
    assert statuses(season) == {"ann": "entered", "bob": "refused"}
    assert [mail.to for mail in sent()] == [[ann.email]]


def test_a_roster_is_previewed_then_entered_once(organiser, draft, ann, sent):
    preview = upload(organiser, draft, ROSTER)
    assert preview.text("#roster tr").count("Entered as ann") == 1
    assert "Gets an invitation" in preview.text("#roster") and statuses(draft) == {}
    for _twice in range(2):
        preview.press(".deed.main")
    assert statuses(draft) == {"ann": "entered", "new@example.org": "invited"}
    assert sorted(mail.to[0] for mail in sent()) == ["ann@example.org", "new@example.org"]


def test_a_bad_roster_names_its_row(organiser, draft):
    page = upload(organiser, draft, "Name,Email\nAnn,ann@example.org\nBob,bob.example.org\n")
    assert "Row 3" in page.text("#faults") and statuses(draft) == {}


def test_an_unverified_address_is_only_invited(draft, ann):
    EmailAddress.objects.update(verified=False)
    assert entering.enter_roster(draft, [Person(1, "", ann.email)]) == (0, 1)


def test_an_invitation_survives_signing_up_and_works_once(draft, bob, sent):
    entering.enter_roster(draft, [Person(1, "New One", "new@example.org")])
    link = re.search(r"/league-invitations/\S+", sent()[0].body)[0]
    page = visit(None, link)
    page = type(page)(page.client, page.client.get(page.html.select_one("main .primary")["href"]))
    page.press("main .primary", username="neo", email="other@example.org", password1=PASSWORD).press(
        "main .primary"
    )
    assert statuses(draft) == {"neo": "entered"}
    again = visit(bob, link)
    assert again.response.request["PATH_INFO"] == draft.get_absolute_url()
    assert "has been used" in again.text() and "has been used" not in page.client.get(link, follow=True).text
    client_for(bob).post(link)
    assert statuses(draft) == {"neo": "entered"}


def test_signing_up_under_an_invited_address_takes_that_place(ann):
    season = make_season(signup="approval")
    Entrant.objects.create(season=season, status="invited", email=ann.email)
    entering.sign_up(season, ann)
    assert statuses(season) == {"ann": "entered"}


def test_open_invitations_lapse_at_the_start(draft, users):
    entering.enter_roster(draft, [Person(1, "", "late@example.org")])
    link = draft.entrants.get().invitation_link
    start(draft, users[:3])
    page = visit(users[3], link)
    assert "its season has started" in page.text() and page.text("h1") == "Winter"
    with pytest.raises(Refused, match="started"):
        entering.sign_up(draft, users[3])


def test_a_full_season_refuses_a_whole_roster(draft, ann, monkeypatch):
    monkeypatch.setattr(entering, "MAX_ENTRANTS", 2)
    with pytest.raises(Refused, match="room for 2"):
        entering.enter_roster(
            draft, [Person(1, "", each) for each in (ann.email, "a@example.org", "b@example.org")]
        )
    assert statuses(draft) == {}


def test_a_rosters_names_stay_off_public_pages_and_go_with_the_account(draft, ann):
    entering.enter_roster(draft, [Person(1, "Ann Secret", ann.email), Person(2, "Hidden", "new@example.org")])
    assert not re.search("Secret|Hidden|new@", visit(None, draft).response.text)
    assert own_data.export(ann)["leagues"][0]["roster_name"] == "Ann Secret"
    account_deletion.delete_account(ann)
    assert not draft.entrants.filter(roster_name="Ann Secret")


def test_a_link_that_never_was_leads_to_the_leagues(db):
    page = visit(None, "/league-invitations/guess/")
    assert page.status == 410 and page.html.select_one("main a")["href"] == "/leagues/"


def test_a_player_who_is_taken_off_and_approved_again_needs_a_new_draw(organiser, draft, users):
    entering.enter(draft, users)
    drawing.draw(draft)
    entering.turn_down(entrant(draft, "ann"))
    entering.approve(entrant(draft, "ann"))
    page = visit(organiser, f"/admin/leagues/season/{draft.pk}/schedule/")
    assert page.status == 200 and "again" in page.text(".step .caution")
    with pytest.raises(Refused, match="Draw the schedule again"):
        drawing.confirm(draft, now(draft).draws)
    page.press("[value=draw]")
    assert drawing.is_current(now(draft))


def links_to_copy(organiser, season):
    link = visit(organiser, season.desk_url).html.select_one("#attention a")
    return visit(organiser, link["href"])


def test_with_no_mail_server_the_organiser_is_told_and_gets_the_links(organiser, draft, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "none"
    page = upload(organiser, draft, "a@example.org\nb@example.org\n").press(".deed.main")
    assert "No invitation was mailed" in page.text(".messagelist")
    assert "not delivered: 2" in page.text("#attention")
    page = links_to_copy(organiser, draft)
    assert page.values("#invitations input") == [each.invitation_link for each in draft.entrants.all()]
    assert page.text("#invitations").count("no mail server") == 2


def test_an_invitation_that_bounces_is_reported_with_its_link(organiser, draft, sent, failing, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    failing(SMTPRecipientsRefused({"typo@example.org": (550, b"5.1.1 No such user")}), "typo@example.org")
    entering.enter_roster(draft, [Person(1, "", "fine@example.org"), Person(2, "", "typo@example.org")])
    assert not visit(organiser, draft.desk_url).html.select("#attention")
    [told] = sent(about="did not arrive")
    assert told.to == [organiser.email] and "typo@example.org" in told.body
    assert not sent(minutes=120)
    first, second = links_to_copy(organiser, draft).html.select("#invitations li")
    assert "Not delivered" in first.text and "Not delivered" not in second.text
    assert first.input["value"] == draft.entrants.get(email="typo@example.org").invitation_link


def test_an_invitation_that_waits_for_the_mail_server_is_listed_until_it_goes(draft, sent, failing, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    mend = failing(ConnectionRefusedError())
    entering.enter_roster(draft, [Person(1, "", "new@example.org")])
    sent()
    assert list(invitations.undelivered(draft)) == ["new@example.org"]
    mend()
    assert sent() and not invitations.undelivered(draft)
