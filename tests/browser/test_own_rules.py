"""House rules, a league's own content, friendlies and exhibitions."""

import pytest

from tests.browser import night
from tests.browser.night import LEAGUE

pytestmark = pytest.mark.browser


def test_an_organiser_makes_the_league_their_own(server, new_phone):
    (phone,) = night.after_round_1(server, new_phone, "organiser")
    phone.go("Rules")
    phone.tap("Change the rules")
    phone.unfold("The bonus and the auction")
    phone.page.get_by_label("Drop in an unsold").fill("1")
    phone.untick(phone.page.get_by_label("A team may bid its cash"))
    phone.look("80-change-rules")
    phone.tap("Save the changes")
    phone.sees("Our default is 2.", "Our default is yes.")

    phone.tap("Team types, MVPs and tables")
    phone.tap("Choose the seasons")
    phone.tick(phone.page.get_by_label("Staff for sale"))
    phone.look("80-seasons")
    phone.tap("Save")
    phone.tap("Add an MVP")
    phone.fill(
        {"Name": "Local hero", "Move": 6, "List price": 9}
        | dict.fromkeys(["Strength", "Speed", "Skill", "Armour"], 4)
    )
    phone.select("Role", "Jack")
    phone.tick(phone.page.get_by_label("Grizzled"))
    phone.look("81-new-mvp")
    phone.tap("Save")
    phone.look("82-content")
    phone.tap("Edit the Guard table")
    phone.select("On a 1", "Gotcha!")
    phone.look("83-table")
    phone.tap("Save")
    phone.go("Rules")
    phone.sees("The MVP Local hero is this league’s own.", "Guard table: a 1 gives Gotcha!")
    phone.look("84-rules")

    phone.open(LEAGUE + "teams/anvils/")
    phone.unfold("Edit, print and more")
    phone.tap("Adjust the team")
    phone.unfold("Cash, cards and dice")
    phone.page.get_by_label("Change in cash").fill("5")
    phone.page.get_by_label("Reason").first.fill("Best painted")
    phone.look("85-adjust")
    phone.tap("Adjust")
    phone.tap("Buy, release or undo")
    phone.tap("Buy: Cheerleader")
    phone.unfold("How the ranking adds up")
    phone.sees("116mc", "1 staff", "Best painted")
    phone.look("86-team")

    phone.open(LEAGUE + "fixtures/")
    phone.tap("Start a friendly")
    phone.select("Against", "Kings")
    phone.look("87-friendly")
    phone.tap("Start the friendly")
    phone.sees("Anvils v Kings", "NOT PLAYED YET")


def test_two_coaches_build_an_exhibition(server, new_phone):
    first, second = night.after_round_1(server, new_phone, "kings", "dogs")
    first.open("/")
    first.tap("DreadBall: a one-off match")
    first.tap("Or play an exhibition")
    first.unfold("Give them names")
    first.fill(
        {
            "Extra budget for each side, in mc": 25,
            "Your team’s name": "Reds",
            "Your friend’s team’s name": "Greens",
        }
    )
    first.select("Your friend’s team", "Humans")
    first.tick(first.page.get_by_label("extra players"))
    first.look("90-new-exhibition")
    first.tap("Build the sides")
    first.unfold("Bring in your friend")
    sheet = first.page.get_by_label("Link to follow it").input_value()
    second.open(first.page.get_by_label("Link for your friend").input_value())
    first.look("91-exhibition")
    second.tap("Take over the team")
    second.tap("Buy a Jack for Greens")
    second.tap("Open the auction")
    second.tap("Bid 11mc")

    first.select("Player of Reds to advance", "#6 Striker")
    first.tap("Roll: 5mc")
    night.advance(first, "Striker", 2)
    first.tap("Open the auction")
    first.tap("Close the lot for Buzzcut")
    reader = new_phone()
    reader.open(sheet)
    reader.sees("Jump", "Buzzcut")
    assert reader.page.get_by_role("region", name="Greens").locator(".stats b").all_inner_texts()[:4] == [
        "11",
        "0",
        "8",
        "6",
    ]
    reader.look("92-sheet")
