"""The worked example's correction, both ways, and three other mistakes, each put right by tapping."""

import pytest

from tests.browser import battle_report, night
from tests.browser.night import LEAGUE
from tests.processes import touchline

pytestmark = pytest.mark.browser


def change_round_1(organiser, team="comets"):
    organiser.open(f"{LEAGUE}teams/{team}/")
    organiser.tap("Round 1")
    organiser.unfold("Something wrong?")
    organiser.tap("Change the report")


def apply(organiser, reason):
    organiser.fill({"Reason": reason})
    organiser.tap("Apply the correction")
    organiser.sees(reason)


def undo(organiser):
    organiser.tap("See what it changed")
    organiser.look("c4-correction")
    organiser.tap("Undo this correction")
    apply(organiser, "It was right")


def cash(phone, team):
    phone.open(f"{LEAGUE}teams/{team}/")
    return (
        phone.page.locator(".key-figures span", has_text="cash").locator("b").inner_text().removesuffix("mc")
    )


def test_the_last_strike_was_worth_three(server, new_phone):
    organiser, dogs = night.after("round-2", server, new_phone, "organiser", "dogs")
    before = night.table(organiser)
    dogs.open(LEAGUE + "teams/dogs/")
    dogs.tap("Round 1")
    dogs.tap("Dispute")
    dogs.fill({"What is wrong?": "The last strike was a 3"})
    dogs.tap("Dispute it")
    organiser.go("To do")
    organiser.look("c0-desk")
    organiser.tap("Correct it")
    organiser.face("Points for strike 3", 3)
    organiser.tap("Preview the correction")
    organiser.sees("17mc", "11mc", "1 revenue die to roll", "5mc short", "Keep it · ranking 120")
    organiser.look("c1-preview")
    headings = organiser.page.locator("main h2").all_text_contents()
    assert headings == ["The result", "1 thing to decide", "What follows from it", "Comets", "Dogs"]
    organiser.tap("Reverse it · ranking 115")
    organiser.look("c2-decided")
    apply(organiser, "The card says 3")

    dogs.open("/")
    dogs.tap("Carry on")
    night.revenue(dogs, 3)
    dogs.look("c3-owed")
    dogs.tap("Bank it")
    assert night.table(organiser) == [
        ("Dogs", "−6", "2", "118"),
        ("Anvils", "+2", "3", "117"),
        ("Comets", "+5", "3", "115"),
        ("Kings", "−1", "3", "108"),
    ]
    assert (cash(organiser, "comets"), cash(organiser, "dogs")) == ("5", "3")
    organiser.open(LEAGUE + "history/")
    undo(organiser)
    assert night.table(organiser) == before

    change_round_1(organiser)
    organiser.face("Points for strike 3", 2)
    organiser.tap("Preview the correction")
    organiser.tap("Leave it as it is")
    change_round_1(organiser)
    assert organiser.page.locator("[name=points2]:checked").input_value() == "4"
    organiser.face("Points for strike 3", 3)
    organiser.tap("Preview the correction")
    organiser.tap("Keep it · ranking 120")
    apply(organiser, "The card does say 3")
    assert (night.table(organiser)[0], cash(organiser, "comets")) == (("Comets", "+5", "3", "120"), "4")
    assert touchline(server.data, "verify").returncode == 0


def test_the_wrong_player_dead_and_sold_and_xp_spent_on_a_rank(server, new_phone):
    organiser, kings = night.after("round-2", server, new_phone, "organiser", "kings")
    change_round_1(organiser, "kings")
    night.shirt(organiser, "Injury 1:", "Kings #6 Striker")
    organiser.tap("Preview the correction")
    organiser.sees(
        "Reversed, since the player did not die in that match", "#6 Striker to revive or sell", "4mc short"
    )
    organiser.look("c5-wrong-player")
    organiser.tap("Keep it")
    apply(organiser, "It was number 6")
    kings.open("/")
    kings.tap("Carry on")
    kings.tap("Sell")
    # One Striker is back and another is sold, so all that is gained is the 4mc written off.
    assert ("Kings", "−1", "3", "112") in night.table(kings)

    change_round_1(organiser)
    night.shirt(organiser, "Strike 1:", "Comets #8 Striker")
    organiser.tap("Preview the correction")
    organiser.sees("gained Skill 3+", "1 XP short", "Keep it · ranking 121")
    organiser.tap("Reverse it · ranking 116")
    apply(organiser, "Number 8 scored first")
    organiser.open(LEAGUE + "teams/comets/")
    organiser.sees("116mc", "Roll for advancement")

    kings.open(LEAGUE + "teams/kings/")
    kings.unfold("Edit, print and more")
    kings.tap("History and corrections")
    kings.look("c6-history")
    kings.tap("Ask to correct this: Banked 13mc")
    kings.fill({"What is wrong, and what should it be?": "The 1 was a 2"})
    kings.tap("Ask an organiser")
    kings.look("c7-asked")
    organiser.open(LEAGUE + "desk/")
    organiser.tap("Correct it")
    organiser.fill({"The 4 dice showed": "2 3 3 6"})
    organiser.look("c8-step")
    organiser.tap("Preview the change")
    apply(organiser, "Misread")
    assert ("Kings", "−1", "3", "113") in night.table(kings)
    assert touchline(server.data, "verify").returncode == 0


def test_a_unit_that_levelled_up_on_a_kill_it_never_made(server, new_phone):
    (organiser,) = night.after("false-kill", server, new_phone, "organiser")
    organiser.open("/campaigns/war/armies/comets/")
    organiser.sees("level 2 · 3", "362")
    organiser.tap("Dogs")
    organiser.unfold("Something wrong?")
    organiser.look("c9-battle")
    organiser.tap("Correct the report")
    battle_report.killed(organiser, "Comets", "General 1", Grunts=2)
    organiser.tap("Preview the correction")
    organiser.sees("1 victory point short", "Keep it · worth 362")
    organiser.look("c10-false-kill")
    organiser.tap("Reverse it · worth 359")
    apply(organiser, "An archer got the third")
    organiser.tap("Comets worth")
    organiser.sees("359")
    assert "level 2" not in organiser.page.inner_text("main")
    assert touchline(server.data, "verify").returncode == 0
