"""Which addresses are taken. These only read text: nothing is resolved or called."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.notifications.addresses import read
from games.refused import Refused
from powergrid.config import environment

HOOK = "webhooks/123456789012345678/t0K-en_"
DISCORD = f"https://discord.com/api/v10/{HOOK}?wait=true"
SLACK = "https://hooks.slack.com/services/T01/B02/t0Ken"


@pytest.fixture(autouse=True)
def _listed(settings):
    settings.WEBHOOK_HOSTS = ["chat.example.org", "bot.example.org:8443"]


@pytest.mark.parametrize(
    ("pasted", "url", "format"),
    [
        (f"  https://discord.com/api/{HOOK}\n", DISCORD, "discord"),
        (f"<HTTPS://PTB.Discord.com:443/api/v9/{HOOK}/>", DISCORD, "discord"),
        (f"\u200e`https://discord.com/api/{HOOK}`\u200b", DISCORD, "discord"),
        (f"canary.discordapp.com/api/{HOOK}/slack?wait=false#top", DISCORD, "discord"),
        (f"https://discord.com/api/{HOOK}?thread_id=42", f"{DISCORD}&thread_id=42", "discord"),
        ("https://Hooks.Slack.com./services/T01/B02/t0Ken/?x=1", SLACK, "slack"),
        ("https://CHAT.example.org/In?sig=a%2Fb", "https://chat.example.org/In?sig=a%2Fb", None),
        ("bot.example.org:8443", "https://bot.example.org:8443/", None),
    ],
)
def test_variations_give_one_address_which_then_stays_as_it_is(pasted, url, format):
    assert read(pasted) == read(url) == (url, format)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (f"http://discord.com/api/{HOOK}", "https://"),
        (f"https://discord.com.example.org/api/{HOOK}", "sends only to"),
        (f"https://notdiscord.com/api/{HOOK}", "sends only to"),
        (f"https://discord.com:8443/api/{HOOK}", "sends only to"),
        ("https://sub.chat.example.org/", "sends only to"),
        ("https://bot.example.org/", "sends only to"),
        ("https://127.0.0.1/", "sends only to"),
        ("https://[::1]/", "sends only to"),
        (f"https://discord.com@example.org/api/{HOOK}", "user name"),
        (f"https://example.org\\@discord.com/api/{HOOK}", "character"),
        (f"https://dis\ncord.com/api/{HOOK}", "character"),
        (f"https://dıscord.com/api/{HOOK}", "character"),
        (f"https://discord.com/api/{HOOK}/../../../users", "whole webhook"),
        ("https://discord.com/channels/1/2", "Copy Webhook URL"),
        (f"https://discord.com/api/{HOOK}?thread_id=1%26a", "must be a number"),
        ("https://hooks.slack.com/triggers/T01/2/abc", "incoming webhook"),
        ("https://club.slack.com/services/T01/B02/t0Ken", "incoming webhook"),
        ("https://chat.example.org:port/", "not a web address"),
        ("https://[", "not a web address"),
    ],
)
def test_any_other_is_refused_with_its_cause_and_not_quoted(pasted, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        read(pasted)
    assert "t0K" not in str(refusal.value)


def test_the_admins_list_takes_variations_and_names_a_wrong_entry(monkeypatch):
    monkeypatch.setenv("HOSTS", " Chat.example.org:443, https://bot.example.org:8443/ ")
    assert environment.hosts("HOSTS") == ["chat.example.org", "bot.example.org:8443"]
    for wrong in ("*.example.org", "https://example.org/t0ken", "http://example.org", "example.org:70000"):
        monkeypatch.setenv("HOSTS", f"example.org,{wrong}")
        with pytest.raises(ImproperlyConfigured, match="Entry 2") as error:
            environment.hosts("HOSTS")
        assert wrong not in str(error.value)
