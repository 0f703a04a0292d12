import pytest
from playwright.sync_api import expect

from tests.browser.night import LEAGUE
from tests.browser.test_paper import scene

pytestmark = pytest.mark.browser


def test_the_odds_follow_what_is_typed_with_no_sign_in(new_phone):
    phone = new_phone()
    phone.open("/odds/dreadball/")
    phone.sees("87.5%")
    phone.select("Role", "Striker")
    phone.sees("93.8%")
    # The answer to one box arrives while the next is being typed in.
    phone.fill({"Threats": 1})
    phone.page.get_by_label("What you rolled").focus()
    phone.page.keyboard.type("6 4")
    phone.sees("87.5%")
    expect(phone.page.get_by_label("What you rolled")).to_be_focused()
    phone.page.keyboard.type(" 2 1\n")
    phone.sees("2 successes: a double.")
    phone.look("odds-evade")


def test_the_odds_of_each_game_meet_the_standard(server, new_phone):
    phone = scene("full-house", server, new_phone)
    pages = {
        "odds-slam": LEAGUE + "teams/kings/odds/?roll=slam",
        "odds-grind": "/leagues/works/teams/comets/odds/?roll=grinder",
        "odds-grunt": "/campaigns/war/armies/comets/odds/",
    }
    for name, url in pages.items():
        phone.open(url)
        phone.look(name)

    phone.open(pages["odds-slam"])
    phone.select("Fill in from", "Reek Rolat, Guard")
    phone.sees("You: 4 dice (3, +1 as a Guard), at 3+.")
    expect(phone.page.get_by_label("Strength", exact=True)).to_be_disabled()
    phone.tap("Stand up")
    phone.sees("Stand up: 3 dice, at 3+.")

    phone.open("/leagues/works/teams/comets/")
    phone.unfold("What the arms do")
    phone.sees("body slam")
    phone.look("explained-grind")
