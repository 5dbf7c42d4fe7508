"""An account has one address, and pages say truly where mail goes."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from accounts.models import User
from tests.accounts.signing import follow, link_in, sign_in, sign_up, signed_in
from tests.pages import visit
from tests.tables import PASSWORD

pytestmark = pytest.mark.django_db


def correct(boss, user, address):
    page = visit(boss, f"/admin/accounts/user/{user.pk}/change/")
    for unused in page.html.select("select[multiple]"):
        unused.decompose()
    return page.press("[name=_save]", email=address)


def ask_for_reset(address):
    return visit(None, "/accounts/password/reset/").press("main .primary", email=address)


def test_after_staff_correct_an_address_the_old_one_opens_nothing(with_smtp, boss, ann, mailoutbox):
    ask_for_reset("ann@example.org")
    earlier = link_in(mailoutbox.pop())
    correct(boss, ann, "right@example.org")
    ask_for_reset("ann@example.org")
    assert "/reset/key/" not in mailoutbox.pop().body
    assert not visit(None, earlier).html.select("[name=password1]")
    assert "not correct" in sign_in("ann@example.org").text()
    page = sign_in("ann")
    assert [mail.to for mail in mailoutbox] == [["right@example.org"]]
    assert signed_in(follow(page, link_in(mailoutbox[0])).press("main .primary")) == "ann"


def test_staff_cannot_give_one_address_to_two_accounts(boss, ann):
    assert "Another account has this address." in correct(boss, ann, "BOB@example.org").text()


def test_an_address_that_staff_corrected_before_the_upgrade_is_the_only_one_after_it(ann, bob):
    User.objects.filter(pk=ann.pk).update(email="Right@example.org")
    migration = import_module("accounts.migrations.0004_one_address")
    migration.forget_old_addresses(apps, SimpleNamespace(connection=connection))
    rows = [list(user.emailaddress_set.values_list("email", "primary", "verified")) for user in (ann, bob)]
    assert rows == [[("right@example.org", True, False)], [("bob@example.org", True, True)]]


@pytest.mark.parametrize("comes_back_later", [False, True])
def test_a_mistyped_address_is_corrected_alone(with_smtp, mailoutbox, comes_back_later):
    page = sign_up("new", email="nwe@example.org")
    page = sign_in("new") if comes_back_later else page
    assert "nwe@example.org" in page.text(".slip")
    page = page.press("#correct", email="New@example.org")
    assert not visit(None, link_in(mailoutbox[0])).html.select("main form .primary")
    assert mailoutbox[-1].to == ["new@example.org"]
    assert signed_in(follow(page, link_in(mailoutbox[-1])).press("main .primary")) == "new"


def test_a_correction_takes_nobodys_address_and_no_confirmed_account(with_smtp, ann, mailoutbox):
    page = sign_up("new").press("#correct", email=ann.email)
    assert (ann.email in page.text(".slip"), "already exists" in mailoutbox[-1].body) == (True, True)
    visit(None, link_in(mailoutbox[0])).press("main .primary")
    page.press("#correct", email="thief@example.org")
    assert User.objects.get(username="new").email == "new@example.org"


def test_without_a_mail_server_no_page_says_that_mail_was_sent(ann):
    pages = [
        visit(None, "/accounts/password/reset/"),
        ask_for_reset(ann.email),
        visit(None, "/accounts/confirm-email/"),
        visit(ann, "/accounts/email/").press("[name=action_add]", email="other@example.org"),
    ]
    assert all("This site sends no mail." in page.text() for page in pages)
    assert visit(ann, "/accounts/notifications/").text("#no-mail")


def test_failed_sign_ins_count_by_account_whatever_the_host_and_the_login(ann):
    def attempt(number, login):
        entered = {"login": login, "password": "wrong"}
        return Client().post("/accounts/login/", entered, HTTP_HOST=f"localhost:{8000 + number}").text

    answers = [attempt(*each) for each in enumerate(["ann", "Ann@example.org"] * 3)]
    assert ["Too many failed" in answer for answer in answers] == [False] * 5 + [True]


def test_an_account_that_staff_added_has_one_address_too(with_smtp, boss, mailoutbox):
    user = User.objects.create_user("added", "wrong@example.org", PASSWORD)
    sign_in("added")
    confirmation = link_in(mailoutbox.pop())
    correct(boss, user, "right@example.org")
    ask_for_reset("wrong@example.org")
    assert "/reset/key/" not in mailoutbox.pop().body
    assert not visit(None, confirmation).html.select("main form .primary")


def test_a_new_address_resets_no_password_until_it_is_confirmed(with_smtp, ann, mailoutbox):
    visit(ann, "/accounts/email/").press("[name=action_add]", email="typo@example.org")
    ask_for_reset("typo@example.org")
    assert "/reset/key/" not in mailoutbox.pop().body


def test_a_reset_lifts_the_limit_on_failed_sign_ins(ann, mailoutbox):
    assert "Too many failed" in [sign_in(ann.email, "wrong") for _ in range(6)][-1].text()
    ask_for_reset(ann.email)
    visit(None, link_in(mailoutbox[0])).press("main .primary", password1="a new one", password2="a new one")
    assert signed_in(sign_in("ann", "a new one")) == "ann"
