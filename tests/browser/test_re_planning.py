import pytest

from tests.browser import night
from tests.browser.night import LEAGUE

pytestmark = pytest.mark.browser


def test_a_withdrawal_plans_the_round_robin_again_after_a_preview(server, new_phone):
    organiser, dogs = night.after_round_1(server, new_phone, "organiser", "dogs")
    organiser.open(LEAGUE + "plan/")
    organiser.tap("Plan the rounds")
    dogs.open(LEAGUE + "fixtures/?coming")
    dogs.open(dogs.page.locator(".result", has_text="Dogs").filter(has_text="Kings").get_attribute("href"))
    dogs.unfold("Agree a time")
    dogs.fill({"Day and time": "2099-03-05T19:30"})
    dogs.tap("Propose it")

    organiser.open(LEAGUE + "teams/kings/standing/")
    organiser.tap("Withdraw, and keep their results")
    organiser.sees("What would go", "Thursday 5 March 2099", "The rounds to come")
    organiser.look("r1-withdrawal")
    organiser.tap("Withdraw Kings")
    organiser.sees("Kings have withdrawn")
    dogs.open(LEAGUE)
    dogs.sees("The fixtures of Dogs have changed", "Dropped the time proposed")
    dogs.look("r2-told")

    organiser.open(LEAGUE + "next-round/")
    organiser.tap("Open round 2")
    organiser.unfold("Who came")
    for name in ("Comets", "Dogs"):
        organiser.untick(organiser.page.get_by_role("checkbox", name=name))
    organiser.tap("Pair the round afresh")
    organiser.sees("A round needs two teams or more.")
    assert not organiser.page.get_by_role("checkbox", name="Dogs").is_checked()
    organiser.look("r3-refused")
