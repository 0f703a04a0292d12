import pytest

from tests.browser import night
from tests.browser.shown_scene import LONG

pytestmark = pytest.mark.browser

# A word that is broken over two lines has two boxes.
BROKEN_WORDS = """() => [...document.querySelectorAll(".scoreboard b, .colours h1, .roster b")]
    .flatMap(name => [...name.textContent.matchAll(/\\w+/g)].filter(word => {
        const range = new Range();
        range.setStart(name.firstChild, word.index);
        range.setEnd(name.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(word => word[0]))"""


def test_from_the_fixtures_to_a_match_and_a_roster_that_fits_the_screen(server, new_phone):
    night.set_scene(server, "shown", "tests.browser.shown_scene")
    dogs = night.sign_in(new_phone(), "dogs")

    def look(name):
        dogs.look(name, dark_too=True)
        assert dogs.page.evaluate(BROKEN_WORDS) == []

    dogs.go("Fixtures")
    dogs.tap("My matches")
    look("shown-fixtures")
    dogs.tap("by 8, a landslide")
    dogs.sees("8–0", "#1 Guard kills #1 Guard", "Is this report right?")
    look("shown-match")
    dogs.tap(LONG["comets"])
    dogs.sees("“Wade in.”")
    look("shown-team")
    dogs.open(night.LEAGUE + "teams/kings/")
    last_player, bar = (dogs.page.locator(each).last.bounding_box() for each in (".roster tr", ".bar"))
    assert last_player["y"] + last_player["height"] <= bar["y"]

    dogs.open("/leagues/works/teams/dogs/")
    look("shown-steamjacks")
    dogs.open("/campaigns/war/armies/dogs/")
    look("shown-army")
    dogs.tap("Lost its castle")
    look("shown-battle")
