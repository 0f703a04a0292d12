from rules.grunt.report import Tally
from tests.club import browser, correct
from tests.records import boards, rows


def test_a_campaigns_records_follow_its_battles_and_their_corrections(war):
    general, soldier = war.unit("comets", "General 1"), war.unit("dogs", "Soldier 1")
    first, grunts = war.set_up(), war.units("dogs", "Grunt 24", "Grunt 25")
    war.report(
        ending="castle",
        home={"tallies": {general: Tally(kills=(2, 0, 0, 0))}, "fallen": war.units("comets", "Grunt 1")},
        away={"tallies": {soldier: Tally(kills=(1, 0, 0, 0))}, "fallen": (*grunts, soldier)},
    )
    war.report(war.set_up("kings", "comets"), ending="draw", winner=None)
    assert rows(war.by(), "deadliest") == [
        (1, "General 1", "Comets · General", 2, 2),
        (2, "Soldier 1", "Dogs · Soldier · fallen", 1, 1),
    ]
    assert rows(war.by(), "decorated")[0][-1] == war.now("comets").units[general].points
    assert rows(war.by(), "head-to-head", war.army("comets")) == [
        ("Dogs", "", 1, 0, 0, 1, "Battle 1"),
        ("Kings", "", 0, 1, 0, 0, "Battle 2"),
    ]
    links = {cell.url for each in boards(war.by()) for row in each.rows for cell in row.cells} - {""}
    assert {browser().get(url).status_code for url in links} == {200}

    correct(war, war.withdrawal(first))
    assert rows(war.by(), "deadliest") == []
    assert rows(war.by(), "head-to-head") == [("Comets", "v Kings", 0, 1, 0, 0, "Battle 1")]
