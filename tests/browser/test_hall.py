"""What is used in the hall on the day: the big screen, the clock, and the page for a round's scores."""

import re
from datetime import UTC, datetime, timedelta
from unittest.mock import ANY

import pytest
from playwright.sync_api import expect

from tests.browser.night import set_scene
from tests.browser.phone import PHONE
from tests.club import PASSWORD

pytestmark = pytest.mark.browser

PROJECTORS = [(1920, 1080), (1280, 720), (1024, 768)]
# How many rows each list has.
LISTS = {
    "four": {"Pairings": 2, "Standings": 4},
    "sixteen": {"Pairings": 8, "Standings": 16},
    "sixty-four": {"Find your table": 64, "Pairings": 32, "Standings": 64},
    "vast": {"Find your table": 256, "Pairings": 128, "Standings": 256},
    "gathering": {"Who is in": 64},
    "long": {"Find your table": 19, "Pairings": 10, "Standings": 19},
    "knock-out": {"Pairings": 4, "Bracket": 1},
    "ended": {"The winner and the awards": ANY, "Standings": 8},
    "league": {"Pairings": 2, "Standings": 4},
}
# Turns the pages until every row has been seen, and holds each piece of text to its panel and the screen.
WATCH = """() => {
    const rows = [...document.querySelectorAll("[data-row]")], seen = new Set(), faults = new Set();
    const root = document.documentElement, range = new Range();
    let turns = 0, smallest = Infinity;
    for (; seen.size < rows.length && turns < 60; turns++) {
        rows.filter(row => row.checkVisibility()).forEach(row => seen.add(row));
        if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) faults.add("It scrolls");
        const texts = document.createTreeWalker(document.querySelector("#live"), NodeFilter.SHOW_TEXT);
        for (let text; (text = texts.nextNode()); ) {
            const holder = text.parentElement;
            if (!text.data.trim() || !holder.checkVisibility() || holder.closest(".unseen")) continue;
            range.selectNode(text);
            const its = range.getBoundingClientRect();
            const room = holder.closest("[data-room], [data-panel], main").getBoundingClientRect();
            const over = [its.right - room.right, room.left - its.left, its.bottom - room.bottom];
            if (Math.max(...over, its.bottom - innerHeight) > 2) faults.add(`Cut off: ${text.data}`);
            if (holder.matches("[data-row] b")) {
                smallest = Math.min(smallest, parseFloat(getComputedStyle(holder).fontSize));
            }
        }
        document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
    }
    const lists = {};
    for (const name of [...seen].map(row => row.closest("[data-pages]").ariaLabel)) {
        lists[name] = (lists[name] ?? 0) + 1;
    }
    return {lists, faults: [...faults], turns, smallest};
}"""
# A time at which every list of 64 is on its first page.
MOMENT = datetime(2030, 1, 5, 12, tzinfo=UTC)


def project(phone, url):
    """Opens a big screen, whose lists are cut and sized only when it is first drawn."""
    phone.open(url)
    expect(phone.page.locator("[data-pages]").first).to_have_attribute("style", re.compile("--size"))


def signed_in(new_phone, username, url, **options):
    phone = new_phone(**options)
    phone.open(f"/sign-in/?next={url}")
    phone.fill({"Username": username, "Password": PASSWORD})
    phone.tap("Sign in", phone.page.locator("main"))
    return phone


def seconds_left(phone):
    face = phone.page.get_by_role("timer")
    expect(face).to_have_text(re.compile(r"^\d+:\d\d$"))
    minutes, seconds = face.inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_the_big_screen_shows_everyone_and_cuts_nothing_off(server, new_phone):
    set_scene(server, "screens", "tests.browser.hall_scenes")
    hall = new_phone()
    hall.page.clock.set_fixed_time(MOMENT)
    for slug, lists in LISTS.items():
        for width, height in PROJECTORS[2:] if slug == "vast" else PROJECTORS:
            hall.page.set_viewport_size({"width": width, "height": height})
            project(hall, f"/leagues/{slug}/screen/")
            hall.shoot(f"screen-{slug}-{width}")
            watched = hall.page.evaluate(WATCH)
            assert (slug, width, watched["faults"], watched["lists"]) == (slug, width, [], lists)
            assert watched["smallest"] >= width / 70, slug
            assert watched["turns"] <= {"four": 1, "sixteen": 1, "sixty-four": 8}.get(slug, 40), (slug, width)

    hall.page.set_viewport_size({"width": 1920, "height": 1080})
    hall.open("/leagues/ended/screen/")
    hall.sees("Best painted", "Wooden spoon")
    hall.open("/leagues/sixty-four/screen/")
    expect(hall.region("Standings")).to_contain_text("Page 1 of")
    hall.page.clock.set_fixed_time(MOMENT + timedelta(seconds=10))
    expect(hall.region("Standings")).to_contain_text("Page 2 of")
    hall.shoot("screen-sixty-four-turned")
    organiser = signed_in(new_phone, "organiser", "/leagues/sixty-four/")
    organiser.tap("Pause")
    hall.sees("is paused")
    expect(hall.region("Standings")).to_contain_text("Page 2 of")
    hall.page.set_viewport_size(PHONE)
    expect(hall.page.locator("[data-row]:visible")).to_have_count(sum(LISTS["sixty-four"].values()))
    hall.open("/leagues/league/screen/")
    hall.look("screen")

    organiser.page.set_viewport_size({"width": 1920, "height": 1080})
    organiser.open("/leagues/sixty-four/fixtures/")
    organiser.press(organiser.page.get_by_role("link", name="Big screen"))
    expect(organiser.region("Standings")).to_contain_text(re.compile(r"Page \d of"))


def test_every_phone_has_the_same_clock_and_eight_scores_go_in_by_keyboard(server, new_phone):
    set_scene(server, "clock", "tests.browser.hall_scenes")
    organiser = signed_in(new_phone, "organiser", "/leagues/sixteen/")
    organiser.look("clock-to-start")
    organiser.tap("Another length")
    organiser.look("clock-page-to-start")
    organiser.fill({"Minutes in the round": 45})
    organiser.tap("Start the clock")
    organiser.look("clock-page")

    ann = signed_in(new_phone, "ann", "/leagues/sixteen/")
    expect(ann.page.locator(".next-match")).to_contain_text("Table 3")
    # Her phone's clock is days out, and is then changed again.
    for days in (3, -2):
        ann.page.clock.set_system_time(datetime.now(UTC) + timedelta(days=days))
        ann.page.reload()
        expect(ann.page.get_by_role("timer")).to_have_text(re.compile(r"^4[0-4]:\d\d$"))
    before, hers, after = seconds_left(organiser), seconds_left(ann), seconds_left(organiser)
    assert after - 10 <= hers <= before + 10
    ann.look("clock-overview")
    ann.tap(" v ", ann.page.locator(".next-match"))
    ann.look("clock-match")
    ann.tap("Keep the score as you play")
    ann.tap("Kick off")
    organiser.tap("Pause")
    ann.sees("is paused")
    assert seconds_left(ann) == seconds_left(organiser)
    ann.look("clock-scoresheet")
    organiser.tap("Resume")
    plain = new_phone(javascript=False)
    plain.open("/leagues/sixteen/")
    expect(plain.page.get_by_role("timer")).to_have_text(re.compile(r"^Until \d\d:\d\d$"))

    # The server's time is all that counts, so an hour on by that is the end of the round.
    later = 1000 * (datetime.now(UTC) + timedelta(hours=1)).timestamp()
    ann.page.route("/time/", lambda route: route.fulfill(json={"milliseconds": later}))
    ann.page.reload()
    expect(ann.page.get_by_role("timer")).to_have_text("Time is up")

    organiser.open("/leagues/sixteen/rounds/1/scores/")
    organiser.look("scores")
    organiser.page.get_by_role("spinbutton").first.focus()
    organiser.page.keyboard.type("2\n1\n" * 7 + "1\n1\n\n")
    organiser.sees("Nothing was saved", "goes to sudden death")
    organiser.page.get_by_role("spinbutton").last.fill("3")
    organiser.page.keyboard.press("Control+Enter")
    organiser.sees("Saved 8 scores", "Every score is in")
    organiser.open("/leagues/sixteen/rounds/1/print/pairings/")
    organiser.look("pairings-to-print")
