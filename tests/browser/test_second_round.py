"""The worked example's round 2: bonuses, sealed bids, a free agent, and the prices that follow."""

import pytest

from tests.browser import night
from tests.browser.night import LEAGUE
from tests.processes import touchline

pytestmark = pytest.mark.browser


def test_the_second_round(server, new_phone):
    organiser, kings, comets, dogs, anvils = night.after_round_1(
        server, new_phone, "organiser", "kings", "comets", "dogs", "anvils"
    )
    anvils.go("Auction")
    anvils.look("60-auction-coming")
    leave_maximums(anvils, {"Slippery Joe": 7})
    night.publish_round_2(organiser)
    organiser.sees("Kings get an underdog bonus of 22mc", "Dogs get an underdog bonus of 11mc")
    kings.open(LEAGUE)
    kings.look("61-league")
    kings.tap("Place bids")
    leave_maximums(kings, {"Reek Rolat": 12}, look="62-maximums")
    dogs.open(LEAGUE + "auction/")
    leave_maximums(dogs, {"Reek Rolat": 10, "Slippery Joe": 11})
    settle(organiser)
    organiser.sees("Kings, for 11mc", "Dogs, for 8mc")
    assert openings(organiser) == (11, 8)
    organiser.tap("Reek Rolat")
    organiser.sees("Sealed bids counted")
    organiser.look("63-lot-closed")

    kings_beat_comets(kings, comets)
    dogs_draw_with_anvils(dogs, anvils)
    assert night.table(organiser) == [
        ("Comets", "+6", "4", "121"),
        ("Anvils", "+2", "3", "117"),
        ("Dogs", "−7", "1", "115"),
        ("Kings", "−1", "3", "108"),
    ]

    organiser.open(LEAGUE + "next-round/")
    for button in ("Open round 3", "Draw the rest", "Publish the pairings"):
        organiser.tap(button)
    settle(organiser)
    organiser.sees("On offer in round 4")
    assert openings(organiser) == (9, 7)
    assert touchline(server.data, "verify").returncode == 0


def leave_maximums(phone, maximums, look=""):
    phone.tap("Sealed bids")
    for mvp, most in maximums.items():
        phone.page.get_by_label(f"Sealed bid for {mvp}").fill(str(most))
    if look:
        phone.look(look)
    phone.tap("Save the sealed bids")
    phone.sees("Saved in secret")


def settle(organiser):
    organiser.open(LEAGUE + "auction/")
    organiser.unfold("End the auction")
    organiser.tap("Settle every lot now")


def openings(phone):
    rows = (phone.page.get_by_role("row", name=mvp) for mvp in ("Reek Rolat", "Slippery Joe"))
    return tuple(int(row.locator("b").inner_text().removesuffix("mc")) for row in rows)


def kings_beat_comets(kings, comets):
    kings.open("/")
    kings.tap("Free agents")
    kings.sees("Underdog bonus: 22mc. That is 112 − 90", "Line-up of Comets")
    kings.choose("Human Striker")
    kings.look("64-free-agent-roll")
    kings.tap("That is my roll")
    kings.look("65-free-agent-offer")
    kings.tap("Take the player")
    kings.tap("Report the match")
    six = "Comets #6 Striker"
    night.strikes(kings, ("Kings #5 Striker", 3), (six, 3), ("Kings Human Striker free agent", 4), (six, 3))
    night.injury(kings, 1, "Comets #1 Guard", by="Kings Reek Rolat Guard, MVP")
    night.fans(kings, {"Kings": 4, "Comets": 6})
    kings.tap("Save the report")
    night.advance(kings, "Striker", 5)
    kings.sees("gained Skill 4+", "2 for being outranked by 22mc")
    night.revenue(kings, 1, 3, 3, 6)
    kings.tap("Bank it")
    kings.tap("See the match report")
    kings.look("66-match-with-hires")

    comets.open("/")
    comets.tap("Carry on")
    night.award(comets, "#7 Striker")
    night.advance(comets, "Striker", 6)
    comets.tap("Jump")
    night.revenue(comets, 4)
    comets.tap("Bank it")


def dogs_draw_with_anvils(dogs, anvils):
    dogs.open("/")
    dogs.tap("Report the match")
    dogs.choose("A draw")
    night.injury(dogs, 1, "Anvils #4 Jack", by="Dogs #1 Guard")
    night.fans(dogs, {"Dogs": 2, "Anvils": 0})
    dogs.tap("Save the report")
    night.advance(dogs, "Guard", 5)
    dogs.tap("Can't Feel a Thing")
    night.revenue(dogs, 5, 5)
    dogs.tap("Bank it")
    dogs.tap("Buy a card")

    anvils.open("/")
    anvils.tap("Carry on")
    night.revenue(anvils, 6)
    anvils.tap("Bank it")
