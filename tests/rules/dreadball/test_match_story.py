from dataclasses import replace
from random import Random
from uuid import UUID

import pytest

from rules.dreadball import scoresheet as taps
from rules.dreadball.match_events import passages
from rules.dreadball.match_story import headline, player_names, sentences
from rules.dreadball.report import Injury, LineUp, Member, Report, Strike, result_of
from tests.rules.dreadball.game import SETTINGS

END, FULL_TIME = taps.Clock(tap="end-rush"), taps.Clock(tap="full-time")
VECTOR, GRIT, FLINT, KNUCKLE = (UUID(int=n) for n in range(4))
TEAMS = {"home": "Vipers", "away": "Wardens"}
LINE_UPS = {
    side: LineUp(
        team=TEAMS[side],
        ranking=100,
        members=tuple(Member(id=id, number=1, name=name, role="Jack") for id, name in players.items()),
    )
    for side, players in (
        ("home", {VECTOR: "Vector", GRIT: "Grit"}),
        ("away", {FLINT: "Flint", KNUCKLE: "Knuckle"}),
    )
}
KILL = Injury(side="away", victim=KNUCKLE, by=GRIT, killed=True)
BY_2 = Report(winner="home", margin=2)


def in_order(*strikes, **more):
    return Report(every_strike=True, strikes=tuple(Strike(*each) for each in strikes), **more)


def told(report, **more):
    result, players = result_of(report, SETTINGS), player_names(LINE_UPS)
    return sentences(result, report, teams=TEAMS, players=players, settings=SETTINGS, **more)[1:]


def events(log, **changes):
    report = replace(taps.Scoreboard(LINE_UPS, SETTINGS, log).report(), **changes)
    found = passages(report, LINE_UPS, log)
    return {each.heading: [(event.when, event.text) for event in each.events] for each in found}


@pytest.mark.parametrize(
    ("report", "score", "tag"),
    [
        (Report(winner="away", margin=3), "by 3", ""),
        (Report(winner="away", margin=3, loser_score=2), "2–5", ""),
        (Report(winner="away", margin=3, loser_score=0), "0–3", ""),
        (in_order(("home", 4), ("away", 1), ("home", 4)), "8–1", "Landslide"),
        (Report(winner="home", margin=2, ending="sudden-death"), "by 2", "Sudden death"),
        (Report(winner="home", ending="no-thrower"), "Won", "Sudden death"),
        (Report(winner="home", ending="conceded"), "Won", "Conceded"),
        (Report(ending="stopped"), "Draw", "Stopped early"),
    ],
)
def test_the_headline_gives_both_scores_only_where_somebody_counted_them(report, score, tag):
    settings = replace(SETTINGS, allow_draws=True, stopped_score_stands=True)
    shown = headline(result_of(report, settings), settings, report)
    assert (shown.score, shown.tag) == (score, tag)


def test_a_whole_match_is_told_with_its_comeback_its_scorer_and_its_dead():
    strikes = ("away", 3, FLINT), ("home", 4, VECTOR), ("home", 2, GRIT), ("home", 4, VECTOR)
    assert told(in_order(*strikes, injuries=(KILL,)), rankings={"home": 100, "away": 122}) == [
        "The winners were outranked by 22mc at kick-off, and came from 3 behind.",
        "Vector struck twice for Vipers, and ended the match with a strike worth 4.",
        "Knuckle of Wardens was killed by Grit.",
    ]


def test_a_margin_alone_says_no_more():
    assert told(BY_2, rankings={"home": 150, "away": 100}) == []
    assert told(BY_2, rankings={"home": 100, "away": 109}) == []


def test_strikes_that_were_only_noted_give_no_order_and_no_exact_count():
    noted = Strike("away", 3, FLINT), Strike("home", 4, VECTOR), Strike("home", 4, VECTOR)
    report = Report(winner="home", margin=7, strikes=noted)
    assert told(report) == ["Vector struck at least twice for Vipers."]
    (passage,) = passages(report, LINE_UPS)
    assert (passage.is_in_order, {each.note for each in passage.events}) == (False, {""})


def test_only_a_strike_that_stopped_play_is_said_to_end_the_match():
    strikes = ("home", 2, VECTOR), ("away", 2, FLINT), ("home", 1, GRIT)
    assert told(in_order(*strikes)) == []
    assert told(in_order(*strikes, ending="sudden-death")) == [
        "Grit of Vipers ended the match with a strike worth 1."
    ]
    assert told(in_order(*strikes, ending="conceded", winner="away")) == []


def test_of_two_who_scored_as_much_the_winner_is_told_of():
    strikes = ("away", 1, FLINT), ("home", 1, GRIT), *[("home", 1, VECTOR)] * 2, ("away", 1, FLINT)
    assert told(in_order(*strikes)) == ["Vector struck twice for Vipers."]


def test_several_dead_are_listed_and_the_injured_are_not():
    hurt = KILL, replace(KILL, victim=FLINT), Injury(side="home", victim=GRIT, by=FLINT)
    assert told(replace(BY_2, injuries=hurt)) == ["Wardens had 2 players killed: Knuckle and Flint."]


STRIKE, DEATH = taps.Strike(player=VECTOR, points=2), taps.Injury(player=KNUCKLE, hits=4, by=GRIT)


@pytest.mark.parametrize(
    "log", [[DEATH, STRIKE], [DEATH, END, STRIKE, FULL_TIME], [DEATH, STRIKE, STRIKE, END]]
)
def test_rushes_that_were_counted_on_the_board_are_not_numbered(log):
    assert events(log)["As it happened"][:2] == [("", "Grit kills Knuckle"), ("", "Vector strikes")]


def test_a_corrected_report_outranks_its_scoresheet():
    assert events([DEATH, END, END, STRIKE], injuries=(replace(KILL, killed=False),)) == {
        "Strike by strike": [("", "Vector strikes")],
        "Injuries and deaths": [("", "Grit injures Knuckle")],
    }


@pytest.mark.parametrize("seed", range(20))
def test_each_event_has_the_rush_and_the_score_that_the_scoreboard_showed(seed):
    rng, board, log, seen = Random(seed), taps.Scoreboard(LINE_UPS, SETTINGS), [END], []
    board.play(END)
    while not board.is_over:
        rush = "14+" if board.is_sudden_death else str(board.rush)
        log.append(taps.Injury(player=KNUCKLE, hits=rng.randint(1, 3)))
        board.play(log[-1])
        seen += [(rush, "")] * (log[-1].hits == 3)
        if board.is_sudden_death or rng.random() < 0.3:
            log.append(taps.Strike(player=rng.choice([VECTOR, FLINT]), points=rng.randint(1, 2)))
            board.play(log[-1])
            seen.append((rush, f"{board.benches['home'].score}–{board.benches['away'].score}"))
        log.append(END)
        board.play(END)
    (passage,) = passages(board.report(), LINE_UPS, log)
    assert [(each.when, each.note) for each in passage.events] == seen
