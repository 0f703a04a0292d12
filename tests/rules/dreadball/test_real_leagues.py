"""Figures that real leagues published."""

from random import Random

import pytest

from rules.dice import Roll
from rules.dreadball import post_match
from rules.dreadball.report import Injury
from rules.dreadball.result import by_margin, league_points
from rules.refusal import Refusal
from rules.standings import Outcome, standings
from tests.rules.dreadball.game import SETTINGS, enter, new_team, play, shirt


@pytest.mark.parametrize(("margin", "points"), [(7, 3), (-7, 0), (2, 2), (-2, 1), (1, 2)])
def test_a_first_round(margin, points):
    """pcdbl.blogspot.com, August 2013."""
    result = by_margin("home" if margin > 0 else "away", abs(margin))
    assert league_points(result, "home", SETTINGS) == points


@pytest.mark.parametrize("face", range(1, 7))
def test_a_poor_payday_revives_a_striker_on_no_roll(face):
    """obsidian3d.blogspot.com, March 2013."""
    team = new_team("Forge Fathers")
    striker = shirt(team, 7).id
    killed = Injury(side="home", victim=striker, by=None, killed=True)
    play(team, new_team(), winner="home", margin=7, injuries=(killed,))
    enter(team, post_match.bank_revenue(team, roll=Roll((1, 1, 1))))
    enter(team, post_match.roll_revival(team, player=striker, roll=Roll((face,))))
    with pytest.raises(Refusal, match=f"costs {9 + face}mc, and the team has 3mc"):
        post_match.revive(team, player=striker)


def test_a_table_by_points_then_strike_difference():
    """playerswantedcollectibles.com."""
    points = [23, 22, 20, 19, 18, 17, 17, 16, 14, 12, 12, 12, 11, 11, 11, 9]
    difference = [43, 23, 14, 19, 19, 14, 8, -11, -11, 3, -3, -9, -4, -8, -23, -16]
    shuffled = Random(1).sample(range(16), 16)
    lines = standings(
        rankings={team: 100 + team for team in shuffled},
        outcomes=[Outcome(team, None, "won", points[team], difference=difference[team]) for team in shuffled],
        order=["points", "difference", "ranking"],
    )
    assert [(line.team, line.position) for line in lines] == [(n, n + 1) for n in range(16)]
