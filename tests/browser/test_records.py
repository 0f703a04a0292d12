import pytest
from playwright.sync_api import expect

from tests.browser.night import LEAGUE, set_scene

pytestmark = pytest.mark.browser


def test_a_visitor_reads_the_records_and_picks_out_a_team(server, new_phone):
    set_scene(server, "round-2")
    visitor = new_phone()
    visitor.open(LEAGUE)
    visitor.go("Records")
    visitor.sees("Top scorers", "free agent for Kings")
    visitor.look("records-players")
    visitor.tap("Graveyard")
    visitor.sees("Revived for 10mc")
    visitor.look("records-graveyard")
    visitor.tap("Charts")
    visitor.tap("Kings", visitor.region("Ranking by round"))
    expect(visitor.page.locator("#position .picked text")).to_have_text("KI")
    visitor.sees("Kings, round by round")
    visitor.look("records-charts")
