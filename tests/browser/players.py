"""Browsers, and what a player does in one."""

from playwright.sync_api import expect

from tests.browser.firefox import is_firefox
from tests.tables import PASSWORD

DESKTOP = {"width": 1440, "height": 900}
TABLET = {"width": 1024, "height": 768}
PHONE = {"width": 390, "height": 844}


class Browsers:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.contexts, self.complaints = [], []

    def open(self, path="/", session=None, viewport=DESKTOP, **options):
        context = self.browser.new_context(base_url=self.site.url, viewport=viewport, **options)
        self.contexts.append(context)
        page = context.new_page()
        if session:
            self.sign_in(page, session)
        page.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on(
            "request", lambda sent: sent.url.startswith(self.site.url) or self.complaints.append(sent.url)
        )
        page.goto(path)
        return page

    def sign_in(self, page, session):
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": self.site.url}])

    def close(self):
        for context in self.contexts:
            context.close()


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Email address").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def settled(page):
    """Wait until the draft is priced, and a new turn has been there long enough to be seen."""
    expect(page.locator(".htmx-request, .unseen-turn, .unseen-price")).to_have_count(0)


def type_number(field, number):
    if is_firefox(field.page):  # its driver adds to the old number
        field.evaluate("(field) => (field.focus(), (field.value = ''))")
    field.fill(str(number))


def tap(target):
    if is_firefox(target.page):  # its driver's tap does nothing
        target.click()
    else:
        target.tap()


def moves_shown(page):
    return int(page.locator("#table").get_attribute("data-moves"))


def confirm(page, press=lambda page: page.click("#play")):
    """Play the draft, and wait until its form is gone."""
    settled(page)
    form = page.locator("form.turn").get_attribute("id")
    press(page)
    expect(page.locator(f"#{form}:not(:has(#doubt))")).to_have_count(0)
    if page.locator("#doubt").count():
        settled(page)
        press(page)
        expect(page.locator(f"#{form}")).to_have_count(0)


def enter(page, move):
    """Compose a move of a record with the mouse, and confirm it."""
    if move["type"] == "pass":
        confirm(page, lambda page: page.click("#pass"))
    else:
        compose = {
            "pick": _pick,
            "offer": _offer,
            "bid": _bid,
            "scrap": _scrap,
            "buy": _buy,
            "build": _build,
            "power": _power,
        }
        compose[move["type"]](page, move)
        confirm(page)


def _pick(page, move):
    page.check(f"[name=region][value='{move['region']}']")


def _offer(page, move):
    page.check(f"[name=plant][value='{move['plant']}']")
    settled(page)
    if page.locator(".turn [name=bid]").count():
        _bid(page, move)


def _bid(page, move):
    type_number(page.locator(".turn [name=bid]"), move["bid"])


def _scrap(page, move):
    page.check(f"[name=scrap][value^='{move['plant']}/{_code(move['drop']) if move.get('drop') else ''}']")


def _buy(page, move):
    if move.get("market"):
        page.check(f".turn [name=market][value={move['market']}]")
        settled(page)
    for field in page.locator(".fuel-row input").all():
        type_number(field, move["fuel"].get(field.get_attribute("name"), 0))


def _build(page, move):
    for city in move["cities"]:
        page.click(f"#at-{city}")
    settled(page)
    if page.locator("#then").count():  # the record has the run as a move of its own
        page.click("#then summary")
        page.select_option("[name=run]", "ask")


def _power(page, move):
    for box in page.locator("[name=plants]:enabled").all():
        box.set_checked(box.get_attribute("value") in map(str, move["plants"]))
    settled(page)
    if page.locator("[name=mix]").count():
        page.select_option("[name=mix]", _code(move["fuel"]))
    if page.locator(".turn [name=hold_back]").count():
        page.set_checked(".turn [name=hold_back]", not move.get("sell", True))


def _code(fuel):
    return "-".join(str(fuel.get(kind, 0)) for kind in ("coal", "oil", "garbage", "uranium"))
