"""Taps in Chromium on a phone's slow line, and the weight of a first visit to a table."""

import tempfile
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import CommandError
from django.db import transaction
from playwright.sync_api import sync_playwright

from games.demo import scenes
from games.engines.dunkelflaute import dunkelflaute
from games.engines.power_grid import power_grid
from tests.browser.players import PHONE, Browsers, settled
from tests.browser.scenes import described, newcomers
from tests.services import Site, program

LINE = {"offline": False, "latency": 150, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
ROUNDS = 3
LARGEST = ("northern-europe", "europe", "north-america")  # by their maps' files
# The task of each, what opens first, and two taps of which the second undoes the first.
TAPS = {
    "fuel": ("buy", None, ".fuel-row [data-step='1']", ".fuel-row [data-step='-1']"),
    "bid": ("bid", None, "[id^=more-bid]", "[id^=less-bid]"),
    "city": ("build", None, ".capsule.affordable", ".capsule.chosen"),
    "plant": ("offer", None, "[name=plant]:not(:checked)", "[name=plant]:not(:checked)"),
    "power": ("power", None, "[name=plants]:checked", "[name=plants]:enabled:not(:checked)"),
    "planner": ("buy", "#open-plan", ".capsule.affordable", ".capsule.chosen"),
    "die": ("place", None, "[name=dice]", "[name=dice]:checked"),
}
# To the end of the first frame in which the tapped thing looks otherwise, and of the one that has the price.
TAP = """async (selector) => {
  const tapped = document.querySelector(selector);
  const thing = tapped.closest(".stepper, label, .capsule");
  const look = () => [thing, ...thing.querySelectorAll("*")].map((each) => {
    const { fill, backgroundColor, outlineStyle } = getComputedStyle(each);
    return [each.value, fill, backgroundColor, outlineStyle];
  }).join();
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const priced = new Promise((done) => document.addEventListener("htmx:afterSwap", done, { once: true }));
  const [before, start] = [look(), performance.now()];
  tapped.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  do await frame();
  while (look() === before && performance.now() < start + 5000);
  const changed = performance.now() - start;
  await priced.then(frame);
  const answer = performance.getEntriesByType("resource").find(({ startTime }) => startTime >= start);
  return [changed, performance.now() - start, answer.encodedBodySize];
}"""
KINDS = {".js": "script", ".css": "styles", ".woff2": "fonts", ".svg": "drawings", "": "page"}


def set_up():
    """Six players in round 4 on the USA board, and four at Dunkelflaute."""
    users, games, usa = newcomers(6), {}, power_grid.boards.index("usa")
    for task in {task for task, *_ in TAPS.values()}:

        def stop(view, task=task):
            return view.task == task and view.round >= 4

        dice = scenes.Scene("Taps", 0, 4, stop, "base", dunkelflaute.key, bot="easy")
        scene = dice if task == "place" else scenes.Scene("Taps", usa, 6, stop, "recharged")
        with transaction.atomic():
            games[task] = scenes.stage(scene, users[: scene.players], Random(1))
    for board in LARGEST:
        scene = scenes.Scene(
            "Visit",
            power_grid.boards.index(board),
            6,
            lambda view: view.task == "build" and view.round >= 4,
            "recharged",
        )
        with transaction.atomic():
            games[board] = scenes.stage(scene, users, Random(1))
    return described(users, **games)


def first_visit(browsers, session, path, language):
    """All that crosses the line with nothing cached, headers included."""
    page = browsers.open("/healthz", session, PHONE, locale=language)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    addresses, sizes = {}, dict.fromkeys([*KINDS.values(), "other"], 0)

    def count(event):
        suffix = Path(urlsplit(addresses[event["requestId"]]).path).suffix
        sizes[KINDS.get(suffix, "other")] += event["encodedDataLength"]

    network.on("Network.requestWillBeSent", lambda e: addresses.update({e["requestId"]: e["request"]["url"]}))
    network.on("Network.loadingFinished", count)
    page.goto(path, wait_until="networkidle")
    if page.get_attribute("html", "lang").lower() != language:
        raise CommandError(f"The table is not in {language}.")
    page.context.close()
    return {
        f"{kind}_kb": round(size / 1000, 1) for kind, size in {**sizes, "all": sum(sizes.values())}.items()
    }


def tap(page, path, opener, *taps):
    page.goto(path, wait_until="networkidle")
    if opener:
        page.click(opener)
    measured = []
    for selector in taps * ROUNDS:
        settled(page)
        page.wait_for_timeout(300)  # a plan that was saved is announced, and the page asks for news
        measured.append(page.evaluate(TAP, selector))
    changed, priced, sizes = zip(*measured, strict=True)
    return {
        "slowest_change_ms": round(max(changed)),
        "price_ms": round(median(priced)),
        "largest_kb": round(max(sizes) / 1000, 1),
    }


def run():
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site, sync_playwright() as playwright:
        games = site.call(set_up)
        path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        chromium = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        browsers, session = Browsers(chromium, site), games["sessions"][0]
        figures = {
            "first_visit": first_visit(browsers, session, games["build"], "en"),
            "on_the_largest_maps_kb": {
                language: max(
                    first_visit(browsers, session, games[board], language)["all_kb"] for board in LARGEST
                )
                for language, _name in settings.LANGUAGES
            },
        }
        page = browsers.open(games["build"], session, PHONE)
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", LINE)
        return figures | {name: tap(page, games[task], *taps) for name, (task, *taps) in TAPS.items()}
