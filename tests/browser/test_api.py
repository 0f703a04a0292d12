import pytest
from playwright.sync_api import expect

from tests.browser.test_paper import scene

pytestmark = pytest.mark.browser


def test_making_a_token_and_reading_how_to_use_it(server, new_phone):
    phone = scene("full-house", server, new_phone)
    phone.open("/account/")
    phone.tap("Personal tokens")
    phone.fill({"What a new token is for": "Discord bot"})
    phone.tap("Make a token")
    assert phone.page.get_by_label("Your new token").input_value().startswith("touchline_")
    phone.look("tokens")
    phone.tap("Revoke Discord bot")
    phone.sees("is revoked")

    phone.tap("How to use the API")
    phone.unfold("POST /leagues/{slug}/matches/{match}/report/dreadball")
    phone.page.get_by_role("link", name="NewDreadBallReport").click()
    expect(phone.page.locator("#NewDreadBallReport")).to_be_in_viewport()
    phone.look("api-docs")
