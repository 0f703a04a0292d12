import pytest

from campaigns.actions import armies
from campaigns.queries.kingdom_names import suggested_name
from league.core.competitions import entrants
from rules.refusal import Refusal
from tests.club import browser
from tests.forms import opened
from tests.sheets.importing import faults, import_sheet, rows, undo

TOP = "army,rank,attack,defense,hit points,kingdom"


def test_two_who_open_the_page_at_once_are_given_different_names_and_colours(grunt):
    forms = [opened(browser(name), grunt.url("new-army/")) for name in ("comets", "dogs")]
    for form, name in zip(forms, ("Reds", "Blues"), strict=True):
        assert form.type(name=name).save().status_code == 302
    assert [grunt.army(slug).kingdom for slug in ("reds", "blues")] == ["Greyvale", "Ashfell"]
    colours = [grunt.army(slug).colour for slug in ("reds", "blues", "comets", "dogs")]
    assert colours[0] != colours[1]
    assert not set(colours[:2]) & set(colours[2:])


def test_a_double_tap_founds_one_army(grunt):
    form = opened(browser("dogs"), grunt.url("new-army/")).type(name="Reds", kingdom="Fen")
    assert [form.save().status_code for _ in range(2)] == [302, 302]
    assert grunt.campaign.actions.filter(summary="Created Reds, who hold Fen.").count() == 1


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" FEN ", "Dogs already hold a kingdom called Fen"),
        ("kings", "Kings already hold a kingdom called Kings"),
        ("x" * 31, "30 characters at most"),
        (" ", "cannot be empty"),
    ],
)
def test_a_name_is_short_and_its_own(grunt, name, reason):
    grunt.step("dogs", armies.name_kingdom, kingdom="Fen")
    with pytest.raises(Refusal, match=reason):
        grunt.step("comets", armies.name_kingdom, kingdom=name)


def test_only_its_commander_or_an_organiser_renames_it(grunt):
    with pytest.raises(Refusal):
        grunt.step("comets", armies.name_kingdom, by="dogs", kingdom="Mud")
    grunt.step("comets", armies.name_kingdom, kingdom="fen")
    (done,) = grunt.step("comets", armies.name_kingdom, by="organiser", kingdom="Fen")
    assert done.summary == "Renamed the kingdom of Comets from fen to Fen."


def test_a_stale_page_does_not_rename_it_unseen(grunt):
    form = opened(browser("comets"), grunt.url("armies/comets/kingdom/"))
    grunt.step("comets", armies.name_kingdom, by="organiser", kingdom="Fen")
    assert form.type(kingdom="Moor").save().status_code == 409
    assert grunt.army("comets").kingdom == "Fen"


def test_disbanding_an_army_frees_its_kingdom(grunt):
    grunt.step("dogs", armies.name_kingdom, kingdom="Greyvale")
    assert suggested_name(grunt.campaign) == "Ashfell"
    entrants.disband(grunt.by(), entrant=grunt.army("dogs"))
    assert suggested_name(grunt.campaign) == "Greyvale"


def test_a_sheet_names_only_the_kingdoms_that_have_no_name(new_grunt):
    club = new_grunt(teams=())
    import_sheet(club, f"{TOP} / Reds,Leader,1,1,1,")
    assert "kingdom" not in rows(club, "armies")[0]
    import_sheet(club, f"{TOP} / Reds,Leader,1,1,1,Fen / Blues,Leader,1,1,1,Moor")
    import_sheet(club, f"{TOP} / Reds,Leader,1,1,1,Marsh")
    assert rows(club, "armies", "army", "kingdom") == [("Blues", "Moor"), ("Reds", "Fen")]
    sheet = f"{TOP} / A,Leader,1,1,1,fen / B,Leader,1,1,1,Up / B,Grunt,2,2,2,Down"
    assert faults(club, sheet) == [
        "Row 2, column F (kingdom): Reds already hold a kingdom called Fen.",
        "Row 4, column F (kingdom): This is for the whole army, and row 3 gives it as Up.",
    ]
    undo(club)
    assert rows(club, "armies", "army", "kingdom") == [("Reds", None)]


def test_an_unnamed_kingdom_cannot_come_by_another_s_name_through_its_army(grunt):
    def rename(slug):
        entrants.edit_entrant(grunt.by(), entrant=grunt.army(slug), opponent_may_act=False, **fen)

    fen = {"name": "FEN", "colour": "red"}
    grunt.step("dogs", armies.name_kingdom, kingdom="Fen")
    assert "Dogs already hold" in faults(grunt, f"{TOP} / FEN,Leader,1,1,1,")[0]
    with pytest.raises(Refusal, match="Dogs already hold"):
        rename("kings")
    grunt.step("kings", armies.name_kingdom, kingdom="Moor")
    rename("kings")
    assert grunt.army("kings").name == "FEN"
