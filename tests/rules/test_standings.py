import pytest

from rules.standings import Outcome, standings


def beat(winner, loser, scored=1):
    return [
        Outcome(winner, loser, "won", 2, scored, 0, scored),
        Outcome(loser, winner, "lost", 0, 0, scored, -scored),
    ]


def table(order, *matches, teams=4):
    outcomes = [outcome for match in matches for outcome in match]
    lines = standings(
        rankings={team: team for team in range(teams)}, outcomes=outcomes, order=order.split(",")
    )
    return [(line.position, line.team) for line in lines]


def test_teams_that_nothing_splits_share_a_position():
    assert table("points", beat(0, 1), beat(2, 3)) == [(1, 0), (1, 2), (3, 1), (3, 3)]


@pytest.mark.parametrize(
    ("order", "leader"),
    [("ranking", 3), ("points", 0), ("wins", 0), ("difference", 2), ("scored", 2), ("points_per_match", 2)],
)
def test_each_measure_has_its_own_leader(order, leader):
    assert table(order, beat(0, 1), beat(0, 3), beat(1, 0), beat(2, 3, scored=5))[0] == (1, leader)


def test_head_to_head_counts_only_the_teams_still_level():
    assert table("points,head_to_head", beat(1, 0), beat(0, 2))[:2] == [(1, 1), (2, 0)]


def test_opponents_points_favour_the_harder_draw():
    assert table("points,opponents_points", beat(0, 3), beat(1, 0))[:2] == [(1, 0), (1, 1)]
    assert table("points,opponents_points", beat(0, 3), beat(1, 2), beat(2, 4), teams=5)[2] == (3, 0)
