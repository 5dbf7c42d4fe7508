"""The site's settings, with webhooks that wait for their answer longer than a drill waits for anything."""

from celery.signals import worker_init

from powergrid.settings import *  # noqa: F403
from tests.servers import WAIT_SECONDS


@worker_init.connect
def _wait_on(**signal):
    from games.sending.hooks import posting  # only now are the models loaded

    posting.TIMEOUT_SECONDS = 2 * WAIT_SECONDS
