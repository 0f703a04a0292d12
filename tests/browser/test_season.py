import pytest

from tests.browser import night
from tests.browser.night import LEAGUE

pytestmark = pytest.mark.browser


def test_a_swiss_round_with_a_forfeit_and_a_docked_point(server, new_phone):
    organiser, dogs = night.after_round_1(server, new_phone, "organiser", "dogs")
    organiser.tap("Open round 2")
    organiser.tap("Open round 2")
    organiser.unfold("Who came")
    organiser.choose("Swiss")
    organiser.look("s1-method")
    organiser.tap("Pair the round afresh")
    organiser.unfold("Pair two teams by hand")
    organiser.select("At home", "Dogs")
    organiser.select("Away", "Comets")
    organiser.tap("Pair them")
    organiser.sees("Dogs and Comets have met once before.")
    organiser.look("s2-draft")
    organiser.tap("Publish the pairings")

    dogs.open(LEAGUE + "teams/dogs/")
    dogs.tap("Comets Round 2")
    dogs.unfold("Not going to be played")
    dogs.look("s3-forfeit")
    dogs.tap("Dogs forfeit")
    dogs.sees("Dogs forfeited to Comets")

    organiser.open(LEAGUE + "teams/anvils/")
    organiser.unfold("Edit, print and more")
    organiser.tap("Points and attendance")
    organiser.fill({"Points": -1, "Reason": "Unpainted team"})
    organiser.tap("Change their points")
    organiser.look("s4-standing")
    organiser.open(LEAGUE + "settings/")
    organiser.choose("Another order")
    organiser.select("First by", "Points")
    for later in (2, 1):
        organiser.page.locator(f"[name=measure{later}]").select_option(label="Nothing")
    organiser.look("s5-order")
    organiser.tap("Save")
    organiser.go("Table")
    organiser.sees("Anvils and Kings are level on points, so they share a position.", "Unpainted team")
    organiser.look("s6-table")
    assert night.table(organiser)[0] == ("Comets", "+7", "5", "112")


def test_pairing_again_shows_the_bonuses_first(server, new_phone):
    (organiser,) = night.after_round_1(server, new_phone, "organiser")
    night.publish_round_2(organiser)
    organiser.open(LEAGUE + "rounds/2/")
    organiser.tap("Change unplayed pairings")
    organiser.select("At home", "Kings (now v Comets)")
    organiser.select("Away", "Dogs (now v Anvils)")
    organiser.tap("Preview the change")
    organiser.sees("Underdog bonus", "22mc", "10mc")
    organiser.look("s7-re-pair")
    organiser.tap("Change the pairings")
    organiser.sees("Kings get an underdog bonus of 10mc", "Anvils get an underdog bonus of 1mc")
