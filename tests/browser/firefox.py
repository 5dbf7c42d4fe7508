"""An ordinary Firefox, driven through WebDriver BiDi."""

from tests.services import program

COARSE, FINE, HOVER = 1, 2, 4


class Firefox:
    """Its driver silently ignores most options of a context, so these become preferences of a browser."""

    def __init__(self, playwright):
        self.driver, self.path, self.browsers = playwright.firefox, program("firefox-esr", "firefox"), {}

    def new_context(self, *, base_url, viewport, **options):
        chosen = preferences(**options)
        key = tuple(chosen.items())
        if key not in self.browsers:
            self.browsers[key] = self.driver.launch(
                channel="moz-firefox", executable_path=self.path, firefox_user_prefs=chosen
            )
        return self.browsers[key].new_context(base_url=base_url, viewport=viewport)


def preferences(*, has_touch=False, color_scheme="light", reduced_motion=None):
    """There is no `java_script_enabled`: Playwright's locators hang in a Firefox without scripts."""
    pointer = COARSE if has_touch else FINE | HOVER  # without a screen, Firefox would report none at all
    return {
        "network.dns.localDomains": "club.test",
        "network.proxy.type": 0,
        "layout.css.prefers-color-scheme.content-override": ("dark", "light").index(color_scheme),
        "ui.prefersReducedMotion": int(reduced_motion == "reduce"),
        "ui.primaryPointerCapabilities": pointer,
        "ui.allPointerCapabilities": pointer,
    }


def is_firefox(page):
    return page.context.browser.browser_type.name == "firefox"
