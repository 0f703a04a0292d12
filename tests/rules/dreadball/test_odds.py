"""The simulations roll dice as the rulebook says, and share no code with the odds."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest
from pytest import approx  # noqa: PT013

from rules.dreadball import odds
from rules.refusal import Refusal

ROLLS = 20_000
# Four standard errors, at worst.
NEAR = 2 / ROLLS**0.5


@cache
def rolled(dice, stat, seed):
    rng, counts = Random(seed), []
    for _ in range(ROLLS):
        left, got = dice, 0
        while left:
            face = int(rng.random() * 6) + 1
            got += face >= stat
            left -= face != 6
        counts.append(got)
    return counts


def share(happened):
    return approx(sum(happened) / ROLLS, abs=NEAR)


@cache
def exactly(count, dice, stat):
    """By following every face of every die."""
    if count < 0 or not dice:
        return float(count == 0)
    return sum(exactly(count - (face >= stat), dice - (face != 6), stat) for face in range(1, 7)) / 6


def test_three_dice_at_4_succeed_seven_times_in_eight():
    assert odds.simple(odds.successes(3, 4), need=1)[0] == 0.875


@pytest.mark.parametrize("stat", range(1, 7))
def test_successes_agree_with_following_every_face(stat):
    for dice in (0, 1, 2, 5, 30):
        spread = [*odds.successes(dice, stat), *[0] * 40]
        assert spread[:40] == approx([exactly(count, dice, stat) for count in range(40)], abs=1e-12)
        assert sum(spread) == approx(1, abs=1e-12)


@pytest.mark.parametrize(("dice", "stat", "need"), [(3, 4, 2), (1, 5, 1), (4, 3, 3), (0, 4, 1)])
def test_a_simple_test_agrees_with_simulation(dice, stat, need):
    rolls = rolled(dice, stat, 1)
    assert odds.simple(odds.successes(dice, stat), need=need) == (
        share(got >= need for got in rolls),
        share(got >= 2 * need for got in rolls),
    )


@pytest.mark.parametrize(("ours", "theirs"), [((3, 4), (3, 3)), ((1, 5), (0, 4)), ((0, 4), (0, 4))])
def test_an_opposed_test_agrees_with_simulation(ours, theirs):
    rolls = list(zip(rolled(*ours, 1), rolled(*theirs, 2), strict=True))
    assert vars(odds.opposed(odds.successes(*ours), odds.successes(*theirs))) == {
        "win": share(a > b for a, b in rolls),
        "double": share(a > b and a >= 2 * b for a, b in rolls),
        "draw": share(a == b for a, b in rolls),
    }


@pytest.mark.parametrize("free", [0, 1])
def test_a_slam_through_to_injury_and_death_agrees_with_simulation(free):
    slam, dodge, armour = (5, 3), (2, 4), (3, 5)
    rolls = zip(rolled(*slam, 1), rolled(*dodge, 2), rolled(*armour, 3), strict=True)
    hits = Counter(min(4, max(0, a - b - saved - free)) if a >= 2 * b else 0 for a, b, saved in rolls)
    spread = odds.injuries(*(odds.successes(*each) for each in (slam, dodge, armour)), free=free)
    assert spread == approx([hits[n] / ROLLS for n in range(5)], abs=NEAR)
    assert sum(spread) == approx(1)


def test_the_referee_agrees_with_counting_the_faces():
    assert odds.referee(1) == approx([3 / 6, 1 / 6, 1 / 6, 1 / 6, 0])
    turns = Counter(min(4, a + b) for a in (1, 2, 3, 0, 0, 0) for b in (1, 2, 3, 0, 0, 0))
    assert odds.referee(2) == approx([turns[n] / 36 for n in range(5)])


@pytest.mark.parametrize(
    ("test", "role", "threats", "dice"),
    [
        (odds.EVADE, "Striker", 0, 4),
        (odds.EVADE, "Jack", 5, 1),
        (odds.PICK_UP, "Keeper", 0, 2),
        (odds.SLAM, "Keeper", 1, 3),
        (odds.ARMOUR, "Guard", 2, 4),
    ],
)
def test_role_and_threats_change_the_dice(test, role, threats, dice):
    assert odds.size(odds.pool(test, role=role, threats=threats)) == dice


@pytest.mark.parametrize(
    ("test", "role"), [(odds.SLAM, "Striker"), (odds.CATCH, "Guard"), (odds.THROW, "Keeper")]
)
def test_a_role_cannot_take_another_roles_test(test, role):
    with pytest.raises(Refusal, match=f"A {role} cannot"):
        odds.pool(test, role=role)


def test_a_throw_loses_a_die_every_three_hexes():
    assert [odds.throw_dice(hexes) for hexes in range(1, 10)] == [3, 3, 3, 2, 2, 2, 1, 1, 1]


def test_each_six_that_is_typed_needs_another_die():
    assert odds.count_successes([6, 4, 2, 6, 1], dice=3, stat=4) == 3
    with pytest.raises(Refusal, match="1 more for 1 six, and you gave 3"):
        odds.count_successes([6, 4, 2], dice=3, stat=4)


@pytest.mark.parametrize(("dice", "referees"), [(3, 3), (4, 1), (0, 2)])
def test_distracting_the_ref_agrees_with_following_every_face(dice, referees):
    turns = Counter()
    for ours, theirs, first, second in product(range(30), range(30), *[(1, 2, 3, 0, 0, 0)] * 2):
        if ours > theirs and ours >= 2 * theirs:
            off = 0
        elif ours >= theirs:
            off = first
        else:
            off = 4 if theirs >= 2 * ours else min(4, first + second)
        turns[off] += exactly(ours, dice, 4) * exactly(theirs, referees, 4) / 36
    cost = odds.distraction(odds.successes(dice, 4), odds.successes(referees, 4))
    assert cost == approx([turns[n] for n in range(5)], abs=1e-12)


def test_threats_take_two_of_the_referees_dice_at_most():
    assert [odds.size(odds.remain_calm(threats)) for threats in range(4)] == [3, 2, 1, 1]
