"""Real servers for the slow tests. Each is started here, on loopback, and ended by its process id."""

import email
import email.policy
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller

from tests.needs import ROOT

PATIENCE = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition, what="the condition"):
    """Wait for a condition to give something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.1)
    return result


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(*names, elsewhere=()):
    found = next((path for path in (*map(shutil.which, names), *elsewhere) if path), None)
    return found or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def postgres():
    """Yields the address of an empty database."""
    initdb = Path(
        program("initdb", elsewhere=sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")))
    ).resolve()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        run = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "check": True}
        subprocess.run(
            [initdb, "-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"], **run
        )
        control = [initdb.with_name("pg_ctl"), "-D", folder, "-w"]
        subprocess.run(
            [*control, "-o", f"-p {port} -h 127.0.0.1 -k {folder} -F", "-l", "log", "start"], **run
        )
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            subprocess.run([*control, "-m", "immediate", "stop"], **run)


@contextmanager
def redis():
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            until(lambda: listens(port), "Redis")
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.kill()


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd's name
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def __enter__(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=PATIENCE)
        self.controller.start()
        return self

    def __exit__(self, *error):
        self.controller.stop()

    def to(self, name, about=""):
        return [
            mail for mail in self.messages if mail["To"].startswith(f"{name}@") and about in mail["Subject"]
        ]


class Site:
    """`./run serve` on a data folder of its own."""

    def __init__(self, folder, host=None, **environment):
        self.port = free_port()
        self.data = folder / "data"
        self.log_file = folder / "site.log"
        self.url = f"http://{host or '127.0.0.1'}:{self.port}"
        ours = ("POWERGRID_", "DATABASE_URL", "DJANGO_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {"POWERGRID_DATA": str(self.data), **environment}
        if host:
            self.environment["POWERGRID_URL"] = self.url

    @property
    def log(self):
        return self.log_file.read_text()

    def spawn(self, *command):
        with self.log_file.open("a") as log:
            return subprocess.Popen(command, cwd=ROOT, env=self.environment, stdout=log, stderr=log)

    def start(self):
        self.log_file.touch()
        starts = self.log.count("Powergrid is at")
        self.process = self.spawn("./run", "--port", str(self.port))
        until(
            lambda: self.log.count("Powergrid is at") > starts or self.process.poll() is not None, "the site"
        )
        assert self.process.poll() is None, self.log

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        assert "Traceback" not in self.log, self.log

    def run(self, *arguments):
        done = subprocess.run(
            ["./run", *arguments], cwd=ROOT, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def call(self, function, *arguments):
        """Run a function of the tests on the site's own database. Arguments and result are JSON."""
        code = (
            f"import json; from {function.__module__} import {function.__name__} as function; "
            f"print(json.dumps(function(*json.loads({json.dumps(arguments)!r}))))"
        )
        return json.loads(self.run("shell", "-v0", "-c", code))
