from random import Random

import pytest

from rules.bracket import Meeting, bracket


def play(seeds, wins, *, third_place=False):
    meetings = {}
    while ties := [
        tie
        for stage in bracket(seeds, meetings, third_place=third_place)
        for tie in stage
        if tie.needs_a_match
    ]:
        meetings |= {(tie.stage, tie.slot): Meeting(*tie.due, True, wins(tie.due)) for tie in ties}
    return bracket(seeds, meetings, third_place=third_place), meetings


def test_the_best_seeds_skip_a_stage_that_is_not_full():
    assert [tie.due for tie in bracket(range(1, 7), {}, third_place=False)[0]] == [(1,), (4, 5), (2,), (3, 6)]


@pytest.mark.parametrize("size", range(2, 41))
def test_any_size_takes_one_match_to_put_each_loser_out(size):
    seeds = list(range(1, size + 1))
    stages, meetings = play(seeds, Random(size).choice)
    losers = [tie.loser for stage in stages for tie in stage if tie.meeting]
    assert (len(meetings), sorted([*losers, stages[-1][0].winner])) == (size - 1, seeds)
    by_form, _ = play(seeds, min, third_place=True)
    assert [tie.due for tie in by_form[-1]] == [(1, 2), (3, 4)][: 1 + (size > 3)]


def test_a_tie_that_both_forfeit_sends_nobody_through():
    stages, _ = play([1, 2, 3, 4], lambda due: None if 1 in due else max(due), third_place=True)
    assert [(tie.winner, tie.meeting) for tie in stages[-1]] == [(3, None), (2, None)]
