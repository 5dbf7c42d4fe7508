from smtplib import SMTPRecipientsRefused

import pytest
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend

from games import lobby
from games.engines.power_grid import Bid, Offer
from games.notifications import delivery
from games.notifications.models import Notice
from tests.tables import open_table, start_game, submit


@pytest.fixture
def sent(later, db):
    """Let the turn mail's delay pass, and return the mail that goes out then."""

    def send(minutes=5, about=""):
        later(minutes=minutes)
        mail.outbox.clear()
        delivery.send_due()
        return [message for message in mail.outbox if about in message.subject]

    return send


def failing(monkeypatch, error, address=None):
    send = EmailBackend.send_messages

    def send_messages(self, messages):
        if address in (None, messages[0].to[0]):
            raise error
        return send(self, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", send_messages)
    return lambda: monkeypatch.setattr(EmailBackend, "send_messages", send)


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
    ann.mail_turns = False
    ann.save()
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


def test_a_failure_is_retried_ever_more_slowly_until_it_works(sent, game, monkeypatch):
    mend = failing(monkeypatch, ConnectionRefusedError())
    attempts = []
    for _ in range(8):
        sent(minutes=3)
        attempts.append(Notice.objects.get(kind="turn").attempts)
    assert attempts == [1, 2, 3, 4, 4, 5, 5, 5]
    mend()
    assert len(sent(minutes=30, about="Your turn")) == 1


def test_one_bad_address_blocks_nobody(sent, ann, bob, monkeypatch):
    start_game([ann, bob])
    start_game([bob, ann])
    failing(monkeypatch, SMTPRecipientsRefused({ann.email: (550, b"No such user")}), ann.email)
    assert [message.to for message in sent(about="Your turn")] == [[bob.email]]
    assert Notice.objects.get(kind="turn").due_at is None


def test_mail_whose_sender_died_is_sent_by_the_next(sent, game, monkeypatch):
    sent(minutes=0)
    mend = failing(monkeypatch, SystemExit())
    with pytest.raises(SystemExit):
        sent()
    mend()
    assert sent(minutes=1) == []
    assert len(sent()) == 1


def test_account_mail_goes_through_the_outbox(sent, settings):
    settings.EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
    mail.send_mail("Confirm", "A link", None, ["new@example.org"])
    assert mail.outbox == []
    assert [(message.to, message.body) for message in sent(minutes=0)] == [(["new@example.org"], "A link")]
