"""Real servers for the slow tests. Those that benchmarks need too are in `servers` and `sites`."""

import asyncio
import email
import email.policy
import time
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.servers import WAIT_SECONDS, Postgres, Redis, free_port, listens, program, until
from tests.sites import Site

__all__ = [
    "WAIT_SECONDS",
    "MailServer",
    "Site",
    "free_port",
    "listens",
    "postgres",
    "program",
    "redis",
    "until",
]


@contextmanager
def postgres():
    """Yields the address of an empty database."""
    with Postgres() as server:
        yield server.url


@contextmanager
def redis():
    with Redis() as server:
        yield server.url


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self.hangs = False  # in mid-mail, and without taking it
        self.hung = []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd's name
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.received = time.time()
        if self.hangs:
            self.hung.append(message)
            await asyncio.sleep(WAIT_SECONDS)
            return "451 Not taken"
        self.messages.append(message)
        return "250 OK"

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=WAIT_SECONDS)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def to(self, name, about=""):
        return [
            mail for mail in self.messages if mail["To"].startswith(f"{name}@") and about in mail["Subject"]
        ]
