import pytest

from rules.odds import at_least, spread_of, total_of
from rules.refusal import Refusal

COIN = [0.5, 0.5]


def test_no_dice_total_nothing():
    assert total_of([], up_to=5) == [1]


def test_a_spread_that_is_cut_short_still_gives_exact_chances():
    assert at_least(total_of([COIN] * 4, up_to=2), 2) == 11 / 16


def test_needing_nothing_is_certain_and_needing_too_much_is_impossible():
    assert (at_least(COIN, 0), at_least(COIN, 2)) == (1, 0)


def test_outcomes_beyond_either_end_count_as_that_end():
    assert spread_of([(-3, 0.25), (1, 0.25), (9, 0.5)], most=2) == [0.25, 0.25, 0.5]


def test_a_roll_has_30_dice_at_most():
    assert total_of([COIN] * 30, up_to=30)[30] == 0.5**30
    with pytest.raises(Refusal, match="30 dice"):
        total_of([COIN] * 31, up_to=30)
