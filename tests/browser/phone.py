"""One person's browser, 360 px wide."""

import os
import re
from pathlib import Path
from time import monotonic

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HOST = "club.test"
# A little more than the page's own 400.
DOUBLE_TAP_MS = 420
# Only so that a failure ends.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1240, "height": 900}
# A link inside a sentence is exempt, as in WCAG.
TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, select, textarea, input")]
    .filter(each => each.checkVisibility() && !each.matches(".skip, p a, .written a"))
    .map(each => each.matches("[type=radio], [type=checkbox]") ? each.closest("label") : each)
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => each.outerHTML)"""
# The bar must not cover the end of the page, or the first control below the fold once that has the focus.
UNDER_THE_BAR = """() => {
    const bar = document.querySelector(".bar"), [focused, y] = [document.activeElement, scrollY];
    if (!bar || getComputedStyle(bar).position !== "fixed" || document.querySelector(":modal")) return [];
    const isCovered = each => each.getBoundingClientRect().bottom > bar.getBoundingClientRect().top + 1;
    const main = document.querySelector("main"), covered = [];
    focused.blur();
    scrollTo(0, 0);
    const control = [...main.querySelectorAll("a[href], button:enabled, summary")]
        .find(each => each.checkVisibility() && each.offsetHeight < 200 && isCovered(each));
    control?.focus();
    if (control && isCovered(control)) covered.push(control.outerHTML);
    control?.blur();
    focused.focus({preventScroll: true});
    scrollTo(0, document.documentElement.scrollHeight);
    if (isCovered(main)) covered.push("the end of the page");
    scrollTo(0, y);
    return covered;
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
AXE_VIOLATIONS = """async only =>
    (await axe.run({resultTypes: ["violations"], ...(only && {runOnly: only})})).violations
    .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}: ${node.failureSummary}`))"""


class Phone:
    def __init__(self, browser, port, *, javascript=True, host=HOST):
        self.javascript = javascript
        context = browser.new_context(
            viewport=PHONE, base_url=f"http://{host}:{port}", java_script_enabled=javascript
        )
        context.set_default_timeout(PATIENCE_MS)
        self.context, self.errors = context, []
        self.last_press = 0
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

    def pause(self):
        """Waits as a person would. Any sooner, the page might drop a tap as half of a double tap."""
        self.page.wait_for_timeout(max(0, DOUBLE_TAP_MS - 1000 * (monotonic() - self.last_press)))

    def press(self, control):
        """Every tap goes through here: a bare `click()` or `check()` can be dropped on a fast machine."""
        self.pause()
        control.click()
        self.last_press = monotonic()

    def press_at(self, place, moment):
        """With its own time, since a busy machine can take longer over one tap than a double tap lasts."""
        browser = self.context.new_cdp_session(self.page)
        for kind in ("mousePressed", "mouseReleased"):
            sent = {"type": kind, "timestamp": moment, "button": "left", "clickCount": 1, **place}
            browser.send("Input.dispatchMouseEvent", sent)
        self.last_press = monotonic()

    def aim_at(self, control):
        """Gives the place and the moment for `press_at`."""
        self.pause()
        control.hover()
        # In one step, since a live page may redraw it at any moment.
        box = control.evaluate("control => control.getBoundingClientRect().toJSON()")
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        return place, self.page.evaluate("Date.now() / 1000")

    def tick(self, box):
        if not box.is_checked():
            self.press(box)
        expect(box).to_be_checked()

    def untick(self, box):
        if box.is_checked():
            self.press(box)
        expect(box).not_to_be_checked()

    def tap(self, name, within=None):
        """A link or button that loads a page."""
        scope = within or self.page
        button, link = (scope.get_by_role(role, name=name) for role in ("button", "link"))
        old = self.page.query_selector("main")
        self.press(button.or_(link).first)
        if self.javascript:
            old.wait_for_element_state("hidden")
        self.page.wait_for_load_state()
        # Until htmx has settled, the new page's forms are not boosted, and the focus is still to move.
        expect(self.page.locator(".htmx-settling")).to_have_count(0)

    def go(self, name):
        """To an entry of the bar, or else of More."""
        bar = self.page.locator(".bar")
        if not bar.get_by_role("link", name=name, exact=True).count():
            self.tap("More", bar)
            bar = self.page.locator("main")
        self.tap(re.compile(f"^{re.escape(name)}$"), bar)

    def mark(self, *names, within=None):
        """Taps on a scoresheet, which load no page. `within` is where the first is."""
        for name in names:
            scope, within = within or self.page, None
            panel = self.page.locator(".panel:visible")
            scope = panel if panel.count() else scope
            self.press(
                scope.get_by_role("button", name=name).or_(scope.get_by_role("radio", name=name)).first
            )
            self.pause()

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def unfold(self, summary):
        self.press(self.page.locator("summary", has_text=summary))

    def fill(self, fields):
        for label, text in fields.items():
            self.page.get_by_label(label, exact=True).fill(str(text))

    def choose(self, name, within=None, *, exact=False):
        radio = (within or self.page).get_by_role("radio", name=name, exact=exact)
        self.press(radio)
        expect(radio).to_be_checked()

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)

    def face(self, group, face):
        self.choose(str(face), self.page.get_by_role("radiogroup", name=group, exact=True), exact=True)

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)

    def shoot(self, name):
        if folder := os.environ.get("TOUCHLINE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)

    def look(self, name, *, dark_too=False):
        """Holds the page to the standard, light on a phone and dark on a desktop, or on a phone too."""
        # Loading it takes as long as running it, and it outlasts htmx's swaps.
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        # Only the colours differ from the light phone's, so only they are checked again.
        dark_phone = [("phone-dark", PHONE, "dark", COLOUR_RULES)] * dark_too
        for size, viewport, scheme, rules in (
            ("desktop", DESKTOP, "dark", None),
            *dark_phone,
            ("phone", PHONE, "light", None),
        ):
            self.page.set_viewport_size(viewport)
            self.page.emulate_media(color_scheme=scheme)
            self.shoot(f"{name}-{size}")
            assert self.page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], name
            assert not (faults := self.page.evaluate(AXE_VIOLATIONS, rules)), (name, size, faults)
        assert not (faults := self.page.evaluate(TOO_SMALL)), (name, faults)
        assert not (faults := self.page.evaluate(UNDER_THE_BAR)), (name, faults)
