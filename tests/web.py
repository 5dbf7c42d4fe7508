"""Play over HTTP with what the page offers. Plain Python, since benchmarks use it too."""

import gzip
import http.client
import re
from functools import cached_property
from html import unescape
from urllib.parse import urlencode, urlsplit

from tests.servers import WAIT_SECONDS

CSRF = "a" * 32


def headers_for(site, session):
    return {
        "Host": urlsplit(site.environment.get("POWERGRID_URL", site.url)).netloc,
        "Cookie": f"sessionid={session}; csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
        "Content-Type": "application/x-www-form-urlencoded",
    }


def encoded(form):
    """From a dict, or from pairs, which as JSON have become lists."""
    return urlencode(form if isinstance(form, dict) else [*map(tuple, form)])


def fetch(site, session, path, data=None, **headers):
    """The response, with its body as `text`, and the `size` in which that came."""
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=WAIT_SECONDS)
    try:
        method, body = ("GET", None) if data is None else ("POST", encoded(data))
        connection.request(method, path, body, headers_for(site, session) | headers)
        response = connection.getresponse()
        body = response.read()
        response.size, is_packed = len(body), response.getheader("Content-Encoding") == "gzip"
        response.text = (gzip.decompress(body) if is_packed else body).decode(errors="replace")
        return response
    finally:
        connection.close()


class OpenTable:
    """Holds a table's parts from one answer to the next, as static/js/parts.js does."""

    def __init__(self, page):
        self.held = []
        self.show(page)

    @property
    def headers(self):
        return {"HX-Request": "true", "Table-Parts": "".join(name for name, _ in self.held)}

    def show(self, answer):
        """Returns the whole table. An empty answer says that nothing is new."""
        if answer:
            first, *rest = re.split(r"<!--(\+[\w+/]*|=\d+-\d+)-->", answer)
            parts = [("", first)]
            for mark, text in zip(rest[::2], rest[1::2], strict=True):
                start, _, end = mark[1:].partition("-")
                parts += [(start, text)] if mark[0] == "+" else self.held[int(start) : int(end) + 1]
            self.held, self.text = [part for part in parts if part[0]], "".join(text for _, text in parts)
        return self.text

    @property
    def refresh(self):
        """The query that asks for news."""
        table = Table(self.text)
        chosen = re.findall(r'name="(\w+)" value="([^"]*)" data-shown', self.text)
        draft = [entry for entry in table.draft if entry[0] != "csrfmiddlewaretoken"]
        return urlencode([("stamp", table.stamp), *draft, *chosen])


class Table:
    """A Power Grid table's page or fragment."""

    def __init__(self, text):
        self.moves = int(re.search(r'data-moves="(\d+)"', text)[1])
        self.stamp = re.search(r'name="stamp" value="(.*?)"', text)[1]
        self.is_over = "is-over" in text
        self.text = text

    @cached_property
    def controls(self):
        form = re.search(r'(?s)<form[^>]*class="turn.*?</form>', self.text)
        tags = re.findall(r"<(?:input|button|select)\b([^>]*)>", form[0]) if form else []
        return [
            {name: unescape(value) for name, value in re.findall(r'([\w-]+)(?:="([^"]*)")?', tag)}
            for tag in tags
        ]

    @property
    def is_my_turn(self):
        return bool(self.controls)

    @property
    def draft(self):
        return [
            (control["name"], control.get("value", ""))
            for control in self.controls
            if "name" in control
            and "disabled" not in control
            and control.get("type") not in ("submit", "button", None)
            if control["type"] not in ("radio", "checkbox") or "checked" in control
        ]

    def next_post(self):
        """The suggested move, or else a pass, or else a first choice to be priced. Nobody bids up."""
        buttons = {control.get("id"): control for control in self.controls}
        is_bid = any(name == "bid" for name, _ in self.draft)
        ready = "play" in buttons and "unready" not in buttons["play"]["class"]
        if "pass" in buttons and (is_bid or not ready):
            return [*self.draft, ("play", "pass")]
        if ready:
            quote = buttons["play"]["value"]
            return [*self.draft, ("doubted", quote), ("play", quote)]
        choice = next(control for control in self.controls if control.get("type") == "radio")
        return [*self.draft, (choice["name"], choice["value"])]


def plays(post):
    return post[-1][0] == "play"
