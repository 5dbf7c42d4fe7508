import json
from collections import Counter
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games import catalog
from games.engines.power_grid import power_grid
from games.engines.power_grid.orders import PowerGridOrders
from games.engines.record import read_record
from tests.browser import scenes
from tests.browser.players import enter, moves_shown, sign_up
from tests.needs import RECORDS, needs_records

# Seat 1 once built Tampa, Jacksonville and Miami for 79. The site finds their cheapest order, at 75.
SAVED = 4


def decisions(record):
    """The moves that the site asks for, each with its number for its seat. Forced ones play themselves."""
    made, states = Counter(), read_record(json.dumps(record).encode(), catalog.ENGINES).states()
    for move, state in zip(record["moves"], states, strict=False):
        seat = move["seat"]
        if PowerGridOrders().only_move(power_grid.view(state, seat), reveal_cash=False) is None:
            yield made[seat], move
        made[seat] += 1


@needs_records
def test_three_people_sign_up_and_play_the_recorded_game(browsers, site):
    record = json.loads((RECORDS / "human" / "usa-classic-3.json").read_text())
    host = browsers.open("/accounts/signup/")
    sign_up(host, "first")
    host.get_by_role("link", name="Open a table").click()
    host.check("[name=seats][value='3']")
    host.check("[name=public][value=no]")
    host.click("#options summary")
    host.get_by_label("Pooled fuel").check()
    host.get_by_role("button", name="Open the table").click()
    link, path = host.input_value("#link"), urlsplit(host.url).path
    site.call(scenes.use_setup, path, record["setup"])

    pages = [host]
    for name in ("second", "third"):
        pages.append(guest := browsers.open(link))
        guest.get_by_role("link", name="Sign up to join").click()
        sign_up(guest, name)
        guest.get_by_role("button", name="Join the game").click()
        expect(host.locator("main")).to_contain_text(name)
    for page in pages:
        expect(page.locator("#table")).to_be_visible()
        page.evaluate("window.neverReloaded = true")

    for decision, move in decisions(record):
        page = pages[move["seat"]]
        expect(page.locator(f"#turn-{decision}")).to_be_attached()
        enter(page, move)

    for page in pages:
        expect(page.locator("h1")).to_have_text("You win" if page is host else "first wins")
        assert page.evaluate("window.neverReloaded")
        assert moves_shown(page) == len(record["moves"])
    assert host.locator(".result tbody tr").all_inner_texts() == [
        "1\t You\t15\t77\t17",
        "2\t third\t13\t30\t13",
        "3\t second\t12\t34\t14",
    ]
    expected = record["expect"][-1]
    expected["players"][1]["money"] += SAVED
    assert {"after": len(record["moves"]), **site.call(scenes.position_of, path)} == expected
