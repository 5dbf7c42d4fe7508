import re
from datetime import UTC, datetime, timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.core import mail
from django.core.mail import EmailMessage
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.actions import lobby
from games.engines.power_grid import Bid, Offer
from games.notifications.models import Notice
from games.reading import recent
from games.sending.files import FileBackend
from tests.pages import visit
from tests.tables import open_table, play_on, skip_to, start_game, submit


def test_turn_mail_says_what_happened_what_is_asked_and_where(sent, game, settings):
    settings.SITE_URL = "https://club.example"
    submit(game, Offer(0, 4, 4))
    [message] = sent(about="Your turn")
    assert (message.to, message.subject) == (["bob@example.org"], "Your turn in ann’s game: Bid on plant 4")
    for text in (message.body, message.alternatives[0].content):
        assert "offered plant 4 at 4" in text
        assert f"https://club.example{game.get_absolute_url()}" in text
    assert sent() == []


def test_turn_mail_waits_and_is_dropped_if_the_player_has_moved(sent, game):
    assert sent(minutes=1, about="Your turn") == []
    submit(game, Offer(0, 4, 4), Bid(1, 5))
    assert [message.to for message in sent(about="Your turn")] == [["cem@example.org"]]


def test_turn_mail_can_be_turned_off(sent, game, ann):
    visit(ann, "/accounts/notifications/").press("main .primary", kinds=["start"])
    assert sent(about="Your turn") == []


def test_an_invitation_is_mailed_unless_the_table_has_closed(sent, ann):
    lobby.invite(open_table(ann, name="On"), ann, "bob")
    lobby.invite(closed := open_table(ann, name="Off"), ann, "cem")
    lobby.cancel(closed, ann)
    assert [message.subject for message in sent(minutes=0)] == ["ann invites you to On"]


def test_a_games_name_stays_text_in_mail(sent, users):
    start_game(users[:2], name="<b>R&D</b>\nBcc: x@y")
    [message] = sent(about="Your turn")
    assert "<b>R&D</b>" in message.body
    assert "&lt;b&gt;R&amp;D" in message.alternatives[0].content
    assert "Bcc" not in message.message()


def test_a_failure_is_retried_ever_more_slowly_until_it_works(sent, game, failing):
    mend = failing(ConnectionRefusedError())
    attempts = []
    for _ in range(8):
        sent(minutes=3)
        attempts.append(Notice.objects.get(kind="turn").attempts)
    assert attempts == [1, 2, 3, 4, 4, 5, 5, 5]
    mend()
    assert len(sent(minutes=30, about="Your turn")) == 1


def test_one_bad_address_blocks_nobody(sent, ann, bob, failing):
    start_game([ann, bob])
    start_game([bob, ann])
    failing(SMTPRecipientsRefused({ann.email: (550, b"No such user")}), ann.email)
    assert [message.to for message in sent(about="Your turn")] == [[bob.email]]
    assert Notice.objects.get(kind="turn").due_at is None


def test_mail_whose_sender_died_is_sent_by_the_next(sent, game, failing):
    sent(minutes=0)
    mend = failing(SystemExit())
    with pytest.raises(SystemExit):
        sent()
    mend()
    assert sent(minutes=1, about="Your turn") == []
    assert len(sent(about="Your turn")) == 1


def test_account_mail_goes_through_the_outbox(sent, settings):
    settings.EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
    mail.send_mail("Confirm", "A link", None, ["new@example.org"])
    assert mail.outbox == []
    assert [(message.to, message.body) for message in sent(minutes=0)] == [(["new@example.org"], "A link")]


def test_mail_gives_the_deadline_in_the_readers_zone(later, sent, ann, bob):
    later(to=datetime(2030, 1, 7, 3, tzinfo=UTC))
    ann.time_zone = "Asia/Seoul"
    ann.save()
    start_game([ann, bob], turn_time=timedelta(hours=4))
    assert "Monday 7 January, 16:00 KST" in sent(about="Your turn")[0].body


def test_a_start_is_mailed_and_makes_one_mail_with_a_first_turn(sent, game):
    assert {(message.to[0], message.subject) for message in sent()} == {
        ("ann@example.org", "Your turn in ann’s game: Choose a plant"),
        ("bob@example.org", "ann’s game has started"),
        ("cem@example.org", "ann’s game has started"),
    }


def test_the_result_is_mailed(sent, ann, bob):
    play_on(skip_to(start_game([ann, bob]), lambda view: view.largest_network >= 17))
    messages = sent()
    assert messages
    assert all("win" in message.subject and "- 1. " in message.body for message in messages)


def test_an_open_tab_does_not_stop_the_turn_mail(sent, game, bob):
    submit(game, Offer(0, 4, 4))
    for _ in range(2):
        assert visit(bob, game).html.select("form.turn")
        assert sent(minutes=1, about="Your turn") == []
    assert len(sent(about="Your turn")) == 1


def test_ten_turns_within_minutes_are_one_mail(later, sent, ann, bob):
    for number in range(10):
        start_game([ann, bob], name=f"Table {number}")
        later(seconds=15)
    [message] = [message for message in sent(minutes=1) + sent(minutes=60) if message.to == [ann.email]]
    assert message.subject == "Your turn in 10 games"
    assert [f"Table {number}" in message.body for number in range(10)] == [True] * 5 + [False] * 5
    for text in (message.body, message.alternatives[0].content):
        assert "5 more games wait for you." in text


@pytest.mark.parametrize("digest", [False, True])
def test_reminders_warnings_and_timeouts_of_ten_games_are_one_mail_each(later, passes, ann, bob, digest):
    later(to=datetime(2030, 1, 7, 9, tzinfo=UTC))
    ann.digest = digest
    ann.save()
    for _ in range(10):
        start_game([ann, bob], turn_time=timedelta(hours=4))
        passes(seconds=15)
    passes(hours=4, minutes=5)
    pressing = ["Reminder for 10 games", "Time is almost up in 10 games"]
    assert [each.subject for each in mail.outbox if each.to == [ann.email]] == (
        pressing if digest else ["Your turn in 10 games", *pressing, "You ran out of time in 10 games"]
    )


def test_a_mail_lists_the_nearest_deadlines_and_costs_no_more_for_the_rest(sent, ann, bob):
    def cost(games):
        for hours in games:
            start_game([ann, bob], name=f"In {hours} h", turn_time=timedelta(hours=hours))
        bob.notices.all().delete()
        recent.shelf_for.cache_clear()  # or the second mail would cost less, for the games that it shares
        with CaptureQueriesContext(connection) as queries:
            [message] = sent()
        return len(queries), re.findall(r"In (\d+) h", message.body)

    few, _listed = cost([11, 10, 9, 8, 7, 6])
    assert cost([5, 4, 3]) == (few, ["3", "4", "5", "6", "7"])


def test_what_is_no_longer_true_is_not_counted(sent, ann, bob):
    tables = [open_table(bob) for _ in range(8)]
    for table in tables:
        lobby.invite(table, bob, "ann")
    lobby.cancel(tables[-1], bob)
    [message] = sent()
    assert (message.subject, "2 more games have news." in message.body) == (
        "You are invited to 7 games",
        True,
    )


def test_the_digest_is_one_mail_when_the_night_ends_but_warnings_do_not_wait(later, passes, ann, bob):
    later(to=datetime(2030, 1, 7, 9, tzinfo=UTC))
    visit(ann, "/accounts/notifications/").press("main .primary", digest="on")
    ann.refresh_from_db()
    lobby.invite(open_table(bob, name="Later"), bob, "ann")
    start_game([ann, bob], name="Slow")
    start_game([ann, bob], name="Fast", turn_time=timedelta(hours=24))
    passes(hours=21, minutes=55)
    assert [each.subject for each in mail.outbox if each.to == [ann.email]] == [
        "Reminder for Fast: Choose a plant"
    ]
    passes(minutes=10)
    digest = mail.outbox[-1]
    assert digest.subject == "Your turn in 2 games"
    assert "bob invites you to Later" in digest.body


def test_one_click_unsubscribes_from_that_kind(sent, game, ann):
    headers = sent(about="Your turn")[0].message()
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url, program = headers["List-Unsubscribe"].strip("<>"), Client(enforce_csrf_checks=True)
    program.get(url)  # as a link scanner would
    ann.refresh_from_db()
    assert ann.muted == []
    assert program.post(url[:-3] + "/").status_code == 404
    assert program.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    ann.refresh_from_db()
    assert ann.muted == ["turn"]


def test_without_a_server_each_mail_is_a_file_named_for_its_recipient(settings, tmp_path):
    settings.EMAIL_FILE_PATH = tmp_path / "mail"
    letter = EmailMessage("Hello", "Text", to=["../a/b@example.org"])
    FileBackend().send_messages([letter, letter])
    files = list(settings.EMAIL_FILE_PATH.glob("*-.._a_b@example.org-*.eml"))
    assert ["Subject: Hello" in file.read_text() for file in files] == [True, True]
