from celery import shared_task

from games.leagues import running


@shared_task
def sweep() -> None:
    running.sweep()
