"""An event's sign-up link, its door, and a late arrival, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_grind import set_up
from tests.club import PASSWORD

pytestmark = pytest.mark.browser

NAMES = """Team\tCoach\tType
Neon Comets\tAnn Okafor-Lindqvist\tHumans
Scrapyard Dogs\tBo\tElves
Sewer Kings\tCy\tveermyn
Anvils\tDi\t"""


def test_signing_up_and_checking_in(server, new_phone):
    organiser = set_up(server, new_phone)
    organiser.tap("Run a one-day DreadBall event")
    organiser.fill({"Event name": "Winter Open", "Places": 4, "Date and start time": "2040-01-14T10:00"})
    organiser.look("door1-new-event")
    organiser.tap("Start the event")
    organiser.look("door2-empty")
    link = organiser.page.get_by_label("Sign-up link").input_value()

    player = new_phone()
    player.open(link[link.index("/join/") :])
    player.fill({"Team name": "Void Sirens", "Your name": "Flo", "Username": "flo", "Password": PASSWORD})
    player.look("door3-invitation")
    player.tap("Sign up")
    player.sees("Void Sirens have a place")
    player.look("door4-own")

    organiser.tap("Paste names")
    organiser.fill({"Who is playing": NAMES})
    organiser.tap("Check the list")
    organiser.sees("Scrapyard Dogs: “Elves”", "The places run out here")
    organiser.look("door5-preview")
    organiser.tap("Add them")
    for button in ("Check in Neon Comets", "Paid: Neon Comets", "Check in Sewer Kings"):
        organiser.tap(button)
    # The list stays where it was, under the thumb.
    organiser.page.evaluate("scrollTo(0, 250)")
    organiser.tap("Paid: Sewer Kings")
    expect(organiser.page.get_by_role("button", name="Paid: Sewer Kings", pressed=True)).to_be_visible()
    assert organiser.page.evaluate("scrollY") == 250
    organiser.unfold("Scrapyard Dogs")
    organiser.look("door6-door")
    code = organiser.page.get_by_label("Check-in link").input_value()
    code = code[code.index("/events/") :]

    stranger = new_phone(javascript=False)
    stranger.open(code)
    stranger.shoot("door7-code")
    player.open(code)
    player.tap("Check in")
    player.sees("Void Sirens are checked in")
    player.look("door8-checked-in")

    organiser.tap("Draw round 1")
    organiser.sees("Left out: 1", "Scrapyard Dogs")
    organiser.look("door9-draw")
    organiser.tap("Draw round 1")
    organiser.tap("Publish the pairings")
    stranger.choose("Scrapyard Dogs")
    stranger.tap("Check in")
    stranger.sees("an organiser can let you in")
    organiser.go("Players")
    organiser.look("door10-late")
    organiser.tap("now: Scrapyard Dogs")
    organiser.look("door11-pairing")
    organiser.tap("Pair Scrapyard Dogs with")
    organiser.sees("4 of 4")

    player.tap("Follow the event")
    player.go("Players")
    player.look("door12-players")
    player.tap("dropping out")
    player.unfold("Leaving early?")
    player.tap("Drop out")
    player.sees("Void Sirens have dropped out")
    for sheet in ("print", "sign"):
        organiser.open(f"/leagues/winter-open/door/{sheet}/")
        organiser.page.set_viewport_size({"width": 800, "height": 900})
        organiser.shoot(f"door13-{sheet}")
