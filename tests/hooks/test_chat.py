"""Users' text stays text, and a message stays within each service's limits."""

import re
from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from games.notifications.hooks import Event
from games.sending.hooks.chat import for_discord, for_slack
from games.sending.hooks.delivery import EVENTS_A_MESSAGE

BITS = (
    *("@everyone", "@here", "<!channel>", "<@1>", "<#1>", "[a](https://example.org)", "www.example.org"),
    *("discord.gg/abc", ":smile:", "**", "_", "`", "||", "~~", "\\", "\n# ", "\n> ", "- ", "&lt;", "\u202e"),
    *("@\u202eeveryone", " ", "😀" * 400, "*" * 700, "&" * 700),
)
TEXTS = st.lists(st.sampled_from(BITS), max_size=8).map(lambda bits: "".join(bits) or "a")
LINK = "<http://127.0.0.1:8000/games/abc/>"
EVENTS = st.lists(
    st.builds(lambda title, lines: event(title, *lines), TEXTS, st.lists(TEXTS, max_size=3)),
    min_size=1,
    max_size=EVENTS_A_MESSAGE,
)
LIVE = re.compile(r"@\w|://|\w\.\w|:\w+:|\u202e")


def event(title, *lines, deadline=None):
    return Event("test", title, list(lines), "/games/abc/", {}, deadline)


@settings(max_examples=60)
@given(EVENTS)
def test_nothing_is_live_and_nothing_too_long(events):
    message = for_discord(events)
    assert len(message["content"].encode("utf-16-le")) <= 2 * 2000
    assert (message["allowed_mentions"], message["flags"]) == ({"parse": []}, 4)
    bare = re.sub(r"\\.", "", message["content"])  # what Discord takes for markup
    assert bare.count(LINK) == len(events)
    bare = bare.replace(LINK, "")
    assert bare.count("*") == 4 * len(events)
    assert not re.search(r"(?m)[_~`|<>\[\]#\\]|^-", re.sub(r"\\.", "x", message["content"]).replace(LINK, ""))
    assert not LIVE.search(message["content"].replace(LINK, ""))

    message = for_slack(events)
    texts = [block["text"] for block in message["blocks"] if block["type"] == "section"]
    assert all(text["type"] == "plain_text" and len(text["text"]) <= 3000 for text in texts)
    for text in (message["text"], *(text["text"] for text in texts)):
        assert not LIVE.search(text) and not re.search("[<>]|&(?!amp;|lt;|gt;)", text)
    assert not (message["mrkdwn"] or message["unfurl_links"] or message["unfurl_media"])


def test_a_plain_message_reads_plainly_with_the_deadline_in_each_readers_zone():
    events = [event("Friday waits for ann", "1. ann", "1. bob", deadline=datetime(2030, 1, 1, tzinfo=UTC))]
    assert for_discord(events)["content"] == (
        f"**Friday waits for ann**\n1\\. ann\n1\\. bob\nDeadline: <t:1893456000:f> · {LINK}"
    )
    section, context = for_slack(events)["blocks"]
    assert section["text"]["text"] == "Friday waits for ann\n1. ann\n1. bob"
    assert context["elements"][0]["text"] == (
        f"Deadline: <!date^1893456000^{{date_short_pretty}} {{time}}|2030-01-01 00:00 UTC> · {LINK}"
    )
