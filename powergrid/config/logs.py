"""Keep secrets out of the log, whichever library writes the line."""

import logging
import re

HIDDEN = (
    (re.compile(r"(://[^/\s:@]*:)[^\s/]+@"), r"\1…@"),  # a password in a server's address
    (re.compile(r"(?m)^(DETAIL|CONTEXT): .*"), r"\1: …"),  # PostgreSQL quotes the row, and with it a deck
)
HIDDEN_IN_REQUESTS = (
    (re.compile(r"\?\S+"), "?…"),  # a draft, such as a secret bid, or the address to go on to
    (re.compile(r"/[^/\s?]{20,}"), "/…"),  # a token; a game's code is shorter
)
REQUEST_LOGGERS = ("django.request", "django.security", "uvicorn")


class BriefOutages(logging.Filter):
    """While Redis is away, these would write a page of traceback every second."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name in ("celery.beat", "channels_redis.pubsub") and record.exc_info:
            record.msg, record.args, record.exc_info = f"{record.exc_info[1]}", (), None
        return True


def is_no_health_probe(record: logging.LogRecord) -> bool:
    """Django logs each 503 as an error, and a load balancer asks every few seconds."""
    match = getattr(getattr(record, "request", None), "resolver_match", None)
    return not (match and match.url_name == "healthz" and not record.exc_info)


class Formatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802 - logging's name
        if record.name.startswith(REQUEST_LOGGERS):
            for pattern, instead in HIDDEN_IN_REQUESTS:
                record.message = pattern.sub(instead, record.message)
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for pattern, instead in HIDDEN:
            line = pattern.sub(instead, line)
        return line
