"""A coach types in a team type, and an organiser approves it."""

import pytest
from playwright.sync_api import expect

from tests.browser.night import LEAGUE
from tests.processes import python

pytestmark = pytest.mark.browser
ANOTHER_LEAGUE = "import django; django.setup(); from tests.club import Club; Club('other', teams={})"


def test_a_coach_checks_the_rebs_and_founds_them_once_they_are_approved(coach, server):
    phone = coach("comets", LEAGUE + "new-team/")
    phone.fill({"Team name": "Free Radicals"})
    phone.choose("Rebs")
    phone.look("types-1-found")
    phone.tap("Create the team")
    worth, sorak = phone.page.locator("#worth"), phone.page.get_by_role("group", name="Position 3")
    expect(worth).to_contain_text("100mc")
    sorak.get_by_label("Cost in mc").fill("12")
    expect(worth).to_contain_text("104mc")
    phone.tap("Send it for approval")
    phone.sees("It is worth 104mc")
    phone.look("types-2-refused")
    sorak.get_by_label("Cost in mc").fill("10")
    sorak.get_by_label("Move").fill("6")
    expect(worth).to_contain_text("100mc")
    phone.tick(phone.page.get_by_label("I have checked"))
    phone.tap("Send it for approval")
    phone.sees("Proposed the team type Rebs")

    organiser = coach("organiser", LEAGUE + "desk/")
    organiser.sees("Move from 5 to 6")
    organiser.look("types-3-desk")
    organiser.tap("Edit or decline")
    organiser.look("types-4-proposal")
    organiser.tap("Approve it")

    phone.open(LEAGUE + "new-team/")
    phone.tap("Create the team")
    phone.tap("Create the team", phone.page.locator("form"))
    phone.sees("Created Free Radicals", "Jack (Sorak)", "100mc")
    phone.look("types-5-team")

    organiser.open(LEAGUE + "rules/content/")
    organiser.tap("Add a team type")
    expect(organiser.page.get_by_text("Add a position").locator("visible=true")).to_have_count(1)
    organiser.look("types-6-blank")

    python(server.data, "-c", ANOTHER_LEAGUE)
    organiser.open("/leagues/other/rules/content/")
    organiser.tap("Copy from another league")
    organiser.tap("Thursday-Night")
    organiser.tick(organiser.page.get_by_label("Rebs"))
    organiser.look("types-7-copy")
    organiser.tap("Copy them")
    organiser.sees("Copied Rebs from Thursday-Night.")
