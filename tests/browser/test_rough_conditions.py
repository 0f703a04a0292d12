"""A hall with poor signal, hasty thumbs, old phones and long names."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import night
from tests.browser.night import LEAGUE
from tests.processes import touchline

pytestmark = pytest.mark.browser
LONG = "W" * 80


def alone(server, phone, *teams):
    """One organiser, who runs every team."""
    touchline(
        server.data,
        "create",
        "thursday-night",
        "--game=dreadball",
        "--set=starting_cash=30",
        "--set=auctions=false",
    )
    phone.open(server.set_up_path)
    night.sign_up(phone, "Club admin")
    phone.tap("Create the site admin")
    for team in teams:
        phone.open(LEAGUE + "new-team/?for-another")
        phone.fill({"Team name": team})
        phone.choose("Humans")
        phone.tap("Create the team")
    return phone


def pair_by_lot(phone):
    phone.open(LEAGUE + "next-round/")
    phone.tap("Open round 1")
    if phone.page.get_by_role("button", name="Draw the rest").count():
        phone.tap("Draw the rest")
    phone.tap("Publish the pairings")


def report_a_win(phone, team):
    phone.tap("Report the match")
    phone.choose(team)
    phone.choose("2", phone.page.get_by_role("group", name="By how much"), exact=True)
    phone.tick(phone.page.get_by_label("Nobody counted"))


def test_a_match_goes_in_with_no_javascript(server, new_phone):
    phone = alone(server, new_phone(javascript=False), "Comets", "Dogs")
    pair_by_lot(phone)
    report_a_win(phone, "Comets")
    phone.tap("Save the report")
    phone.tap("Carry on for Comets")
    night.revenue(phone, 3, 4)
    phone.tap("Bank it")
    assert night.table(phone)[0] == ("Comets", "+2", "2", "137")


def test_a_double_tap_buys_once_and_a_lost_signal_loses_nothing(server, new_phone):
    phone = alone(server, new_phone(), "Comets", "Dogs")
    phone.tap("Buy, release or undo")
    phone.page.get_by_role("button", name="Buy a Jack").evaluate("tap => { tap.click(); tap.click() }")
    phone.sees("Bought #9 Jack")
    phone.page.reload()
    phone.sees("22mc")

    pair_by_lot(phone)
    report_a_win(phone, "Dogs")
    phone.page.context.set_offline(True)
    phone.press(phone.page.get_by_role("button", name="Save the report"))
    phone.page.get_by_text("1 unsent: no signal").wait_for()
    phone.page.context.set_offline(False)
    phone.sees("Dogs beat Comets by 2")


def test_the_longest_names_fit_a_phone(server, new_phone):
    phone = alone(server, new_phone(), LONG, "M" * 80, "N" * 80)
    phone.look("50-long-team")
    pair_by_lot(phone)
    phone.look("51-long-league")
    phone.tap("Report the match")
    phone.look("52-long-report")
    phone.open(LEAGUE + "next-round/")
    phone.look("53-long-next-round")


def test_a_live_page_says_that_it_may_be_out_of_date_while_the_site_is_down(server, new_phone):
    phone = alone(server, new_phone(), "Comets", "Dogs")
    phone.open(LEAGUE)
    notice = phone.page.get_by_text("this page may be out of date")
    phone.page.route(re.compile("since="), lambda route: route.fulfill(status=503, body="Down"))
    notice.wait_for()
    phone.page.unroute_all()
    notice.wait_for(state="hidden")


def test_a_refused_box_far_down_a_card_is_brought_into_view(server, new_phone):
    phone = alone(server, new_phone(), "Comets", "Dogs")
    pair_by_lot(phone)
    phone.open(LEAGUE + "matches/1/card/")
    for box, text in {"winner": "H", "margin": "2", "home_fans": "-", "away-faces": "6666666"}.items():
        phone.page.fill(f"[name={box}]", text)
    phone.page.keyboard.press("Control+Enter")
    phone.sees("Nothing was saved. Away: Dice:")
    # htmx scrolls to the top as it settles, which must not have the last word.
    expect(phone.page.locator(".htmx-settling")).to_have_count(0)
    expect(phone.page.locator("[name=away-faces]")).to_be_in_viewport()
