from tests.api.client import Script
from tests.sheets import saving
from tests.sheets.importing import exports, faults, import_sheet, rows, undo

TOP = "army,rank,attack,defense,hit points"


def test_an_army_is_founded_once_and_can_be_undone(no_armies):
    import_sheet(no_armies, "army")
    assert import_sheet(no_armies, "army").summary == ""
    undo(no_armies)
    assert exports(no_armies) == {"armies": [], "standings": []}


def test_what_is_left_out_follows_from_the_rules(no_armies):
    import_sheet(
        no_armies,
        saving.workbook(
            {
                "Reds": [
                    ["rank", "att", "def", "hp", "battles"],
                    ["leader", 5, 5, 5, 2],
                    ["Grunts", 2, 2, 2, ""],
                ]
            }
        ),
    )
    assert rows(no_armies, "armies", "army", "name", "movement", "level") == [
        ("Reds", "Leader", 4, 1),
        ("Reds", "Grunt 1", 3, 1),
    ]
    assert rows(no_armies, "standings", "battles", "worth") == [
        (2, 21 + 2 * no_armies.campaign.settings["battle_worth"])
    ]
    (line,) = Script().items(f"campaigns/{no_armies.campaign.slug}/standings")
    assert (line["battles"], line["won"], line["lost"]) == (2, 0, 0)


def test_what_is_illegal_is_refused(no_armies):
    sheet = f"{TOP},level,money / R,Leader,1,1,1,,5 / R,Leader,1,1,1,,6 / R,Grunt,2,2,2,3, / R,Genral,0,1,,,"
    assert faults(no_armies, sheet) == [
        "Row 3, column G (money): This is for the whole army, and row 2 gives it as 5.",
        "Row 3, column B (rank): An army has one Leader, and this one’s is in row 2.",
        "Row 4, column F (level): A Grunt earns no victory points, and stays at level 1.",
        "Row 5, column B (rank): There is no rank “Genral”. Did you mean General?",
        "Row 5, column C (attack): This runs from 1 to 1,000, so 0 will not do.",
        "Row 5, column E (hit points): This cannot be empty.",
    ]


def test_an_army_holds_1000_units(no_armies):
    assert faults(no_armies, TOP + " / R,Grunt,2,2,2" * 1001) == [
        "Row 1002, column A (army): An army holds 1,000 units at most."
    ]


def test_an_imported_army_fights_and_is_then_beyond_a_sheet(grunt):
    import_sheet(grunt, "army")
    grunt.campaign.entrants.filter(slug="host-of-the-fold").update(coach=grunt.by("host-of-the-fold").user)
    grunt.report(grunt.set_up("comets", "host-of-the-fold"))
    assert import_sheet(grunt, "army").summary == ""
    assert "have gone into battle here" in faults(grunt, f"{TOP} / Host of the Fold,Leader,1,1,1")[0]
