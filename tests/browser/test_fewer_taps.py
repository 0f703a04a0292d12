"""From the final whistle to an updated roster, with three strikes, a death, an advance and a purchase.

A tap is every press, on either phone, and every key. A page is every one that the server sends to either
phone, including the Home on which each coach starts and the one that follows the opponent's confirmation.
"""

import pytest
from playwright.sync_api import expect

from tests.browser import night
from tests.browser.night import LEAGUE
from tests.processes import touchline

pytestmark = pytest.mark.browser


class Count:
    def __init__(self, *phones):
        self.taps, self.pages = 0, []
        for phone in phones:
            phone.press = self.counted(phone.press)
            phone.page.on("response", self.note)

    def counted(self, do):
        def tap(*what):
            self.taps += 1
            do(*what)

        return tap

    def note(self, response):
        is_a_page = "text/html" in response.headers.get("content-type", "") and "since=" not in response.url
        if is_a_page and not 300 <= response.status < 400:
            self.pages.append(response.url)


# A 6 lets the coach choose what the player gains, which takes a tap and a page.
@pytest.mark.parametrize(("face", "javascript", "taps", "pages"), [(5, True, 19, 6), (6, False, 20, 7)])
def test_from_the_final_whistle_to_the_roster(server, new_phone, face, javascript, taps, pages):
    night.set_scene(server, str(face), "tests.browser.whistle_scene")
    comets, dogs = (night.sign_in(new_phone(javascript=javascript), name) for name in ("comets", "dogs"))
    count = Count(comets, dogs)

    def look(phone, name):
        if javascript:
            phone.look(f"taps-{name}", dark_too=True)
        else:
            phone.shoot(f"taps-{name}-plain")

    comets.open(LEAGUE)
    comets.tap("Report the match")
    comets.shoot("taps-empty")
    night.strikes(comets, ("Comets #6 Striker", 4), ("Dogs #4 Jack", 1), ("Comets #6 Striker", 4))
    night.injury(comets, 1, "Comets #3 Jack", by="Dogs #1 Guard", killed=True)
    for team, fans in (("Comets", "5"), ("Dogs", "2")):
        comets.press(comets.page.get_by_role("spinbutton", name=team))
        count.counted(comets.page.keyboard.press)(fans)
    if javascript:
        expect(comets.page.locator("[data-score]")).to_have_text("8–1")
    look(comets, "report")
    comets.tap("Save, and roll everything for me")
    if face == 6:
        look(comets, "choice")
        comets.tap("Skill")
    comets.sees("#7 Striker was drawn by the app", f"rolled {face} (the app’s roll)", "rolled 6, 5 and 3")
    # They had 5mc and rolled 14, and a revival costs a Jack's 8 and the 2 that was rolled.
    comets.unfold("Revive, and buy with the 9mc left")
    look(comets, "dead")
    comets.tap("Buy a coaching die")

    assert comets.page.url.endswith(f"{LEAGUE}teams/comets/?changes")
    # 105 at kick-off, with 14 of revenue and 5 for the rank, less the 10 for the revival.
    comets.sees(
        "The ranking is 114mc, +9mc from 105mc", "Cash is 3mc", "Skill 3+", "Revived #3 Jack for 10mc"
    )
    comets.sees("#6 Striker earned 2 XP and #7 Striker earned 1 XP", "Bought a coaching die for 6mc")
    look(comets, "roster")

    dogs.open("/" if javascript else LEAGUE)
    dogs.sees("Comets beat Dogs by 7", "Comets #6 Striker for 4", "Comets #3 Jack killed by Dogs #1 Guard")
    look(dogs, "confirm")
    home = dogs.page.url
    dogs.tap("Confirm")
    dogs.sees("Dogs confirmed the report")
    assert (dogs.page.url, count.taps, len(count.pages)) == (home, taps, pages), count.pages

    assert touchline(server.data, "verify").returncode == 0


def test_a_keyboard_goes_through_the_shirts(coach):
    phone = coach("comets", f"{LEAGUE}matches/1/report/")
    picker = phone.page.get_by_role("group", name="Strike 1:")
    picker.get_by_role("radio", name="Clear").focus()
    for _ in range(3):
        phone.page.keyboard.press("ArrowDown")
    phone.page.keyboard.press("Tab")
    phone.page.keyboard.press("Space")
    # Guards cannot throw, so the third shirt is number 5.
    expect(picker.get_by_role("radio", name="5 Jack").first).to_be_checked()
    expect(
        phone.page.get_by_role("radiogroup", name="Points for strike 1", exact=True)
        .get_by_role("radio")
        .first
    ).to_be_checked()
