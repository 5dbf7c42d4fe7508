"""Read pages and send their forms as a browser without scripts would."""

from functools import cached_property

from bs4 import BeautifulSoup
from django.test import Client


class Page:
    def __init__(self, client, response):
        self.client = client
        self.response = response
        self.status = response.status_code

    @cached_property
    def html(self):
        return BeautifulSoup(self.response.content, "lxml")

    def text(self, selector="body, #table, #live"):
        return " ".join(" ".join(found.get_text().split()) for found in self.html.select(selector))

    def values(self, selector):
        return [found["value"] for found in self.html.select(selector)]

    def entries(self, form):
        data = {}
        for field in form.select("input[name]:not([disabled], [type=submit]), textarea[name]"):
            if field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
                default = "on" if field.has_attr("checked") else field.get_text().removeprefix("\n")
                data.setdefault(field["name"], []).append(field.get("value", default))
        for field in form.select("select[name]"):
            data[field["name"]] = [(field.select_one("[selected]") or field.option)["value"]]
        return data

    def press(self, selector, htmx=False, **entered):
        """Press a button, having changed these fields of its form."""
        button = self.html.select_one(selector)
        assert button, f"There is no {selector} on: {self.text()}"
        form = button.find_parent("form") or self.html.find(id=button["form"])
        pressed = {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
        data = self.entries(form) | pressed | entered
        url = button.get("formaction") or form.get("action") or self.response.request["PATH_INFO"]
        send = self.client.get if form.get("method") == "get" else self.client.post
        return type(self)(
            self.client, send(url, data, follow=True, headers={"HX-Request": "true"} if htmx else {})
        )

    def price(self, **entered):
        return self.press("#price", **entered)

    def play(self, **entered):
        """Enter a turn, have it priced, and confirm it."""
        return self.price(**entered).press("#play")


def client_for(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def visit(user, where, **query):
    """`where` is an address or a game; without a user, as a visitor."""
    client = client_for(user)
    url = where if isinstance(where, str) else where.get_absolute_url()
    return Page(client, client.get(url, query, follow=True))
