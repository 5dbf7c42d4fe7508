"""A table travels in parts, so that a browser is sent only those that it lacks.

A part is named by a hash of its text, and the browser's request lists the names that it holds. So the server
remembers nothing, and no part can be out of date. `static/js/parts.js` puts the table together again.
"""

import base64
import hashlib
import re
from collections.abc import Iterator

HEADER = "Table-Parts"
NAME_LENGTH = 8
LEAST_LENGTH = 300  # a shorter text would cost less than its name, which every request carries

_START = re.compile(r"<(?=section|form|details|li |(?:g|div|label) [^>]*id=)")
_TOKEN = re.compile(r'(<input type="hidden" name="csrfmiddlewaretoken"[^>]*>)')


def marked(html: str, held: str = "") -> str:
    """Each part after `<!--+name-->`, or as `<!--=first-last-->` a run of those held, by their places."""
    places = {held[at : at + NAME_LENGTH]: at // NAME_LENGTH for at in range(0, len(held), NAME_LENGTH)}
    sent: list[str] = []
    run = None
    for name, text in _named(html):
        if (place := places.get(name)) is None:
            run = None
            sent.append(f"<!--+{name}-->{text}")
        else:
            if run and place == run[1] + 1:
                run = run[0], place
                sent.pop()
            else:
                run = place, place
            sent.append(f"<!--={run[0]}-{run[1]}-->")
    return "".join([*sent, "<!--+-->"])


def _named(html: str) -> Iterator[tuple[str, str]]:
    """A CSRF token is new in every answer, so it stands alone and has no name."""
    for at, stretch in enumerate(_TOKEN.split(html)):
        if at % 2:
            yield "", stretch
        else:
            yield from ((_name(text), text) for text in _cut(stretch))


def _cut(html: str) -> Iterator[str]:
    start = 0
    while following := _START.search(html, start + LEAST_LENGTH):
        yield html[start : following.start()]
        start = following.start()
    yield html[start:]


def _name(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()[:NAME_LENGTH]
