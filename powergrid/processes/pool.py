"""A worker's threads. The thinking queue has its own, so that nothing else waits behind it."""

from typing import Any

from celery.concurrency.thread import TaskPool
from django.conf import settings

THINKING_THREADS = 2  # a review takes only one, which leaves the other to the bots


class SplitPool(TaskPool):
    """Two workers in one process would not do: Celery selects queues for the whole app."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.thinking = TaskPool(THINKING_THREADS)

    def on_apply(self, target: Any, args: Any = None, *more: Any, **options: Any) -> Any:
        _name, _id, request, *_message = args
        if request["delivery_info"]["routing_key"] == settings.QUEUES["thinking"]:
            return self.thinking.on_apply(target, args, *more, **options)
        return super().on_apply(target, args, *more, **options)

    def on_stop(self) -> None:
        self.thinking.on_stop()
        super().on_stop()
