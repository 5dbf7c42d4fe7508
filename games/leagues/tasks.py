from celery import shared_task

from games.leagues import running
from games.leagues.calendar import keeping


@shared_task
def sweep() -> None:
    keeping.sweep()  # first, since it may move a closing date, or make games due
    running.sweep()
