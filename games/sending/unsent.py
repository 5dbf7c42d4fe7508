from games.notifications.causes import Cause

MAX_ANSWER_CHARACTERS = 500


class Unsent(Exception):
    """What a channel raises when it has failed. `final` is not tried again; `bounced` is not the site's."""

    def __init__(self, cause: Cause, answer: str, *, final: bool = False, bounced: bool = False) -> None:
        super().__init__(cause)
        self.cause, self.answer, self.final, self.bounced = cause, tidy(answer), final, bounced


def tidy(answer: str) -> str:
    """A server may say anything, and PostgreSQL stores no NUL."""
    return " ".join(answer.replace("\0", " ").split())[:MAX_ANSWER_CHARACTERS]
