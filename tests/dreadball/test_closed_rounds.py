"""After a correction, a closed round's table is that of a season which was reported rightly."""

import pytest

from league.dreadball.actions import post_match
from league.season.queries.season import Season
from tests.club import correct, correct_step, undo_correction
from tests.core.archiving import copy_of

pytestmark = pytest.mark.postgresql("It moves rankings in the database.")


def play(club, margin, comets, dogs):
    """Round 1 closes with those revenue dice, and Comets are given more in round 2."""
    club.pair()
    club.report("comets", margin=margin)
    club.step("dogs", post_match.name_man_of_the_match)
    for slug, roll in (("comets", comets), ("dogs", dogs)):
        if roll:
            club.step(slug, post_match.bank_revenue, **roll)
    club.pair()
    club.give("comets", 30)
    club.pair()
    return club


def closed(club):
    season = Season(club.by().competition)
    tables = (
        {team.slug: line.ranking for team, line in season.table_after(each)} for each in season.rounds[:2]
    )
    return [(each["comets"], each["dogs"]) for each in tables]


@pytest.mark.parametrize("typed", [{"faces": [6, 5, 4]}, {"total": 15}])
def test_a_landslide_that_was_only_a_win(new_club, typed):
    club = play(new_club(), 7, typed, None)
    assert closed(club) == [(115, 100), (145, 100)]
    correct(club, club.change(club.match("comets", 1), margin=6))
    if "total" in typed:
        club.step("comets", post_match.bank_revenue, faces=[6, 5])
    club.step("dogs", post_match.bank_revenue, faces=[3])
    right = play(new_club("right"), 6, {"faces": [6, 5]}, {"faces": [3]})
    assert closed(club) == closed(right) == [(111, 103), (141, 103)]
    undo_correction(club)
    assert closed(club) == [(115, 100), (145, 100)]


def test_an_owed_die_that_is_undone_leaves_the_closed_rounds_again(club):
    play(club, 7, {"faces": [6, 5, 4]}, None)
    correct(club, club.change(club.match("comets", 1), margin=6))
    club.step("dogs", post_match.bank_revenue, faces=[3])
    club.undo("dogs")
    assert closed(club) == [(111, 100), (141, 100)]


def test_a_corrected_step_moves_only_the_rounds_that_closed_after_it_even_in_a_copy(club):
    play(club, 7, {"faces": [6, 5, 4]}, None)
    club.league = copy_of(club.by())
    correct_step(club, club.team("comets").actions.get(verb="adjust_holdings"))
    assert closed(club) == [(115, 100), (115, 100)]


def test_revenue_that_is_reversed_leaves_the_closed_rounds(club):
    play(club, 2, {"faces": [1, 4]}, {"faces": [5]})
    assert closed(club) == [(105, 105), (135, 105)]
    correct(club, club.change(club.match("comets", 1), winner="away", margin=7))
    assert closed(club) == [(100, 105), (130, 105)]
