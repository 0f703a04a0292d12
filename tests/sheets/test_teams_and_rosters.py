import pytest

from league.core.competitions.entrants import edit_entrant
from league.dreadball.actions import roster
from league.season.actions import attendance
from league.sheets.actions.imports import undo_import
from rules.refusal import Refusal
from tests.club import browser
from tests.dreadball import example
from tests.sheets.importing import exported, exports, faults, import_sheet, rows, state, undo


def test_a_team_has_its_starter_roster_until_a_sheet_says_otherwise(empty):
    import_sheet(empty, "team,type / Comets,human")
    assert rows(empty, "teams", "type", "cash", "cards", "dice", "ranking") == [("Humans", 0, 2, 1, 100)]
    assert len(rows(empty, "rosters")) == 8


def test_each_import_changes_nothing_when_repeated(resumed):
    before = state(resumed)
    assert [import_sheet(resumed, name).summary for name in ("teams", "rosters", "results")] == ["", "", ""]
    assert state(resumed) == before


def test_a_repeat_changes_nothing_after_play_has_gone_on(resumed):
    resumed.pair("harbour-comets", "deep-anvils", "tunnel-kings", "scrapyard-dogs")
    resumed.report("harbour-comets")
    resumed.settle("harbour-comets")
    before = state(resumed)
    assert [import_sheet(resumed, name).summary for name in ("teams", "rosters", "results")] == ["", "", ""]
    assert state(resumed) == before
    assert "have played or hired here" in faults(resumed, "team,cash / Harbour Comets,99")[0]


def test_imports_are_undone_in_turn(empty):
    seen = []
    for name in ("teams", "rosters", "results"):
        seen.append(exports(empty))
        import_sheet(empty, name)
    while seen:
        undo(empty)
        assert exports(empty) == seen.pop()
    assert not empty.league.rounds.exists()
    import_sheet(empty, "teams")
    assert empty.team("deep-anvils").ranking


def test_undoing_gives_a_team_back_what_its_coach_had_done(club):
    club.give("comets", 30)
    club.step("comets", roster.buy_player, position="jack", name="Newt")
    before = exports(club)
    import_sheet(club, "team,role / Comets,Jack / Comets,Guard")
    assert rows(club, "teams", "team", "cash", "ranking")[1] == ("Comets", 22, 66)
    undo(club)
    assert exports(club) == before


def test_an_import_that_something_rests_on_is_not_undone(founded):
    founded.step("tunnel-kings", lambda _, team: roster.buy_die(founded.by(), team=team))
    with pytest.raises(Refusal, match=r"Undo this first: .*coaching die"):
        undo(founded)


def test_every_fault_is_told_at_once(founded):
    sheet = (
        "team,number,role,rank,xp,advancements"
        " / Deep Anvil,1,Guard,1,0,"
        " / Tunnel Kings,1,Jack,1,0,"
        " / Harbour Comets,1,Guard,2,1.5,Keper"
        " / Harbour Comets,1,Jack,3,0,Skill"
        " / Harbour Comets,15,Striker,2,0,Keeper"
        " / ,2,Striker,,,"
    )
    assert faults(founded, sheet) == [
        "Row 2, column A (team): There is no team called “Deep Anvil”. Did you mean Deep Anvils?",
        "Row 3, column C (role): There is no role among Veer-myn called “Jack”. It can be Guard or Striker.",
        "Row 4, column E (xp): “1.5” is not a whole number.",
        "Row 4, column F (advancements): There is no advancement “Keper”. Did you mean Keeper?",
        "Row 5, column D (rank): With 1 advancement, the rank is 2, not 3. Each rank after 1 brings one.",
        "Row 5, column B (number): Harbour Comets have a number 1 already, in row 4.",
        "Row 6, column B (number): This runs from 1 to 14, so 15 will not do.",
        "Row 6, column F (advancements): This player cannot take Keeper: a Striker cannot have it.",
        "Row 7, column A (team): This cannot be empty.",
    ]


def test_a_roster_keeps_to_its_limits(founded):
    assert faults(founded, "team,role" + " / Harbour Comets,Guard" * 5) == [
        "Row 6, column B (role): Harbour Comets can have 4 Guards at most."
    ]


def test_advancements_change_stats_and_give_the_rank(founded):
    import_sheet(
        founded, 'team,role,advancements / Harbour Comets,Striker,"Skill 3+, +1 speed, Lucky; Lucky"'
    )
    (player,) = founded.now("harbour-comets").roster
    assert (player.rank, player.skill, player.speed, player.value, player.abilities) == (
        5,
        3,
        3,
        30,
        ("really-lucky",),
    )
    assert browser().get(founded.url(f"teams/harbour-comets/players/{player.id}/")).status_code == 200


def test_a_name_that_two_teams_could_mean_is_refused(empty):
    import_sheet(empty, "team,type / O'Neil,Humans / Other,Humans")
    edit_entrant(empty.by(), entrant=empty.team("other"), name="O’Neil", colour="red", opponent_may_act=False)
    assert "“o'neil” could mean O" in faults(empty, "team,cash / o'neil,1")[0]


def test_a_team_twice_or_with_no_type_is_refused(empty):
    first, second = faults(empty, "team,type / Comets, / COMETS,Humans")
    assert first.startswith("Row 2, column B (type): A new DreadBall team needs its type: Humans, ")
    assert second == "Row 3, column A (team): COMETS is in row 2 already."


def test_a_coach_with_an_account_is_not_replaced_by_a_label(club):
    outcome = import_sheet(club, "team,coach / Comets,Somebody")
    assert (outcome.summary, club.team("comets").coach.username) == ("", "comets")
    assert "not Somebody" in outcome.notes[0]


def test_carried_figures_count_in_the_table_and_are_explained(new_grind):
    grind = new_grind(teams={})
    import_sheet(
        grind, "team,carried points,carried difference,carried won,carried lost / A,3,-2,1,2 / B,6,+4,2,0"
    )
    import_sheet(grind, "round,home,away,home score,away score / 4,A,B,2,1")
    assert rows(grind, "standings", "team", "played", "won", "difference", "points") == [
        ("B", 3, 2, 3, 6),
        ("A", 4, 2, -1, 6),
    ]
    assert "Carried in" in browser().get(grind.url("teams/a/")).text
    assert grind.round().number == 4


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_played_league_moves_to_a_new_one(club, new_club, format):
    example.round_1(club)
    example.round_2(club)
    edit_entrant(club.by(), entrant=club.team("dogs"), name="=1+1", colour="red", opponent_may_act=False)
    attendance.rule_on_points(club.by(), team=club.team("kings"), points=-2, reason="Late")
    attendance.withdraw_team(club.by(), team=club.team("anvils"), results="kept")
    other = new_club("other", teams={})
    for name in ("teams", "rosters", "results", "auctions"):
        import_sheet(other, exported(club, name, format))
        assert import_sheet(club, exported(club, name, format)).summary == ""
    assert exports(other) | {"ledger": 0} == exports(club) | {"ledger": 0}
    assert b"\r\n'=1+1," in exported(club, "teams")


def test_the_ledger_has_each_movement_of_cash(club):
    example.round_1(club)
    example.round_2(club)
    ledger = rows(club, "ledger", "team", "round", "change", "cash")
    assert [each[1:] for each in ledger if each[0] == "Comets"] == [
        (0, 0, 0),
        (1, 17, 17),
        (1, -10, 7),
        (1, -6, 1),
        (2, 4, 5),
    ]
    assert {team: cash for team, *_, cash in ledger} == dict(rows(club, "teams", "team", "cash"))


def test_stats_and_values_that_are_not_taken_are_remarked_on(founded):
    notes = import_sheet(
        founded, "team,number,role,advancements,speed,value / Harbour Comets,1,Striker,,3+,15"
    ).notes
    assert "other values than ours for 1 player of Harbour Comets, from row 2" in notes[0]
    assert notes[1].startswith("Column E (speed) was left out")


def test_players_with_no_names_are_known_by_their_numbers(founded):
    import_sheet(founded, "team,number,role / Harbour Comets,1,Jack / Harbour Comets,2,Jack")
    ids = {each.number: each.id for each in founded.now("harbour-comets").roster}
    import_sheet(founded, "team,number,role / Harbour Comets,2,Jack / Harbour Comets,3,Jack")
    assert {each.number: each.id for each in founded.now("harbour-comets").roster} == {2: ids[2], 3: ids[1]}


def test_a_lot_is_not_exported_with_a_buyer_whose_import_was_undone(founded):
    teams = founded.league.imports.get()
    import_sheet(founded, "round,mvp,team,price / 1,Reek Rolat,Tunnel Kings,11")
    undo_import(founded.by(), done=teams)
    assert rows(founded, "auctions", "team", "price") == [(None, 11)]
