import pytest
from playwright.sync_api import expect

from tests.browser.night import LEAGUE
from tests.browser.phone import UNDER_THE_BAR

pytestmark = pytest.mark.browser


def test_a_coach_gets_about_by_the_bar_and_the_count(coach):
    comets = coach("comets", "/")
    comets.look("site-home", dark_too=True)
    comets.tap("to do")
    comets.sees("Waiting for you", "Comets v Dogs")
    comets.look("waiting", dark_too=True)
    comets.open(LEAGUE)
    comets.look("home", dark_too=True)
    bar = comets.page.locator(".bar")
    assert bar.get_by_role("link").all_inner_texts() == ["Home", "My team", "Fixtures", "Table", "More"]
    box = bar.bounding_box()
    assert box["y"] + box["height"] == comets.page.viewport_size["height"]
    comets.go("My team")
    expect(comets.page.locator("h1")).to_have_text("Comets")
    comets.go("More")
    comets.look("more", dark_too=True)
    # With no room left for the bar, the check that every page passes does fail.
    comets.page.evaluate("document.body.style.paddingBottom = 0")
    assert "the end of the page" in comets.page.evaluate(UNDER_THE_BAR)
    comets.page.reload()
    comets.go("Teams")
    comets.look("teams", dark_too=True)
    comets.page.emulate_media(media="print")
    expect(bar).to_be_hidden()


def test_the_count_follows_a_change_made_on_another_phone(coach):
    watching, other = coach("dogs", LEAGUE), coach("dogs", LEAGUE)
    # A match in each league, and a battle.
    expect(watching.page.locator("#to-do")).to_have_text("3 to do")
    other.tap("Comets v Dogs", other.page.locator(".next-match"))
    other.unfold("Not going to be played")
    other.tap("Dogs forfeit")
    expect(watching.page.locator("#to-do")).to_have_text("2 to do")
    expect(watching.page.locator(".next-match")).to_have_count(0)


def test_a_visitor_needs_no_javascript(coach, new_phone):
    visitor = new_phone()
    visitor.open("/")
    visitor.look("welcome", dark_too=True)
    visitor = new_phone(javascript=False)
    visitor.open(LEAGUE)
    visitor.go("History")
    expect(visitor.page.locator("h1")).to_have_text("History")
