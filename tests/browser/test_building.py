"""A visitor builds a team of each game on a phone, keeps one, and brings it into a league."""

import pytest
from playwright.sync_api import expect

from tests.browser import night

pytestmark = pytest.mark.browser


def name_it(phone, label, name, colour):
    phone.fill({label: name})
    phone.choose(colour, exact=True)
    expect(phone.page.locator(f"#face.{colour} h1")).to_have_text(name)


def press(phone, button):
    phone.press(phone.page.get_by_role("button", name=button))


def test_a_visitors_team_is_kept_at_sign_up_and_joins_a_league(server, new_phone):
    phone = new_phone()
    phone.open("/")
    phone.tap("Build a DreadBall team")
    phone.look("build-1-types")
    name_it(phone, "Team name", "Harbour Herons", "teal")
    phone.choose("Humans", exact=True)
    phone.sees("100mc")
    phone.fill({"Name of Guard 1": "Axle"})
    press(phone, "Suggest names")
    expect(phone.page.get_by_label("Name of Striker 3")).not_to_have_value("")
    phone.unfold("Spend a tournament’s 20mc")
    phone.choose("+1", phone.page.get_by_role("group", name="Jack"))
    phone.sees("108mc", "12mc left for extras")
    phone.page.reload()
    expect(phone.page.get_by_label("Name of Guard 1")).to_have_value("Axle")
    phone.look("build-2-dreadball", dark_too=True)
    phone.tap("Print")
    phone.sees("Axle", "108mc")
    phone.look("build-3-paper")
    phone.tap("Back")
    # Keep is pressed while the last change is still being added up.
    phone.fill({"Name of Jack 4": "Rivet"})
    phone.tap("Keep")
    assert "Rivet" in phone.page.url
    phone.look("build-4-sign-in")

    phone.open(server.set_up_path)
    night.sign_up(phone, "Pat")
    phone.tap("Create the site admin")
    phone.sees("Harbour Herons are kept in My teams.")
    phone.open("/my-teams/")
    phone.look("build-5-my-teams")
    phone.tap("Harbour Herons")
    phone.sees("Axle", "Rivet")
    phone.look("build-6-kept", dark_too=True)
    phone.open("/start/dreadball/")
    phone.fill({"League name": "Northgate"})
    phone.tap("Start")
    phone.open("/leagues/northgate/new-team/")
    assert phone.page.evaluate("document.querySelector('.type-choices').offsetHeight") < 900
    phone.look("build-7-offer")
    phone.tap("Harbour Herons")
    phone.sees("its extras stay behind: 1 Jack")
    phone.look("build-8-bringing")
    phone.tap("Create the team")
    phone.sees("joined as a kept team, with 8 players’ names", "Axle")


def test_a_load_out_and_an_army_are_built_with_or_without_javascript(server, new_phone):
    phone = new_phone()
    phone.open("/build/grind/")
    name_it(phone, "Team name", "Coalgate Boilers", "rust")
    phone.select("Left arm of #1", "Fist (control)")
    phone.select("Right arm of #1", "Scrambler (melee)")
    phone.sees("2 of 10 arms", "1 control, 1 melee")
    press(phone, "Suggest names")
    expect(phone.page.get_by_label("Name of #5")).not_to_have_value("")
    phone.look("build-9-grind", dark_too=True)

    phone.open("/build/grunt/")
    name_it(phone, "Army name", "The Grey Host", "moss")
    phone.tick(phone.page.get_by_label("Archer: General 1"))
    phone.sees("1 Archer")
    dice = phone.page.locator("[name=dice]")
    first = dice.input_value()
    press(phone, "Roll again")
    expect(dice).not_to_have_value(first)
    phone.look("build-10-grunt", dark_too=True)

    plain = new_phone(javascript=False)
    plain.open(phone.page.url)
    plain.fill({"Name of Leader": "Maud"})
    plain.tap("Add it up")
    plain.tap("Print")
    plain.sees("The Grey Host", "Maud", phone.page.locator("#running b").inner_text())
