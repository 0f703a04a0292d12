"""A team's five steamjacks, and the arms that they may carry."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.refusal import Refusal

CONTROL, MELEE, RANGED = TYPES = ("control", "melee", "ranged")
MOST_BOOST_DICE = 4


@dataclass(frozen=True)
class Chassis:
    name: str
    speed: int
    boiler: int
    armor: int


RUNNER, CRUSHER = (
    Chassis("Runner", speed=6, boiler=3, armor=2),
    Chassis("Crusher", speed=4, boiler=2, armor=4),
)
# By number, from 1.
TEAM = (RUNNER, RUNNER, RUNNER, CRUSHER, CRUSHER)


@dataclass(frozen=True, kw_only=True)
class Arm:
    """None is a value that could not be sourced."""

    name: str
    chassis: str
    type: str
    action_dice: int | None = None
    boost_dice: int | None = None
    stop_dice: int = 0


@dataclass(frozen=True, kw_only=True)
class Steamjack:
    """With no arms, they have not been noted."""

    number: int
    name: str
    arms: tuple[Arm, ...] = ()

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"

    @property
    def chassis(self) -> Chassis:
        return TEAM[self.number - 1]

    @property
    def control(self) -> int:
        return sum(arm.type == CONTROL for arm in self.arms)


def check_load_out(steamjacks: Sequence[Steamjack]) -> None:
    """Each has any two arms made for its chassis."""
    if [each.number for each in steamjacks] != list(range(1, len(TEAM) + 1)):
        raise Refusal("A team is three Runners and two Crushers.")
    for each in steamjacks:
        if len(each.arms) != 2:
            raise Refusal(f"{each} takes two arms, and has {len(each.arms)}.")
        for arm in each.arms:
            if arm.chassis != each.chassis.name:
                raise Refusal(
                    f"{each} is a {each.chassis.name}, and the {arm.name} is made for a {arm.chassis}."
                )
