import re

import msgspec
import pytest
from playwright.sync_api import expect

from games.actions import importing
from games.history.models import Review
from games.history.records import record_of
from tests.browser import scenes
from tests.browser.checks import phone_faults, violations
from tests.browser.players import PHONE
from tests.history.studies import QuickStudy
from tests.tables import skip_to, start_game


def last_round_of_a_game():
    """Played on near its end, so that the expert has only a few decisions to weigh."""
    users = scenes.newcomers(3, length=30)
    whole = skip_to(start_game(users))
    after = whole.moves.filter(round=whole.round).first().number - 1
    return scenes.described(users, game=skip_to(importing.play_on(whole, users[0], after, 0)))


def find_turning_points(path):
    """Which ones the expert finds goes by its training, so these are put in their place."""
    review = Review.objects.get(player__game__code=path.split("/")[2])
    game = review.player.game
    study = QuickStudy(record_of(game))
    review.points = msgspec.to_builtins([*filter(None, map(study.judge, study.decisions(0)))])
    review.save()


@pytest.mark.firefox
def test_a_players_review_arrives_unasked_and_leads_to_playing_on(browsers, site):
    made = site.call(last_round_of_a_game)
    page = browsers.open(f"{made['game']}result/", made["sessions"][0], PHONE)
    expect(page.locator(".plot")).to_be_visible()
    expect(page.locator("#findings")).to_contain_text(re.compile("to win, against|No single move"))
    site.call(find_turning_points, made["game"])
    page.reload()
    expect(page.locator("#spending")).to_be_hidden()
    page.get_by_label("Spending").check()
    expect(page.locator("#spending")).to_be_visible()
    assert (violations(page), phone_faults(page)) == ([], {})
    sentence = page.locator("#findings li p").first.inner_text()
    page.get_by_role("link", name="See the position").first.click()
    expect(page.locator("#finding")).to_contain_text(sentence)
    assert (violations(page), phone_faults(page)) == ([], {})
    page.select_option("#level", "expert")
    page.click("#move-on")
    expect(page.locator("#finding", has_text=sentence)).to_have_count(0)
    expect(page.locator("#level")).to_have_value("expert")
    page.get_by_role("button", name="Play on").click()
    expect(page.locator(".top-game")).to_contain_text("Played on")
    expect(page.locator("#replay")).to_have_count(0)
