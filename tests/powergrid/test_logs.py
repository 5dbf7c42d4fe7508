import logging
from smtplib import SMTPRecipientsRefused

import pytest

from games import tasks
from games.actions import bot_turns
from games.sending import delivery, mail
from powergrid.config.logs import Formatter


@pytest.mark.parametrize(
    ("name", "message", "shown"),
    [
        ("django.request", "Error: /games/abcdefghjk/move/", "Error: /games/abcdefghjk/move/"),
        ("django.request", "Error: /invitations/Zr3_a-Zr3_a-Zr3_a-Zr3w/", "Error: /invitations/…/"),
        (
            "uvicorn.access",
            '"GET /games/abcdefghjk/?maximum=44 HTTP/1.1"',
            '"GET /games/abcdefghjk/?… HTTP/1.1"',
        ),
        (
            "celery",
            "Cannot connect to redis://:hunter2@host:6379/0",
            "Cannot connect to redis://:…@host:6379/0",
        ),
        ("games", "null value\nDETAIL:  Failing row contains (deck)", "null value\nDETAIL: …"),
    ],
)
def test_a_line_keeps_the_game_and_loses_its_secrets(name, message, shown):
    assert Formatter().format(logging.makeLogRecord({"name": name, "msg": message})) == shown


def test_a_failed_task_names_its_game(game, monkeypatch, caplog):
    monkeypatch.setattr(bot_turns, "move_bot", lambda game_id: 1 / 0)
    tasks.move_bot(game.pk)
    assert caplog.messages == [f"Game {game.code}: a bot's move failed."]


def test_failed_mail_names_its_game_but_not_its_address(game, later, monkeypatch, caplog):
    def refuse(message):
        raise SMTPRecipientsRefused({message.to[0]: (450, b"later")})

    monkeypatch.setattr(mail, "send", refuse)
    later(minutes=5)
    delivery.send_due()
    assert f"Game {game.code}: notice" in caplog.text
    assert "@" not in caplog.text
