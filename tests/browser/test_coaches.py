"""A coach's own page, and everyone's ratings."""

import pytest
from playwright.sync_api import expect

from tests.browser import night

pytestmark = pytest.mark.browser


def test_a_coachs_page_has_their_rating_and_honours_in_each_game(server, new_phone):
    night.set_scene(server, "", "tests.browser.career_scene")
    phone = night.sign_in(new_phone(), "comets")
    phone.go("My record and honours")
    # Two wins against equals are worth 16 each. At 1532 against 1468, 0.59 is expected, so losing costs 19.
    grind = phone.region("Grind")
    for text in ("1513 Rating", "2nd of 4 · best 1532", "Champions", "Best painted", "so 0.59 was expected"):
        expect(grind).to_contain_text(text)
    expect(grind.locator("polyline")).to_have_attribute("points", "0,-1500 1,-1516 2,-1532 3,-1513 ")
    expect(phone.region("DreadBall")).to_contain_text("1516 Rating")
    phone.look("coach", dark_too=True)
    phone.tap("Coaches’ ratings")
    expect(phone.region("Grind").locator("td.figure")).to_have_text(["1516", "1513", "1487", "1484"])
    phone.look("coach-ratings", dark_too=True)
