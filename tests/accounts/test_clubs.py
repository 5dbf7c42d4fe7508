"""A site with closed doors, a name of its own and a contact address."""

import pytest

from accounts.models import Invite, User
from games.actions import lobby
from games.leagues import entering
from games.leagues.roster import Person
from games.sending import delivery
from tests.accounts.signing import follow, link_in, sign_up, signed_in
from tests.leagues.seasons import make_season
from tests.pages import client_for, visit
from tests.tables import PASSWORD, make_guest, open_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def closed(settings):
    settings.SIGN_UP = "INVITED"


def gets_in(way_back, name="new"):
    entered = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD, "next": way_back}
    client_for(None).post("/accounts/signup/", entered)
    return User.objects.named(name).exists()


def test_without_an_invitation_there_is_no_account_and_no_guest(closed):
    assert not visit(None, "/").html.select("#play-now")
    assert visit(None, "/accounts/signup/").text("h1") == "By invitation only"
    client_for(None).post("/games/guided/", {"as_guest": ""})
    for way_back in (
        "",
        "/",
        "/invitations/guess/",
        "/league-invitations/guess/",
        "/accounts/invited/guess/",
    ):
        assert not gets_in(way_back)
    assert not User.objects.exists()


def test_a_tables_link_invites_while_the_table_is_open(closed, ann):
    game = open_table(ann)
    link = f"/invitations/{game.invitation_token}/"
    assert not gets_in(game.get_absolute_url())
    assert gets_in(link)
    guest = visit(None, link).press("#sit", name="Gus")
    lobby.start(game, ann)
    assert not gets_in(link, "late")
    assert signed_in(sign_up("Gus", follow(guest, "/accounts/signup/"), email="gus@example.org")) == "Gus"


def test_a_rosters_link_makes_one_account_which_can_take_the_place(closed, ann):
    season = make_season(ann)
    entering.enter_roster(season, [Person(name="New", email="new@example.org", row=1)])
    link = f"/league-invitations/{season.entrants.get().token}/"
    assert (gets_in(link), gets_in(link, "second")) == (True, False)
    assert visit(None, link).text("#has-account")
    visit(User.objects.named("new").get(), link).press("main .primary")
    assert season.entrants.get().name == "new"


def test_staffs_invitation_is_mailed_and_makes_one_account(closed, boss, with_smtp, mailoutbox):
    listed = visit(boss, "/admin/accounts/invite/add/").press(
        "[name=_save]", name="Nia", email="n@example.org"
    )
    path = Invite.objects.get().path
    assert link_in(mailoutbox[0]).endswith(path)
    assert link_in(mailoutbox[0]) in listed.text()
    page = sign_up("Nia", visit(None, path))
    assert signed_in(follow(page, link_in(mailoutbox[1])).press("main .primary")) == "Nia"
    assert (visit(None, path).status, gets_in(path, "second")) == (410, False)


def test_staffs_invitation_leads_a_guest_to_sign_up_and_is_then_spent(closed, ann):
    guest = visit(None, f"/invitations/{open_table(ann).invitation_token}/").press("#sit", name="Gus")
    path = Invite.objects.create(name="Gus").path
    assert signed_in(sign_up("Gus", follow(guest, path))) == "Gus"
    assert not Invite.objects.exists()


def test_staffs_invitation_expires(closed, later):
    invite = Invite.objects.create(name="Nia")
    later(days=14, minutes=1)
    assert not gets_in(invite.path)


def test_closing_the_doors_ends_guests_who_were_not_invited(settings):
    page = visit(guest := make_guest(), lobby.create_against_bots(guest))
    settings.SIGN_UP = "INVITED"
    assert follow(page, "/accounts/signup/").text("h1") == "By invitation only"
    assert signed_in(page) == ""


def test_the_name_and_the_contact_stand_in_pages_and_mail(settings, ann, bob, mailoutbox):
    assert not visit(None, "/").html.select(".contact")
    settings.SITE_NAME, settings.SITE_CONTACT = "Watt & <Volt>", "desk@example.org"
    page = visit(None, "/accounts/password/reset/")
    assert page.text(".brand") == page.text("title").rpartition(" · ")[2] == "Watt & <Volt>"
    assert [link["href"] for link in page.html.select(".contact a")] == ["mailto:desk@example.org"] * 2
    assert page.client.get("/manifest.webmanifest").json()["name"] == "Watt & <Volt>"
    page.press("main .primary", email=ann.email)
    assert "Watt & <Volt>, http" in mailoutbox[0].body
    assert "Contact us: desk@example.org" in mailoutbox[0].body
    lobby.invite(open_table(ann), ann, "bob")
    delivery.send_due()
    assert "Watt &amp; &lt;Volt&gt;" in mailoutbox[1].alternatives[0][0]
