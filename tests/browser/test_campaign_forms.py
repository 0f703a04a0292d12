"""A campaign's long forms, on a phone: nothing typed is lost, and nothing is done for the wrong army."""

import pytest

from tests.browser import battle_report, night
from tests.browser.test_campaign import BLUES, CAMPAIGN, REDS, dice

pytestmark = pytest.mark.browser


def test_the_long_forms_of_a_campaign(server, new_phone):
    phone = new_phone()
    phone.open(server.set_up_path)
    night.sign_up(phone, "Club admin")
    phone.tap("Create the site admin")
    phone.tap("Start a Grunt campaign")
    phone.fill({"Campaign name": "The Marches"})
    phone.tap("Start the campaign")
    muster_and_fix_a_die(phone)
    for army in (BLUES, "Green Band"):
        found(phone, army)
        phone.tap("Roll the whole army")
    arrange_for_another_army(phone)
    report_with_two_mistakes(phone)
    add_a_unit_by_correction(phone)


def found(phone, army):
    phone.open(CAMPAIGN + "new-army/?for-another")
    phone.fill({"Army name": army})
    phone.tap("Create the army")


def value(phone, label):
    return phone.page.get_by_label(label, exact=True).input_value()


def muster_and_fix_a_die(phone):
    found(phone, REDS)
    for box in phone.page.get_by_role("spinbutton").all():
        box.fill("1")
    phone.page.reload()
    phone.sees("This is what you had typed here")
    phone.tap("Muster with these")
    phone.fill({"Name of General 1": "Rook"})
    phone.page.reload()
    phone.sees("This is what you had typed here")
    phone.tap("All Archers: Soldiers")
    assert value(phone, "Name of Rook") == "Rook"
    assert phone.page.locator("[data-draft-is]:visible").count() == 0
    phone.tap("Save")
    phone.tap("Correct a die of the muster")
    phone.fill({"Attack of Rook": 6})
    phone.look("g30-fix-muster")
    phone.tap("Save the dice")
    phone.sees("Changed the Attack of Rook from 1 to 6.", "15 Archers")


def arrange_for_another_army(phone):
    phone.open(CAMPAIGN + "challenge/")
    phone.sees(f"are against {BLUES}")
    phone.select("The challenger", "Green Band")
    phone.choose(REDS + ", worth")
    phone.look("g31-challenge")
    phone.tap("Set it up now")
    phone.sees("Green Band v Red Host")
    phone.open(CAMPAIGN + "battles/1/handicap/")
    phone.tap("Agree, for Green Band")
    phone.choose("Last")
    phone.page.get_by_label("Archers among the").fill("2")
    phone.unfold("Add a Soldier")
    dice(phone, "Soldier", 1, 1, 1)
    phone.tap("That is my roll: Soldier")
    assert phone.page.get_by_role("spinbutton", name="Archers among the").input_value() == "2"
    phone.look("g32-handicap")
    phone.tap("Take the handicap")
    phone.sees("They pick their territory last")


def report_with_two_mistakes(phone):
    phone.tap("Report it afterwards")
    phone.choose("2", battle_report.row(phone.page, "Turns played"), exact=True)
    battle_report.money(phone, REDS, {"Money spent": 9})
    phone.tap("Save the report")
    phone.sees("How it ended: Choose who won", "Red Host cannot have spent 9")
    battle_report.money(phone, REDS, {"Money spent": ""})
    phone.choose("A draw")
    phone.tap("Save the report")


def add_a_unit_by_correction(phone):
    phone.open(CAMPAIGN + "battles/1/correct/")
    reds = phone.region(f"Joined {REDS}")
    phone.press(reds.locator("summary", has_text="Add a unit"))
    reds.get_by_label("Its rank").select_option("Soldier")
    reds.get_by_label("How it came").select_option("card")
    for stat in ("Attack", "Defense", "Hit Points"):
        reds.get_by_label(stat, exact=True).fill("4")
    phone.tap("Add it", reds)
    phone.sees("Soldier 16")
    phone.look("g33-add-a-unit")
    phone.tap("Preview the correction")
    phone.sees("Soldier 16 (4/4/4, Infantry)")
    phone.fill({"Reason": "A card brought him"})
    phone.tap("Apply the correction")
    phone.sees("Soldier 16.", "A card brought him")
