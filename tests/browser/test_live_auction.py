import pytest

from tests.browser import night
from tests.browser.night import LEAGUE
from tests.processes import python

pytestmark = pytest.mark.browser
DEADLINE_NOW = """
import django; django.setup()
from django.utils import timezone
from league.dreadball.models import Auction
Auction.objects.filter(round__number=2).update(deadline=timezone.now())
"""


def test_two_phones_bid_against_each_other_and_the_big_screen_follows(server, new_phone):
    organiser, kings, dogs = night.after_round_1(server, new_phone, "organiser", "kings", "dogs")
    night.publish_round_2(organiser)
    organiser.go("Auction")
    organiser.tap("Choose the MVPs")
    organiser.page.get_by_label("Place of Number 88").fill("1")
    organiser.look("70-on-offer")
    organiser.tap("Save")
    organiser.tap("Set a deadline")
    organiser.fill({"Deadline": "2099-01-01T19:00"})
    organiser.look("74-deadline")
    organiser.tap("Save the deadline")
    screen = new_phone()
    screen.open(LEAGUE + "auction/2/screen/")
    for phone in (kings, dogs):
        phone.open(LEAGUE + "auction/")

    # Nobody loads a page again from here on.
    dogs.fill({"A higher bid": 9})
    dogs.tap("Bid that")
    screen.sees("Dogs lead at 9mc")
    kings.sees("Bid 10mc")
    kings.look("71-bidding")
    kings.fill({"A higher bid": 12})
    organiser.sees("Dogs lead at 9mc")
    organiser.page.get_by_label("Bidder").select_option(label="Dogs (up to 11mc)")
    organiser.fill({"Amount": 11})
    organiser.look("72-calling")
    organiser.tap("Enter the bid")
    kings.sees("Dogs lead at 11mc")
    kings.tap("Bid that")
    dogs.sees("The next bid is 13mc, which is more than Dogs can spend")
    screen.sees("Kings lead at 12mc")
    screen.look("73-screen")
    organiser.tap("Close the lot")
    for phone in (screen, kings, dogs):
        phone.sees("Kings, for 12mc")
    dogs.tap("Bid 11mc")
    # A half-typed bid does not hold a phone on a lot that has closed.
    organiser.sees("Dogs lead at 11mc")
    organiser.page.get_by_label("Bidder").select_option(index=1)
    organiser.fill({"Amount": 999})
    organiser.tap("Enter the bid")
    organiser.sees("A bid of 999mc")
    organiser.fill({"Amount": 99})

    python(server.data, "-c", DEADLINE_NOW)
    organiser.sees("On offer in round 3")
    # Nor does a refusal outlast the lot that it was about.
    assert "999mc" not in organiser.page.inner_text("main")
    screen.sees("The auction is over", "Dogs, for 11mc")
