from playwright.sync_api import expect

from tests.browser import scenes


def test_an_open_chat_gets_a_message_whose_version_the_table_has_already(site, browsers):
    games, held = site.call(scenes.positions), []
    page, rival = (browsers.open(games["buy"], session) for session in games["sessions"][:2])
    with page.expect_response("**/*stamp=*"):  # asked when the socket opens
        page.reload()
    for each in (page, rival):
        each.get_by_role("link", name="Chat").click()
        expect(each.locator("#chat-lines")).to_be_visible()
    page.route("**/move/", lambda route: held.append(route), times=1)
    with page.expect_request("**/move/"):
        page.locator("[name=preset]").first.click()
    rival.fill("#say [name=text]", "Leave me some coal")
    rival.keyboard.press("Enter")
    expect(rival.locator("#chat-lines")).to_contain_text("Leave me some coal")
    held[0].continue_()
    expect(page.locator("#chat-lines")).to_contain_text("Leave me some coal")
