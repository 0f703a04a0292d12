"""A club arrives in mid-season with a workbook."""

import pytest

from tests.browser.test_grind import set_up
from tests.processes import touchline
from tests.sheets import saving
from tests.sheets.clerk import sample

pytestmark = pytest.mark.browser


def test_a_season_is_imported_matched_and_undone(server, new_phone):
    organiser = set_up(server, new_phone)
    touchline(server.data, "create", "club", "--game", "dreadball")
    organiser.open("/leagues/club/"), organiser.tap("import them from a spreadsheet")
    organiser.look("i1-upload")
    tabs = {name.title(): sample(name) for name in ("teams", "rosters", "results")}
    tabs["Results"][0][-1] = "theirs"
    tabs["Results"].append(["3", "", "Deep Anvils", "Harbour Comets"])
    file = {"name": "league.xlsx", "mimeType": "application/octet-stream", "buffer": saving.workbook(tabs)}
    organiser.page.get_by_label("A file").set_input_files(file)
    organiser.tap("See what it would change"), organiser.sees("no column for “away score”")
    organiser.look("i2-match")
    organiser.select("Column F (theirs)", "away score"), organiser.tap("Check it again")
    organiser.sees("It brings in 4 teams, 4 rosters, 4 results and 1 fixture", "121")
    organiser.look("i3-preview")
    organiser.tap("Import it"), organiser.sees("Report Deep Anvils v Harbour Comets")
    organiser.look("i4-league")
    organiser.open("/leagues/club/data/"), organiser.look("i5-data")
    with organiser.page.expect_download() as download:
        organiser.page.get_by_role("link", name="Standings as csv").click()
    assert "1,Harbour Comets,2,1,0,1,14,8,6,4,121" in download.value.path().read_text("utf-8")
    organiser.tap("Undo this"), organiser.sees("Undid an import")
