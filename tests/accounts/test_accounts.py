import unicodedata

import pytest

from accounts import first_admin
from accounts.models import User
from tests.accounts.signing import follow, link_in, sign_in, sign_up, signed_in
from tests.pages import visit
from tests.tables import make_user, open_table

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "name", ["Jörg", "Алиса", "电厂大亨", "전력왕", "हिन्दी", "محمد", "a.b_c-9", "x" * 30]
)
def test_a_name_may_be_in_any_script(name):
    assert signed_in(sign_up(name)) == name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Jörg", "JÖRG"),
        ("Jörg", unicodedata.normalize("NFD", "Jörg")),
        ("Алиса", "алиса"),
        ("Straße", "STRASSE"),
        ("ann", "ａｎｎ"),
        ("ann", " ann "),
    ],
)
def test_names_that_differ_in_case_or_form_are_one(first, second):
    make_user(first, email="first@example.org")
    assert "That name is taken" in sign_up(second).text()
    assert signed_in(sign_in(second)) == first


@pytest.mark.parametrize(
    "name", ["a b", "a@b.c", "<b>", "ann\u200b", "ann\u3164", "-ann", "x" * 31, "\ufdfa" * 3, "\u3316" * 9]
)
def test_an_unusable_name_is_refused_with_a_reason(name):
    assert sign_up(name).text("#id_username_error")
    assert not User.objects.exists()


@pytest.mark.parametrize("password", ["short", "password", "x" * 201])
def test_a_poor_or_endless_password_is_refused(password):
    assert sign_up("new", password1=password).text("#id_password1_error")


def test_signing_in_by_address(ann):
    assert signed_in(sign_in(" ANN@example.org ")) == "ann"


def test_failed_sign_ins_are_limited_across_spellings(ann):
    for login in ["ann", "ANN", "ａｎｎ", "Ann", "aｎn"]:
        assert "not correct" in sign_in(login, "wrong").text()
    assert "Too many failed" in sign_in("ann").text()


def test_sign_ups_are_limited():
    statuses = [sign_up("", email="").status for _ in range(21)]
    assert (statuses[0], statuses[-1]) == (200, 429)


def test_the_admin_signs_in_through_the_limited_form():
    assert visit(None, "/admin/").response.request["PATH_INFO"] == "/accounts/login/"


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Seoul", "Asia/Seoul"), ("../../etc", "UTC"), ("", "UTC")])
def test_sign_up_takes_the_browsers_time_zone(sent, kept):
    sign_up("new", time_zone=sent)
    assert User.objects.get().time_zone == kept


def test_with_a_mail_server_the_address_must_be_confirmed(with_smtp, mailoutbox, settings):
    settings.SITE_URL = "http://localhost:9999"
    page = sign_up("new")
    assert not signed_in(page)
    assert link_in(mailoutbox[0]).startswith("http://localhost:9999/")
    assert signed_in(follow(page, link_in(mailoutbox[0])).press("main .primary")) == "new"


def test_a_password_is_reset_by_mail(ann, mailoutbox):
    visit(None, "/accounts/password/reset/").press("main .primary", email="ann@example.org")
    page = visit(None, link_in(mailoutbox[0]))
    page.press("main .primary", password1="a new passphrase", password2="a new passphrase")
    assert signed_in(sign_in("ann", "a new passphrase")) == "ann"
    assert not signed_in(sign_in("ann"))


def test_a_new_address_counts_once_confirmed(ann, mailoutbox):
    page = visit(ann, "/accounts/email/").press("[name=action_add]", email="other@example.org")
    assert User.objects.get(pk=ann.pk).email == "ann@example.org"
    follow(page, link_in(mailoutbox[0])).press("main .primary")
    assert User.objects.get(pk=ann.pk).email == "other@example.org"


def invitation_sign_up(host):
    game = open_table(host, public=False, name="Club night")
    page = visit(None, f"/invitations/{game.invitation_token}/")
    return sign_up("new", follow(page, page.html.select_one("#sign-up")["href"]))


def test_a_visitor_comes_back_to_the_invitation_after_signing_up(ann):
    assert "2 of 3 seats" in invitation_sign_up(ann).press("#join button").text()


def test_a_visitor_comes_back_to_the_invitation_after_confirming(ann, with_smtp, mailoutbox):
    page = invitation_sign_up(ann)
    assert "Join the game" in follow(page, link_in(mailoutbox[0])).press("main .primary").text()


def test_the_invitation_survives_confirming_in_another_browser(ann, with_smtp, mailoutbox):
    invitation_sign_up(ann)
    assert (
        "You are invited to Club night" in visit(None, link_in(mailoutbox[0])).press("main .primary").text()
    )


def test_preferences_are_saved(ann):
    page = visit(ann, "/accounts/preferences/").press(
        "main .primary", time_zone="Europe/Paris", theme="dark", bedtime="1"
    )
    ann.refresh_from_db()
    assert (ann.time_zone, ann.bedtime) == ("Europe/Paris", 1)
    assert page.html.html["data-theme"] == "dark"


def test_an_unknown_time_zone_is_refused(ann):
    assert (
        visit(ann, "/accounts/preferences/")
        .press("main .primary", time_zone="Mars")
        .text("#id_time_zone_error")
    )


def test_the_first_admin_link_works_once():
    link = first_admin.link()
    assert signed_in(sign_up("boss", visit(None, link))) == "boss"
    assert User.objects.get().is_superuser
    assert first_admin.link() is None
    User.objects.all().delete()
    assert visit(None, link).status == 404


def test_a_guessed_admin_link_does_nothing():
    first_admin.link()
    assert visit(None, "/accounts/first-admin/guess/").status == 404


def test_the_admin_cannot_take_over_a_players_address(ann):
    assert sign_up("boss", visit(None, first_admin.link()), email=ann.email).text("#id_email_error")
