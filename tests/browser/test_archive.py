import pytest

from tests.browser import night
from tests.browser.night import LEAGUE

pytestmark = pytest.mark.browser


def test_an_organiser_loads_an_archive_after_choosing_the_wrong_file(server, new_phone):
    (organiser,) = night.after_round_1(server, new_phone, "organiser")
    organiser.open(LEAGUE)
    archive = organiser.page.evaluate("fetch('archive/').then(answer => answer.text())").encode()
    organiser.open("/load-archive/")
    for data, told in ((archive[:-9], "cut short"), (archive, "Give each coach the claim link")):
        organiser.look("load-archive")
        chosen = {"name": "league.json", "mimeType": "application/json", "buffer": data}
        organiser.page.get_by_label("Archive", exact=True).set_input_files(chosen)
        organiser.tap("Load it")
        organiser.sees(told)
