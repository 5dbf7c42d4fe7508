import gc
import ipaddress
import signal
import socket
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout

from accounts import first_admin
from games.actions import outages
from powergrid.processes import prepare
from powergrid.processes.embedded import worker_and_beat

KEEP_ALIVE_SECONDS = 130  # longer than a proxy keeps a connection: Caddy's default is 120
# With 1,000 sockets a full collection takes 0.2 s, and by Python's default a busy site makes ten a minute.
GC_THRESHOLDS = 3000, 10, 50


class Command(BaseCommand):
    help = "Migrate the database and serve the site. Without REDIS_URL, this process also runs the tasks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices connect")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = _listen(host, port)
        if not settings.SITE_URL_GIVEN:
            self.use_address(*listener.getsockname()[:2])
        if settings.REDIS_URL:
            prepare.check_redis()
        else:
            self.folder_lock = _claim_data_folder()
        prepare.migrate()
        if not settings.REDIS_URL:
            outages.beat()  # so that the site is healthy from its first request
        prepare.collect_static_files()
        self.greet()
        connection.close()

        config = uvicorn.Config(
            settings.ASGI_APPLICATION.replace(".application", ":application"),
            lifespan="off",
            log_config=None,
            server_header=False,
            access_log=settings.LOG_LEVEL == "INFO",
            forwarded_allow_ips=settings.PROXIES,
            ws="websockets-sansio",
            ws_max_size=1024,
            ws_per_message_deflate=False,  # it costs each socket more memory than all the rest
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=5,
        )
        config.load()
        gc.freeze()  # or each full collection walks all that is imported, while every request waits
        gc.set_threshold(*GC_THRESHOLDS)
        # Uvicorn raises the signal again once it has stopped; as an interrupt, it lets tasks finish.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), nullcontext() if settings.REDIS_URL else worker_and_beat():
            uvicorn.Server(config).run([listener])

    def use_address(self, host: str, port: int) -> None:
        address = ipaddress.ip_address(host)
        if address.is_unspecified:
            self.stderr.write(
                "For other devices to play, set POWERGRID_URL to the address that they will use."
            )
            host = "127.0.0.1"
        elif address.version == 6:
            host = f"[{host}]"
        settings.SITE_URL = f"http://{host}:{port}"
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host]

    def greet(self) -> None:
        self.stdout.write(f"Powergrid is at {settings.SITE_URL}/ with its data in {settings.DATA}")
        if settings.ACCOUNT_EMAIL_VERIFICATION == "none":
            self.stdout.write(f"No mail server is set, so mail is written to {settings.EMAIL_FILE_PATH}")
        if link := first_admin.link():
            self.stdout.write(f"Create the admin with this one-time link: {link}")
        self.stdout.flush()


def _claim_data_folder() -> BaseFileLock:
    """Without Redis, a second server's players would get no live updates from the first's."""
    lock = FileLock(settings.DATA / "serve.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise CommandError(
            f"A site is already running on the data folder {settings.DATA}. Stop it first, or give this one "
            "its own POWERGRID_DATA. Several servers for one site need REDIS_URL."
        ) from None
    return lock


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}. Try --host or --port.") from None
