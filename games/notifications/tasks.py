import threading

from celery import shared_task

from games.notifications import delivery

# One sender of each in a process: a hanging server must hold up neither the other kind nor the bots.
_SENDERS = ((delivery.PUSHES, threading.Lock()), (delivery.MAIL, threading.Lock()))


@shared_task
def send_mail() -> None:
    for notices, sending in _SENDERS:
        if sending.acquire(blocking=False):
            try:
                delivery.send_due(notices)
            finally:
                sending.release()
