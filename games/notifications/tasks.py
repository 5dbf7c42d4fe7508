import threading

from celery import shared_task

from games.notifications import delivery

_sending = threading.Lock()


@shared_task
def send_mail() -> None:
    # One sender a process: a hanging mail server must not take every thread from the bots.
    if _sending.acquire(blocking=False):
        try:
            delivery.send_due()
        finally:
            _sending.release()
