import json

from django.core import serializers
from django.core.cache import cache
from django.core.management import call_command

from accounts import tokens
from accounts.models import Token
from games.actions import account_deletion
from tests.accounts.signing import sign_in
from tests.pages import visit
from tests.tables import PASSWORD, make_guest

PAGE = "/accounts/tokens/"


def make(user, name="laptop", **entered):
    return visit(user, PAGE).press("#make", name=name, **entered)


def test_a_token_is_shown_once_and_kept_nowhere(ann, monkeypatch):
    cached = []
    monkeypatch.setattr(cache, "set", lambda *stored: cached.append(stored))
    page = make(ann)
    [secret] = page.values("#secret")
    assert "no-store" in page.response["Cache-Control"]
    kept = [serializers.serialize("json", Token.objects.all()), dict(page.client.session), cached]
    later = [page.client.get(path).getvalue().decode() for path in (PAGE, "/accounts/data/export/")]
    assert secret not in repr([kept, later, page.client.cookies])
    assert [(each["name"], each["can_play"]) for each in json.loads(later[1])["tokens"]] == [
        ("laptop", False)
    ]
    assert tokens.find(secret).user == ann


def test_the_list_tells_what_a_token_may_do_and_when_it_was_used(ann):
    page = make(ann, "<b>bot</b>", can_play="on")
    assert "<b>bot</b> can play · never used" in page.text("#tokens")
    assert tokens.find(*page.values("#secret")).can_play
    assert "last used" in visit(ann, PAGE).text("#tokens")


def test_only_its_owner_revokes_a_token(ann, bob):
    secret = tokens.create(ann, "laptop", can_play=True)
    make(bob).press("[name=revoke]", revoke=ann.tokens.get().pk)
    assert tokens.find(secret)
    assert "is revoked" in visit(ann, PAGE).press("[name=revoke]").text()
    assert not tokens.find(secret)


def test_a_reload_makes_no_second_token_and_their_number_is_limited(ann):
    make(ann)
    assert "a token of this name" in make(ann, " Laptop ").text()
    for number in range(1, Token.MAX_PER_USER):
        tokens.create(ann, str(number), can_play=False)
    assert "10 tokens" in make(ann, "more").text()
    assert ann.tokens.count() == Token.MAX_PER_USER


def test_a_guest_is_asked_to_sign_up(db):
    assert "A token needs an account." in visit(make_guest(), PAGE).text()


def test_a_new_password_revokes_tokens_but_signing_in_does_not(ann, bob, cem, monkeypatch):
    secrets = [tokens.create(user, "laptop", can_play=True) for user in (ann, bob, cem)]
    new = dict.fromkeys(("password1", "password2"), "another horse battery")
    visit(ann, "/accounts/password/change/").press("main [type=submit]", oldpassword=PASSWORD, **new)
    monkeypatch.setattr("getpass.getpass", lambda prompt: new["password1"])
    call_command("changepassword", "bob")
    sign_in("cem")
    assert [bool(tokens.find(secret)) for secret in secrets] == [False, False, True]


def test_a_token_rests_while_its_account_is_inactive_and_goes_with_it(ann):
    secret = tokens.create(ann, "laptop", can_play=True)
    for ann.is_active in (False, True):
        ann.save()
        assert bool(tokens.find(secret)) == ann.is_active
    account_deletion.delete_account(ann)
    assert not Token.objects.exists()
