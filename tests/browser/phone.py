"""One person's browser, 360 px wide."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HOST = "club.test"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1240, "height": 900}
# A link inside a sentence is exempt, as in WCAG.
TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, select, textarea, input")]
    .filter(each => each.checkVisibility() && !each.matches(".skip, p a"))
    .map(each => each.matches("[type=radio], [type=checkbox]") ? each.closest("label") : each)
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => each.outerHTML)"""


class Phone:
    def __init__(self, browser, port, *, javascript=True, host=HOST):
        self.javascript = javascript
        context = browser.new_context(
            viewport=PHONE, base_url=f"http://{host}:{port}", java_script_enabled=javascript
        )
        context.set_default_timeout(20_000)
        self.context, self.errors = context, []
        self.new_page()

    def new_page(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_blocked)

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, url):
        self.page.goto(url)

    def tap(self, name, within=None):
        """A link or button that loads a page."""
        scope = within or self.page
        button, link = (scope.get_by_role(role, name=name) for role in ("button", "link"))
        old = self.page.query_selector("main")
        button.or_(link).first.click()
        if self.javascript:
            old.wait_for_element_state("hidden")
        self.page.wait_for_load_state()

    def mark(self, *names, within=None):
        """Taps on a scoresheet, which load no page. `within` is where the first is."""
        for name in names:
            scope, within = within or self.page, None
            panel = self.page.locator(".panel:visible")
            scope = panel if panel.count() else scope
            scope.get_by_role("button", name=name).or_(scope.get_by_role("radio", name=name)).first.click()
            # Any sooner, a tap in the same place is the second half of a double tap.
            self.page.wait_for_timeout(450)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).click()

    def fill(self, fields):
        for label, text in fields.items():
            self.page.get_by_label(label, exact=True).fill(str(text))

    def choose(self, name, within=None, *, exact=False):
        (within or self.page).get_by_role("radio", name=name, exact=exact).check()

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)

    def face(self, group, face):
        self.choose(str(face), self.page.get_by_role("radiogroup", name=group, exact=True), exact=True)

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True, timeout=20_000)

    def shoot(self, name):
        if folder := os.environ.get("TOUCHLINE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)

    def look(self, name):
        """Holds the page to the standard, light on a phone and dark on a desktop."""
        for size, viewport, scheme in (("desktop", DESKTOP, "dark"), ("phone", PHONE, "light")):
            self.page.set_viewport_size(viewport)
            self.page.emulate_media(color_scheme=scheme)
            self.shoot(f"{name}-{size}")
            assert self.page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], name
            found = Axe().run(self.page)
            assert found.violations_count == 0, f"{name}: {found.generate_report()}"
        assert self.page.evaluate(TOO_SMALL) == [], name
