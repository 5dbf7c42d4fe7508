"""PostgreSQL and Redis for tests and benchmarks. Each is started here, on loopback, and ended by its id."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from unittest import SkipTest

WAIT_SECONDS = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition, what="the condition"):
    """Wait for a condition to give something true, and return that."""
    deadline, pause = time.monotonic() + WAIT_SECONDS, 0.01
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(pause := min(2 * pause, 0.2))
    return result


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(*names, elsewhere=()):
    if found := next((path for path in (*map(shutil.which, names), *elsewhere) if path), None):
        return found
    raise SkipTest(f"{names[0]} is not installed")


class Postgres:
    """An empty database at `url`. Unless `durable`, it does not wait for the disk."""

    def __init__(self, durable=False):
        found = program("initdb", elsewhere=sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")))
        self.programs, self.port, self.durable = Path(found).resolve().parent, free_port(), durable
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def run(self, name, *arguments, check=True):
        command = [self.programs / name, "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, capture_output=True, check=check)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}" + ("" if self.durable else " -F")
        self.run("pg_ctl", "-w", "-o", options, "-l", "log", "start")

    def stop(self):
        """As a crash would: the next start has to recover."""
        self.run("pg_ctl", "-w", "-m", "immediate", "stop", check=False)

    def __enter__(self):
        self.folder = tempfile.mkdtemp()
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis:
    def __init__(self, *options):
        self.port, self.options = free_port(), options
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([*command, *self.options], stdout=subprocess.DEVNULL)
        until(lambda: listens(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def flush(self):
        with socket.create_connection(("127.0.0.1", self.port)) as line:
            line.sendall(b"FLUSHALL\r\n")
            assert line.recv(16) == b"+OK\r\n"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
