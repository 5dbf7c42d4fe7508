"""The site's own processes, for tests and benchmarks."""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from tests.servers import WAIT_SECONDS, free_port, until

ROOT = Path(__file__).resolve().parent.parent


class Process:
    """A command of the site that keeps running, on a data folder of its own."""

    program, cwd = "./run", ROOT

    def __init__(self, folder, arguments, greeting, **environment):
        folder.mkdir(exist_ok=True)
        self.arguments, self.greeting = arguments, greeting
        self.data, self.log_file = folder / "data", folder / "site.log"
        self.log_file.touch()
        ours = ("POWERGRID_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {"POWERGRID_DATA": str(self.data), **environment}
        self.process, self.caller, self.calling = None, None, threading.Lock()

    @property
    def log(self):
        return self.log_file.read_text()

    def spawn(self, *command, **options):
        with self.log_file.open("a") as log:
            options = {"stdout": log, "stderr": log} | options
            return subprocess.Popen(command, cwd=self.cwd, env=self.environment, **options)

    def launch(self):
        self.starts = self.log.count(self.greeting)
        self.process = self.spawn(self.program, *self.arguments)

    def wait(self):
        until(
            lambda: self.log.count(self.greeting) > self.starts or self.process.poll() is not None,
            self.greeting,
        )
        assert self.process.poll() is None, self.log

    def start(self):
        self.launch()
        self.wait()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(WAIT_SECONDS)
        finally:
            self.process.kill()

    def close(self, how=signal.SIGTERM):
        if self.caller:
            with self.caller:
                self.caller.kill()
            self.caller = None
        if self.process:
            self.stop(how)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.close()
        assert "Traceback" not in self.log, self.log

    def attempt(self, *arguments):
        command = [self.program, *arguments]
        return subprocess.run(command, cwd=self.cwd, env=self.environment, capture_output=True, text=True)

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def call(self, function, *arguments):
        """Run a function of the tests on the site's own database. Arguments and result are JSON."""
        with self.calling:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            self.caller = self.caller or self.spawn(sys.executable, "-m", "tests.caller", **pipes)
            request = [function.__module__, function.__name__, arguments]
            print(json.dumps(request), file=self.caller.stdin, flush=True)
            answer = json.loads(self.caller.stdout.readline() or json.dumps({"error": self.log}))
        assert "error" not in answer, answer["error"]
        return answer["result"]


class Site(Process):
    """`./run serve`."""

    def __init__(self, folder, host=None, **environment):
        self.port = free_port()
        self.url = f"http://{host or '127.0.0.1'}:{self.port}"
        super().__init__(folder, ["serve", "--port", str(self.port)], "Powergrid is at", **environment)
        if host:
            self.environment["POWERGRID_URL"] = self.url


class Cluster:
    """Web processes, workers and beats that share no folder and are given no key, all started at once."""

    def __init__(self, folder, webs=2, workers=1, beats=1, **environment):
        self.webs = [Site(folder / f"web{at}", "club.test", **environment) for at in range(webs)]
        environment["POWERGRID_URL"] = self.webs[0].url
        for web in self.webs:
            web.environment |= environment
        self.workers, self.beats = (
            [
                Process(folder / f"{name}{at}", [name], f"The {name} is running", **environment)
                for at in range(count)
            ]
            for name, count in (("worker", workers), ("beat", beats))
        )
        self.all = [*self.webs, *self.workers, *self.beats]
        self.call = self.webs[0].call

    def __enter__(self):
        try:
            for process in self.all:
                process.launch()
            for process in self.all:
                process.wait()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for process in self.all:
            process.close(signal.SIGKILL)
