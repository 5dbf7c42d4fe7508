import math
import re
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import SkipTest

from django.core.management.base import CommandError

from tests.servers import Postgres, Redis
from tests.sites import Cluster


@contextmanager
def production(**counts):
    """The site's processes on a PostgreSQL that waits for the disk, and their Redis."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        try:
            postgres, redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
        except SkipTest as missing:
            raise CommandError(
                f"This benchmark starts its own PostgreSQL and Redis, but {missing}."
            ) from None
        yield (
            stack.enter_context(Cluster(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url, **counts)),
            redis,
        )


def processor_time(site):
    """In seconds, by Linux's clock for another process."""
    return time.clock_gettime(~site.process.pid << 3 | 2)


def memory_mb(site, field):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return round(int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1.024 / 1000)


def peak_memory_mb(site):
    return memory_mb(site, "VmHWM")


def percentile_ms(times, share):
    return round(1000 * sorted(times)[math.ceil(share * len(times)) - 1], 1)
