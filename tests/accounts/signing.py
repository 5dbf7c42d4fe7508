import re

from django.contrib.auth import get_user

from tests.pages import Page, visit
from tests.tables import PASSWORD


def sign_up(name, page=None, **fields):
    entered = {"username": name, "email": "new@example.org", "password1": PASSWORD, **fields}
    return (page or visit(None, "/accounts/signup/")).press("main .primary", **entered)


def sign_in(login, password=PASSWORD):
    return visit(None, "/accounts/login/").press("main .primary", login=login, password=password)


def signed_in(page):
    return get_user(page.client).get_username()


def follow(page, url):
    return Page(page.client, page.client.get(url, follow=True))


def link_in(message):
    return re.search(r"http\S+/accounts/\S+", message.body)[0]
