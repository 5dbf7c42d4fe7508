"""Setting and testing a hook. tests/security has who may open each page, and that none shows the address."""

import json

from games.notifications.models import Hook
from tests.hooks.stand_in import SECRET
from tests.leagues import seasons
from tests.pages import client_for, visit
from tests.tables import open_table

TEST, PAGE = "[name=test]", "/accounts/webhook/"


def test_a_player_sets_tests_and_removes_a_hook(server, ann):
    assert visit(ann, "/accounts/preferences/").html.select(f'a[href="{PAGE}"]')
    page = visit(ann, PAGE).press("#save", address=f" {server.url()} ", format="slack")
    assert "Switched on · Slack" in page.text("#state") and not server.calls
    assert page.values("[name=format][checked]") == ["slack"]
    page = page.press(TEST)
    assert "The test was accepted" in page.text() and "Last message" in page.text("#state")
    assert server.calls[0].json["text"] == "A test from Powergrid"
    exported = client_for(ann).get("/accounts/data/export/").getvalue().decode()
    assert json.loads(exported)["webhooks"][0]["host"] == server.host
    assert SECRET not in exported + page.response.text
    page.press("[name=remove]")
    ann.refresh_from_db()
    assert not Hook.objects.exists() and not ann.has_hooks


def test_a_refused_address_names_its_cause_and_leaves_the_hook_as_it_was(hook, ann):
    own = hook(ann)
    page = visit(ann, PAGE).press("#save", address="https://example.org/hook")
    assert "sends only to" in page.text(".field-error")
    assert page.values("[name=address]") == ["https://example.org/hook"]
    assert "500 characters" in page.press("#save", address="a" * 501).text(".field-error")
    assert Hook.objects.get().address == own.address


def test_an_address_at_discord_has_its_format_whatever_is_chosen(server, ann):
    visit(ann, PAGE).press("#save", address="https://discordapp.com/api/webhooks/1/a", format="json")
    assert Hook.objects.get().format == "discord"


def test_a_test_says_what_happened_and_one_that_arrives_switches_the_hook_on(hook, server, ann, later):
    hook(ann)
    server.answers(403, "invalid_token")
    page = visit(ann, PAGE).press(TEST)
    assert "Switched off" in page.text("#state") and "HTTP 403 invalid_token" in page.text("#state")
    server.answers(429, "", {"Retry-After": "60"})
    page = page.press(TEST).press(TEST)
    assert "asked for a pause" in page.text("#state") and len(server.calls) == 2
    server.answers(204)
    later(seconds=60)
    assert "Switched on" in page.press(TEST).text("#state")


def test_tests_are_limited(hook, server, ann, settings):
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "hook_test": "2/h/user"}
    hook(ann)
    assert visit(ann, PAGE).press(TEST).press(TEST).press(TEST).status == 429
    assert len(server.calls) == 2


def test_the_host_finds_the_page_and_the_others_learn_only_that_there_is_a_hook(hook, server, ann, bob):
    table = open_table(ann)
    link = f'a[href="{table.get_absolute_url()}webhook/"]'
    assert visit(ann, table).html.select(link) and "webhook" not in visit(bob, table).text()
    hook(ann, game=table)
    page = visit(bob, table)
    assert "The host has set a webhook" in page.text() and not page.html.select(link)


def test_another_organiser_sees_only_that_one_is_set_and_can_replace_it(hook, server, ann, bob):
    league = seasons.make_season(ann).league
    league.organisers.add(bob)
    first = hook(ann, league=league)
    page = visit(bob, first.path)
    assert "Set by ann" in page.text("#state")
    assert not [each for each in (SECRET, server.host, first.key) if each in page.response.text]
    page.press("#save", address=server.url())
    assert [(each.owner, each.key == first.key) for each in Hook.objects.all()] == [(bob, False)]


def test_staff_cannot_spell_an_address_out_through_a_filter(hook, ann, boss):
    hook(ann)
    ask = client_for(boss).get
    assert ask("/admin/notifications/hook/", {"is_on__exact": "1"}).status_code == 200
    assert ask("/admin/notifications/hook/", {"address__contains": "s3"}).status_code == 400
    assert ask("/admin/notifications/notice/", {"hook__address__contains": "s3"}).status_code == 400
