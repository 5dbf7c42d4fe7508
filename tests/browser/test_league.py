"""An organiser runs two seasons. With DOC_SCREENSHOTS=docs/images, this also takes the guide's pictures."""

import csv
import os
import re
from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser import league_scenes as scenes
from tests.browser.checks import phone_faults, violations
from tests.browser.players import PHONE, sign_up, type_number
from tests.services import until

NAMES = (  # noqa: SIM905
    "anode arc battery cable coil diode farad fuse grid hertz magnet meter ohm pylon relay rotor socket "
    "spark stator switch turbine volt watt"
).split()
POINTS = {3: [9, 5, 1], 4: [10, 6, 3, 1]}


def picture(page, name):
    if folder := os.environ.get("DOC_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/league-{name}.png")


def press(page, name):
    page.locator("#content").get_by_role("button", name=name, exact=True).or_(
        page.locator("#content").get_by_role("link", name=name, exact=True)
    ).first.click()


def calculate(results, penalties):
    """Each division's table as (name, points), by the guide's rules and none of the site's code."""
    divisions = defaultdict(lambda: defaultdict(list))
    for level, players in results:
        if not level:  # the final
            continue
        stayed = sorted((place, score) for _name, place, score, left in players if not left)
        places = [place for place, _score in stayed]
        for who, place, score, left in players:
            shared = [] if left else [at for at, other in enumerate(places) if other == place]
            points = Fraction(sum(POINTS[len(players)][at] for at in shared), len(shared) or 1)
            share = 0 if left else min(1, Fraction(score, stayed[0][1])) if stayed[0][1] else 1
            divisions[level][who].append((points, shared[0] + 1 if shared else 0, share))
    tables = []
    for level in sorted(divisions):
        merits = {}
        for who, games in divisions[level].items():
            points, places, shares = zip(*games, strict=True)
            podium = [places.count(place) for place in (1, 2, 3)]
            merits[who] = (sum(points) - penalties.get(who, 0), *podium, Fraction(sum(shares)) / len(games))
        tables.append(
            {
                who: (1 + sum(other > own for other in merits.values()), round(float(own[0]), 2))
                for who, own in merits.items()
            }
        )
    return tables


def shown(page, path):
    """Each division as {name: (place, points)}, in the page's order."""
    page.goto(path)
    rows = "table => [...table.tBodies[0].rows].map(row => [...row.cells].map(cell => cell.innerText))"
    return [
        {
            row[1].split()[0]: (int(row[0].split()[0]), float(row[-1].replace("−", "-")))
            for row in table.evaluate(rows)
        }
        for table in page.locator(".standings").all()
    ]


def games_drawn(page):
    expect(page.locator(".preview").first).to_be_visible()
    page.wait_for_load_state()
    return page.locator(".preview tbody tr").count()


def start(page):
    press(page, "Start the season")
    press(page, "Start the season")
    expect(page.locator(".messagelist")).to_contain_text("The season has started")


def play_out(site, page, games, **arguments):
    """Until the desk counts so many as played. Rounds and the final start by themselves meanwhile."""

    def done():
        site.call(scenes.play_games, "Club Cup", arguments.pop("resigning", None))
        page.wait_for_timeout(3000)
        page.reload()
        return page.locator(".counts div", has_text="played").locator("dd").inner_text() == str(games)

    assert any(done() for _round in range(12))


def close(page):
    press(page, "Close the season")
    picture(page, "close")
    press(page, "Close the season")
    expect(page.locator(".messagelist")).to_contain_text("drafted the next")


@pytest.fixture
def sessions(site):
    return site.call(scenes.accounts, ["steward", "marshal", *NAMES[:-1]])


def set_up(browsers, sessions):
    staff = browsers.open("/leagues/", sessions["steward"])
    staff.get_by_role("link", name="Set up a league").click()
    staff.get_by_label("Name:", exact=True).press_sequentially("Club Cup")
    staff.get_by_label("Organisers").fill("marshal")
    press(staff, "Save")

    page = browsers.open("/leagues/club-cup/", sessions["marshal"], {"width": 1200, "height": 860})
    page.get_by_role("link", name="Organise").click()
    type_number(page.get_by_label("Divisions:"), 3)
    type_number(page.get_by_label("Games for each player"), 2)
    type_number(page.get_by_label("Players in the final"), 3)
    page.get_by_label("3", exact=True).check()
    page.get_by_label("Germany").check()
    page.evaluate("scrollTo(0, 0)")
    picture(page, "settings")
    press(page, "Save")
    return page


def enter_roster(browsers, page):
    rows = "".join(f"{name.upper()}@example.org;{name.title()}\r\n" for name in [NAMES[-1], *NAMES])
    file = {
        "name": "club.csv",
        "mimeType": "text/csv",
        "buffer": f"Club\r\n\r\nE-Mail;Name\r\n{rows}".encode("utf-16"),
    }
    press(page, "Upload a roster")
    page.get_by_label("Roster").set_input_files(file)
    press(page, "Upload a roster")
    expect(page.locator(".counts dd")).to_have_text(["22", "1"])
    picture(page, "roster")
    press(page, "Enter and invite these players")

    def link():
        mails = "".join(file.read_text() for file in (browsers.site.data / "mail").glob("*"))
        return re.search(r"/league-invitations/\S+", mails)

    invited = browsers.open(until(link, "the invitation")[0], viewport=PHONE)
    invited.get_by_role("link", name="Sign up and play").click()
    sign_up(invited, NAMES[-1])
    invited.get_by_role("button", name="Take the place as watt").click()
    expect(invited.locator("main")).to_contain_text("23 players")
    return invited


def draw_and_swap(page):
    press(page, "Divisions and schedule")
    press(page, "Draw the schedule")
    page.fill("[name=one]", "anode")
    page.fill("[name=other]", "watt")
    press(page, "Swap")
    expect(page.locator(".preview .names").first).to_contain_text("watt")
    picture(page, "schedule")
    return games_drawn(page)


def give_penalty(page):
    press(page, "Substitute, withdraw or give a penalty")
    page.locator("tr", has_text="diode").get_by_role("link", name="Give a penalty").click()
    type_number(page.get_by_label("Points to take away"), 2)
    page.get_by_label("Reason").fill("Agreed on bids in private.")
    press(page, "Preview the ruling")
    press(page, "Confirm the ruling")
    picture(page, "desk")


def first_season(site, page, player):
    """Power Grid, with a penalty, a resignation and a final. Gives its standings."""
    games = draw_and_swap(page)
    start(page)
    desk = page.url
    give_penalty(page)
    assert violations(player) == []
    play_out(site, page, games + 1, resigning="pylon")

    results = site.call(scenes.results, "Club Cup 1")
    first = shown(player, "/leagues/club-cup/")
    assert first == calculate(results, {"diode": 2})
    assert [len(table) for table in first] == [8, 8, 7]
    assert set(Counter(each[0] for level, players in results if level for each in players).values()) == {2}
    [final] = [players for level, players in results if not level]
    assert [name for name, *_rest in final] == list(first[0])[:3]
    page.goto(desk)
    close(page)
    champion = min(final, key=lambda each: each[1])[0]
    player.goto(f"/players/{champion}/")
    expect(player.locator("#trophies")).to_contain_text("Champion")
    return first


def second_season(site, page, player):
    """Dunkelflaute, round by round and with no final. Gives its standings."""
    press(page, "Change the settings")
    type_number(page.get_by_label("Players in the final"), 0)
    page.get_by_label("Round by round").check()
    page.get_by_label("Game:").select_option("dunkelflaute/base")
    press(page, "Save")
    press(page, "Divisions and schedule")
    press(page, "Draw the schedule")
    games = games_drawn(page)
    start(page)
    play_out(site, page, games)
    close(page)

    second = shown(player, "/leagues/club-cup/2/")
    assert second == calculate(site.call(scenes.results, "Club Cup 2"), {})
    return second


def check_promotions(first, second):
    top, middle, bottom = map(list, first)
    assert [set(table) for table in second] == [
        {*top[:-2], *middle[:2]},
        {*top[-2:], *middle[2:-2], *bottom[:2]},
        {*middle[-2:], *bottom[2:]},
    ]


def check_first_season_stands(player, first):
    assert shown(player, "/leagues/club-cup/1/") == first
    with player.expect_download() as download:
        player.get_by_role("link", name="Download as CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["player"], float(row["points"])) for row in rows] == [
        (name, points) for table in first for name, (_place, points) in table.items()
    ]


@pytest.mark.firefox
def test_an_organiser_runs_two_seasons_from_roster_to_promotion(site, browsers, sessions):
    page = set_up(browsers, sessions)
    player = enter_roster(browsers, page)
    first = first_season(site, page, player)
    second = second_season(site, page, player)
    check_promotions(first, second)
    check_first_season_stands(player, first)

    for path in ("", "club-cup/", "club-cup/1/", "club-cup/1/games/", "club-cup/1/cross-table/"):
        player.goto(f"/leagues/{path}")
        assert (phone_faults(player), violations(player)) == ({}, []), path
    page.goto("/leagues/club-cup/1/")
    picture(page, "standings")
