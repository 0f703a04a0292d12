from rules.grind.match_story import passages, sentences
from rules.grind.report import Goal, Report
from rules.grind.steamjacks import Steamjack
from rules.results import Result

TEAMS = {"home": "Cogs", "away": "Stokers"}
LOAD_OUTS = {
    "home": [Steamjack(number=1, name="Lug"), Steamjack(number=2, name="Flue")],
    "away": [Steamjack(number=1, name="Runner")],
}
GOALS = (
    Goal(by="home", steamjack=1, period=2),
    Goal(by="away", steamjack=1, period=1),
    Goal(by="home", steamjack=1, period=3),
)


def told(home, away, *goals):
    report = Report(home_score=home, away_score=away, goals=goals)
    return sentences(Result(home, away, "home"), report, TEAMS, LOAD_OUTS)[1:]


def test_a_whole_match_is_told_with_its_comeback_and_its_scorer():
    assert told(2, 1, *GOALS) == [
        "The winners were 0–1 down after the first period.",
        "Lug scored twice for Cogs.",
        "Lug of Cogs scored the winner.",
    ]


def test_goals_that_nobody_noted_leave_the_periods_and_the_counts_in_doubt():
    assert told(1, 0) == []
    assert told(4, 1, *GOALS[:2], GOALS[0]) == ["Lug scored at least twice for Cogs."]


def test_an_own_goal_is_no_credit_to_its_steamjack_and_counts_for_the_other_side():
    own = Goal(by="away", steamjack=1, is_own_goal=True)
    assert told(2, 0, own, own) == ["Stokers gave away 2 own goals."]
    (passage,) = passages(Report(home_score=1, away_score=0, goals=(own,)), LOAD_OUTS, is_in_order=True)
    assert [(each.side, each.text, each.figure) for each in passage.events] == [
        ("home", "Own goal by #1 Runner", "1–0")
    ]


def test_typed_goals_go_by_period_with_no_running_score():
    report = Report(home_score=3, away_score=1, goals=(Goal(by="home"), *GOALS))
    found = passages(report, LOAD_OUTS, is_in_order=False)
    assert [(each.heading, event.text, event.figure) for each in found for event in each.events] == [
        ("First period", "#1 Runner scores", ""),
        ("Second period", "Lug scores", ""),
        ("Sudden death", "Lug scores", ""),
        ("Other goals", "A goal", ""),
    ]
