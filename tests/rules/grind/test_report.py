from dataclasses import replace

import pytest

from rules.grind.report import EXTRA_TIME, Goal, Report, Settings, by_period, league_points, result_of, tell
from rules.refusal import Refusal

NAMES = {"home": "Cogs", "away": "Kettles"}
SETTINGS = Settings(
    points_win=3,
    points_sudden_death_win=2,
    points_sudden_death_loss=1,
    points_loss=0,
    points_draw=1,
    allow_draws=False,
)


def result(home, away, *goals, settings=SETTINGS, **more):
    return result_of(Report(home_score=home, away_score=away, goals=goals, **more), NAMES, settings)


def points(result):
    return league_points(result, "home", SETTINGS), league_points(result, "away", SETTINGS)


def test_a_score_is_all_that_is_needed():
    assert (points(result(1, 3)), tell(result(1, 3), NAMES)) == ((0, 3), "Kettles beat Cogs 3–1")


def test_sudden_death_splits_the_points_two_to_one():
    assert (
        points(result(2, 1, sudden_death=True))
        == points(result(1, 0, Goal(by="home", period=EXTRA_TIME)))
        == (2, 1)
    )


def test_a_league_with_a_time_limit_can_draw():
    assert points(result(2, 2, settings=replace(SETTINGS, allow_draws=True))) == (1, 1)


def test_an_own_goal_counts_for_the_opponent_in_its_period():
    goals = (Goal(by="away", period=1, is_own_goal=True), Goal(by="home", period=2))
    assert result(2, 0, *goals).winner == "home"
    assert by_period(Report(home_score=2, away_score=0, goals=goals)) == {
        "First period": (1, 0),
        "Second period": (1, 0),
    }
    assert by_period(Report(home_score=3, away_score=0, goals=goals)) == {}


@pytest.mark.parametrize(
    ("score", "goals", "sudden_death", "why"),
    [
        ((1, 1), [], False, "goes to sudden death"),
        ((3, 1), [], True, "ahead by 1"),
        ((-1, 0), [], False, "below 0"),
        ((20, 1), [], False, "20 goals at most"),
        ((12, 0), [Goal(by="home", period=1)] * 11, False, "a period holds 10"),
        (
            (1, 0),
            [Goal(by="home", is_own_goal=True)],
            False,
            "1 goal for Kettles, and the score gives them 0",
        ),
        ((2, 1), [Goal(by="away", period=EXTRA_TIME)], False, "must be the winners"),
        ((2, 1), [Goal(by="home", period=EXTRA_TIME)] * 2, False, "only one"),
        ((1, 0), [Goal(by="home", period=2)], True, "one of their goals came then"),
        ((1, 0), [Goal(by="home", steamjack=6)], False, "five steamjacks"),
    ],
)
def test_a_report_that_cannot_be_true_is_refused(score, goals, sudden_death, why):
    with pytest.raises(Refusal, match=why):
        result(*score, *goals, sudden_death=sudden_death)
