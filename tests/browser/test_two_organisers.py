import pytest

from tests.browser import night
from tests.browser.night import LEAGUE

pytestmark = pytest.mark.browser


def test_a_second_ruling_and_a_changed_draft_are_shown_first(server, new_phone):
    one, other = night.after_round_1(server, new_phone, "organiser", "organiser")
    for phone, reason in ((one, "Unpainted team"), (other, "Not painted")):
        phone.open(LEAGUE + "teams/anvils/standing/")
        phone.fill({"Points": -1, "Reason": reason})
    one.tap("Change their points")
    other.tap("Change their points")
    other.sees("Nothing was saved", "−1 for “Unpainted team”")
    other.look("o1-ruling")

    one.open(LEAGUE + "next-round/")
    one.tap("Open round 2")
    one.tap("Draw the rest")
    # With no signal, the page cannot follow the draft.
    other.page.route("**/*since=*", lambda route: route.fulfill(status=204))
    other.open(LEAGUE + "rounds/2/")
    one.unfold("Pair two teams by hand")
    one.select("At home", "Dogs")
    one.select("Away", "Comets")
    one.tap("Pair them")
    other.tap("Publish the pairings")
    other.sees("Nothing was published", "New: Dogs v Comets")
    other.look("o2-publish")


def test_a_disputes_notice_reads_as_one_sentence(server, new_phone):
    organiser, dogs = night.after_round_1(server, new_phone, "organiser", "dogs")
    dogs.open(LEAGUE + "matches/1/dispute/")
    dogs.fill({"What is wrong?": "It was closer"})
    dogs.tap("Dispute it")
    with organiser.page.expect_response(lambda answer: "since=" in answer.url) as poll:
        organiser.open(LEAGUE + "desk/")
    assert poll.value.status == 204
    organiser.open(LEAGUE + "next-round/")
    organiser.sees("Dogs dispute the report of")
    link = organiser.page.locator(".notice a").first
    assert link.evaluate("link => getComputedStyle(link).display") == "inline"
    organiser.look("o3-dispute")
