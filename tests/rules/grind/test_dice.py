"""The first five are the examples in the publisher's tutorial, privateerpress.com/grind/grind-tutorial."""

from collections import Counter
from itertools import product

import pytest

from rules.grind.dice import Dice, check_action_dice, grinder_goes, pushed, stopping_dice, succeeds
from rules.grind.steamjacks import CRUSHER, RUNNER, Arm, Steamjack
from rules.refusal import Refusal

INTERCEPTOR = Arm(name="Interceptor", chassis="Runner", type="control", stop_dice=2)
GYRO_SHOT = Arm(name="Gyro Shot", chassis="Runner", type="ranged")
STOPPER = Steamjack(number=1, name="Runner", arms=(INTERCEPTOR, GYRO_SHOT))
ACTION, BOOST, POWER = (0, 0, 0, 1, 1, 2), (0, 0, 1, 1, 1, 2), (0, 1, 1, 1, 1, 2)


def test_8_strikes_push_a_crusher_4_spaces():
    assert pushed(8, armor=CRUSHER.armor) == 4


def test_4_strikes_push_a_runner_2_spaces():
    assert pushed(4, armor=RUNNER.armor) == 2


def test_a_runner_breaks_a_block_with_2_action_dice_at_most():
    check_action_dice(2, most=RUNNER.armor, why="by its Armor")
    with pytest.raises(Refusal, match="1 to 2 action dice"):
        check_action_dice(3, most=RUNNER.armor, why="by its Armor")
    assert succeeds(2, need=1)


def test_6_strikes_move_the_grinder_to_a_mark_4_away_with_momentum_2():
    assert grinder_goes(6, armor=0, marked=4) == (4, 2)


def test_an_interceptor_rolls_3_boost_dice_and_1_strike_does_not_stop_that():
    assert stopping_dice(STOPPER) == 3
    assert not succeeds(1, need=2)


def test_matching_the_armor_hits_and_less_misses():
    assert (pushed(2, armor=2), pushed(1, armor=2), grinder_goes(1, armor=2, marked=4)) == (0, None, None)


def test_a_roll_has_4_boost_dice_at_most():
    assert stopping_dice(STOPPER, STOPPER) == 4
    with pytest.raises(Refusal, match="4 boost dice"):
        Dice(boost=5)


@pytest.mark.parametrize(("action", "boost", "power"), [(0, 0, 0), (3, 0, 0), (0, 4, 0), (2, 2, 2)])
def test_strikes_agree_with_every_way_that_the_dice_can_fall(action, boost, power):
    ways = Counter(map(sum, product(*[ACTION] * action, *[BOOST] * boost, *[POWER] * power)))
    wanted = [ways[strikes] / ways.total() for strikes in range(max(ways) + 1)]
    assert Dice(action=action, boost=boost, power=power).strikes() == pytest.approx(wanted)
