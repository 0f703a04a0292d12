"""Two commanders muster, fight one battle turn by turn, and report another afterwards."""

import pytest

from tests.browser import battle_report, night
from tests.processes import touchline

pytestmark = pytest.mark.browser
CAMPAIGN = "/campaigns/the-marches/"
REDS, BLUES = "Red Host", "Blue Levy"


def test_a_campaigns_first_two_battles(server, new_phone):
    organiser, reds, blues = new_phone(), new_phone(), new_phone()
    invitation = start(organiser, server)
    muster(reds, invitation, REDS, each=4)
    muster(blues, invitation, BLUES, each=3)
    set_up(reds, blues)
    turn_by_turn(reds, blues)
    aftermath(reds)
    reported_afterwards(blues, reds)
    corrected(organiser)
    look_around(blues, organiser)
    assert touchline(server.data, "verify").returncode == 0


def start(organiser, server):
    organiser.open(server.set_up_path)
    night.sign_up(organiser, "Club admin")
    organiser.tap("Create the site admin")
    organiser.tap("Start a Grunt campaign")
    organiser.sees("house values")
    organiser.fill({"Campaign name": "The Marches"})
    organiser.look("g01-start")
    organiser.tap("Start the campaign")
    invitation = organiser.page.get_by_label("Invitation link").input_value()
    organiser.tap("Type in the rulebook’s values")
    organiser.unfold("The combat chart")
    organiser.look("g02-values")
    organiser.unfold("The campaign")
    organiser.choose("By challenge alone")
    organiser.tap("Save the changes")
    return invitation


def muster(phone, invitation, army, each):
    phone.open(invitation)
    night.sign_up(phone, f"{army[0]} commander")
    phone.tap("Sign up and join")
    phone.fill({"Army name": army})
    phone.tap("Create the army")
    for box in phone.page.get_by_role("spinbutton").all():
        box.fill(str(each))
    if army == REDS:
        phone.fill({"Attack of Soldier 1": 5})
        phone.tap("Muster with these")
        phone.sees("Attack of Soldier 1 is a d4")
        phone.look("g03-muster")
        phone.fill({"Attack of Soldier 1": each})
    phone.tap("Muster with these")
    phone.tap("All Archers: Soldiers")
    if army == REDS:
        phone.fill(
            {
                "Name of General 1": "Rook",
                "Figure of General 1": "Red knight",
                "How many of the 25 are Archers": 5,
            }
        )
        phone.look("g04-describe")
    phone.tap("Save")
    phone.sees(str(21 * 3 * each + 150))


def set_up(reds, blues):
    reds.page.reload()
    reds.look("g05-army")
    reds.tap("Challenge")
    reds.choose(BLUES)
    reds.look("g06-challenge")
    reds.tap("Send the challenge")
    blues.open("/")
    blues.tap("Answer")
    blues.look("g07-answer")
    blues.tap("Accept")
    blues.sees("Blue Levy get a handicap of 63: 10 Grunts at 6 each, with 3 left over.")
    reds.sees("Under way")
    blues.look("g07-to-settle")
    reds.look("g07-stronger")
    reds.tap("Allow them higher ranks")
    reds.tap("Agree, for Red Host")
    blues.tap("Settle the handicap")
    blues.unfold("Add a Soldier")
    dice(blues, "Soldier", 3, 3, 3)
    blues.tap("That is my roll: Soldier")
    blues.choose("Last")
    blues.look("g08-handicap")
    blues.tap("Take the handicap")
    blues.sees("Extra Soldier 1, worth 9; 9 Grunts")
    blues.look("g09-battle")


def dice(phone, rank, *faces):
    phone.fill(
        {
            f"{stat} of the {rank}": face
            for stat, face in zip(("Attack", "Defense", "Hit Points"), faces, strict=True)
        }
    )


def attack(phone, attacker, target, *rolls, look=False):
    phone.mark(attacker, within=phone.region(REDS))
    if look:
        phone.look("g10-target")
    phone.mark(target)
    if look:
        phone.look("g11-attack")
    phone.mark(f"Shot: {rolls[0]}" if len(rolls) == 1 else f"Melee: {rolls[0]}·{rolls[1]}")


def turn_by_turn(reds, blues):
    reds.tap("Red Host v Blue Levy")
    reds.tap("Turn by turn")
    attack(reds, "Rook", "Leader", 6, 3, look=True)
    reds.sees("Rook of Red Host killed Leader, and is down to 3 HP. Rook earned 2 points.")
    reds.sees("Rolled 6 on column +1: 3 wounds. Reply 3 on column −1: 1 wound.")
    reds.shoot("g11-outcome-phone")
    attack(reds, "Rook", "General 2", 1, 6)
    reds.mark("Undo")
    attack(reds, "Rook", "25 Grunts", 2, 1)
    attack(reds, "Soldier 2", "Soldier 3", 3)
    reds.sees("Soldier 2 of Red Host shot Soldier 3 (1 HP left).")
    reds.look("g12-field")
    reds.unfold("Who starts the next turn in a city")
    reds.tick(reds.page.get_by_label("Rook of Red Host"))
    reds.mark("End the turn")
    reds.sees("Red Host earned 1 money, and draw 1 Battle Card.", "1 unit healed")
    blues.tap("turn by turn")
    blues.sees("Turn 2")
    reds.press(reds.page.locator("summary", has_text="Cities, money").first)
    reds.fill({"Money from a card, for Red Host": 3})
    reds.mark("From a card")
    reds.sees("A Battle Card brought Red Host 3 money.")
    reds.tap("End the battle")
    reds.choose("Red Host took the castle")
    battle_report.count(reds, battle_report.row(reds.page, "Unused Battle Cards, to cash in"), 1)
    reds.look("g13-report-from-log")
    reds.tap("Save the report")


def aftermath(reds):
    reds.sees("Killed 1 Grunt and 1 Leader: 3 victory points.", "+2 from cities; +3 from cards")
    reds.look("g14-spoils")
    reds.tap("Carry on")
    reds.sees("Rook has 3 victory points, and reaches level 2")
    reds.look("g15-level")
    reds.tap("+1 Attack, +1 Defense, +1 Hit Point")
    reds.look("g16-cards")
    reds.tap("Cash in for 1")
    dice(reds, "Soldier", 2, 4, 6)
    reds.look("g17-spend")
    reds.tap("That is my roll: Soldier")
    reds.tap("Done")
    reds.sees(str(402 + 10 + 3 + 12))
    reds.look("g18-worth")
    reds.tap("See the next handicap")
    reds.sees("Blue Levy, worth 334", "Blue Levy would get 15 Grunts for the gap of 93.")
    reds.choose(BLUES)
    reds.tap("Send the challenge")


def reported_afterwards(blues, reds):
    blues.open(CAMPAIGN + "armies/blue-levy/aftermath/")
    blues.tap("Promote")
    blues.open("/")
    blues.tap("Answer")
    blues.tap("Accept")
    blues.tap("Report it afterwards")
    blues.tap("Did a unit join")
    blues.choose(BLUES)
    blues.look("g19-reinforce")
    blues.tap("Add the Grunt")
    battle_report.fell(blues, REDS, "Rook", Infantry=3)
    battle_report.killed(blues, BLUES, "General 3", Grunts=4)
    battle_report.ended(blues, "Red Host surrendered", turns=6)
    blues.tap("Save the report")
    blues.sees("Blue Levy claim 4 Grunts killed, but Red Host lost 3.")
    battle_report.fell(blues, REDS, Archer=1)
    blues.look("g20-report")
    blues.tap("Save the report")
    blues.tap("Carry on")
    blues.tap("+4 Hit Points")
    blues.tap("Done")
    blues.tap("See the next handicap")
    blues.sees(
        f"Blue Levy, worth {334 + 10 + 6 + 4}",
        f"Red Host, worth {427 + 10 - 15 - 24}",
        "7 Grunts for the gap of 44",
    )
    reds.open(CAMPAIGN + "battles/2/")
    reds.tap("Write the account of Red Host")
    reds.fill({"As Red Host tell it": "Rook held the ford alone."})
    reds.tap("Save it")
    reds.look("g21-battle-over")


def corrected(organiser):
    organiser.open(CAMPAIGN + "battles/1/correct/")
    battle_report.money(organiser, REDS, {"Money from Battle Cards": 0})
    organiser.tap("Preview the correction")
    organiser.sees("Reverse it · worth 386, money", "Keep it · worth 398, money")
    organiser.look("g21-preview")
    organiser.tap("Keep it")
    organiser.fill({"Reason": "There was no such card"})
    organiser.tap("Apply the correction")
    organiser.open(CAMPAIGN + "battles/1/correct/")
    battle_report.fell(organiser, BLUES, "Soldier 9")
    organiser.tap("Preview the correction")
    organiser.fill({"Reason": "He fell in a trap"})
    organiser.tap("Apply the correction")
    organiser.open(CAMPAIGN + "battles/2/")
    organiser.sees("Overtaken by a correction", "Soldier 9 of Blue Levy was already dead.")
    organiser.look("g21-overtaken")


def look_around(phone, organiser):
    phone.open(CAMPAIGN)
    phone.look("g22-campaign")
    phone.go("Chronicle")
    phone.sees("Rook held the ford alone.")
    phone.look("g23-chronicle")
    phone.go("The fallen")
    phone.look("g24-fallen")
    phone.tap("Rook")
    phone.sees("reached level 2", "Fell.")
    phone.look("g25-career")
    organiser.open(CAMPAIGN + "rules/")
    organiser.look("g26-rules")
    organiser.go("Manage")
    organiser.tap("End or reopen")
    organiser.look("g27-end")
    organiser.tap("End it")
    organiser.sees("won the campaign")
