from collections import Counter
from random import Random

import pytest

from rules.pairing import picking_order, turn


def test_the_lowest_picks_first_and_a_full_tie_goes_by_lot():
    assert picking_order(positions={1: 1, 2: 2, 3: 2, 4: 4}, lots=[3, 1, 4, 2]) == [4, 3, 2, 1]


@pytest.mark.parametrize("count", [3, 5, 7, 9])
def test_whoever_is_picked_none_has_two_byes_before_all_have_had_one(count):
    rng, byes = Random(count), Counter()
    for _ in range(count * 3):
        unpaired = rng.sample(range(1, count + 1), count)
        while (now := turn(unpaired=unpaired, byes=byes)).picker:
            unpaired.remove(now.picker)
            unpaired.remove(rng.choice(now.choices))
        assert unpaired == [now.bye]
        assert byes[now.bye] == min(byes[team] for team in range(1, count + 1))
        byes[now.bye] += 1
