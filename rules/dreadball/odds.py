"""DreadBall's dice tests: how many dice each rolls, what they mean, and the chances."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from rules import words
from rules.dreadball.content import GUARD, JACK, STRIKER
from rules.odds import Spread, at_least, spread_of, total_of
from rules.refusal import Refusal

KEEPER = "Keeper"
MOST_THREATS, KILLED, SENT_OFF = 2, 4, 4
# Sixes have no end, but 30 dice pass this many successes less than once in 10 ** 20 rolls.
MOST_SUCCESSES = 90
# Each part of a number of dice, with its reason.
Pool = dict[str, int]


@dataclass(frozen=True)
class Test:
    """`favours` is the role that rolls one more die."""

    name: str
    stat: str
    favours: str
    roles: tuple[str, ...] = (STRIKER, JACK, GUARD)
    keepers_too: bool = False


EVADE = Test("Evade, dash or jump", "speed", STRIKER)
PICK_UP = Test("Pick up", "skill", STRIKER, (STRIKER, JACK), keepers_too=True)
THROW = Test("Throw", "skill", STRIKER, (STRIKER, JACK))
CATCH = Test("Catch", "skill", STRIKER, (STRIKER, JACK), keepers_too=True)
SLAM = Test("Slam", "strength", GUARD, (JACK, GUARD))
STEAL = Test("Steal", "speed", STRIKER, (STRIKER, JACK))
DODGE = Test("Dodge", "speed", STRIKER)
STAND_UP = Test("Stand up", "speed", STRIKER)
ARMOUR = Test("Armour check", "armour", GUARD)
STOMP = Test("Stomp", "strength", GUARD, (JACK, GUARD))
# Neither the player nor the referee rolls on a stat: both need DISTRACT_ON.
DISTRACT = Test("Distract the Ref", "", GUARD)
DISTRACT_ON = 4


def pool(
    test: Test, *, role: str, base: int = 3, threats: int = 0, coaching: int = 0, others: Pool | None = None
) -> Pool:
    """A Keeper is a Guard who can also pick up and catch."""
    is_handling = role == KEEPER and test.keepers_too
    counts_as = GUARD if role == KEEPER else role
    if counts_as not in test.roles and not is_handling:
        raise Refusal(f"A {role} cannot {test.name.lower()}.")
    parts = {
        "to start": base,
        f"as a {test.favours}": int(counts_as == test.favours),
        "as a Keeper": -is_handling,
        **(others or {}),
        "for threats": 0 if test is ARMOUR else -min(threats, MOST_THREATS),
        "from the coach": coaching,
    }
    return {why: dice for why, dice in parts.items() if dice or why == "to start"}


def size(dice: Pool) -> int:
    return max(0, sum(dice.values()))


def throw_dice(hexes: int) -> int:
    if not 1 <= hexes <= 9:
        raise Refusal(f"A throw goes 1 to 9 hexes, not {hexes}.")
    return 3 - (hexes - 1) // 3


@cache
def successes(dice: int, stat: int) -> tuple[float, ...]:
    """Each die at or above the stat is a success, and each 6 adds another die."""
    fails, stops = (stat - 1) / 6, (6 - stat) / 6
    die = [fails, *((stops + fails / 6) / 6**sixes for sixes in range(MOST_SUCCESSES))]
    return tuple(total_of([die] * dice, up_to=MOST_SUCCESSES))


def count_successes(faces: Sequence[int], *, dice: int, stat: int) -> int:
    """`faces` include the dice that sixes added."""
    if not set(faces) <= set(range(1, 7)):
        raise Refusal("A die shows 1 to 6.")
    if len(faces) != dice + (sixes := list(faces).count(6)):
        more = f", and {sixes} more for {words.count(sixes, 'six', 'sixes')}" if sixes else ""
        raise Refusal(f"That roll is {words.dice(dice)}{more}, and you gave {len(faces)}.")
    return sum(face >= stat for face in faces)


def simple(spread: Spread, *, need: int) -> tuple[float, float]:
    """The chances of success and of a double, which is a success too."""
    return at_least(spread, need), at_least(spread, 2 * need)


def doubles(ours: int, theirs: int) -> bool:
    return ours >= max(1, 2 * theirs)


@dataclass(frozen=True)
class Opposed:
    """A double is a win too."""

    win: float
    double: float
    draw: float


def opposed(ours: Spread, theirs: Spread) -> Opposed:
    return Opposed(
        win=sum(chance * sum(ours[rolled + 1 :]) for rolled, chance in enumerate(theirs)),
        double=sum(chance * sum(ours[max(1, 2 * rolled) :]) for rolled, chance in enumerate(theirs)),
        draw=sum(a * b for a, b in zip(ours, theirs, strict=False)),
    )


def hits(winner: int, loser: int, armour: int) -> int:
    return max(0, winner - loser - armour) if doubles(winner, loser) else 0


def injuries(ours: Spread, theirs: Spread, armour: Spread, *, free: int = 0) -> list[float]:
    """The spread of hits on them, where the last is a kill. `free` successes join their armour check."""
    margins = spread_of(
        ((hits(won, lost, 0), a * b) for (won, a), (lost, b) in product(enumerate(ours), enumerate(theirs))),
        most=MOST_SUCCESSES,
    )
    spreads = [
        [chance * each for each in after_armour(margin - free, armour)]
        for margin, chance in enumerate(margins)
    ]
    return [sum(column) for column in zip(*spreads, strict=True)]


def after_armour(hits: int, armour: Spread) -> list[float]:
    return spread_of(((hits - saved, chance) for saved, chance in enumerate(armour)), most=KILLED)


def recovered(hits: int, *, quickly: bool) -> int:
    """With Quick Recovery, an injury of 2 or 3 hits counts as 1."""
    return 1 if quickly and 1 < hits < KILLED else hits


def after_recovery(injuries: Spread, *, quickly: bool) -> list[float]:
    return spread_of(
        ((recovered(hits, quickly=quickly), chance) for hits, chance in enumerate(injuries)), most=KILLED
    )


def turns_off(faces: Sequence[int]) -> int:
    """The referee's faces under 4, summed."""
    return sum(face for face in faces if face < 4)


def referee(dice: int) -> list[float]:
    """The spread of turns in the Sin Bin, where the last is out for the match."""
    return spread_of(
        ((turns_off(faces), 1 / 6**dice) for faces in product(range(1, 7), repeat=dice)), most=SENT_OFF
    )


def remain_calm(threats: int) -> Pool:
    """The referee's answer to Distract the Ref. `threats` are those on the referee's hex."""
    return {"to start": 3} | ({"for threats": -min(threats, MOST_THREATS)} if threats else {})


def check_after_distracting(ours: int, referees: int) -> int | None:
    """The dice of the check that follows, with the referee near. None means sent off with no check."""
    if doubles(referees, ours):
        return None
    return 0 if doubles(ours, referees) else 1 if ours >= referees else 2


def distraction(ours: Spread, referees: Spread) -> list[float]:
    """What Distract the Ref costs the team that tries it, as a spread like `referee`'s."""
    fates: dict[int | None, Spread] = {dice: referee(dice) for dice in range(3)}
    fates[None] = [0.0] * SENT_OFF + [1.0]
    return spread_of(
        (
            (turns, a * b * chance)
            for (won, a), (lost, b) in product(enumerate(ours), enumerate(referees))
            for turns, chance in enumerate(fates[check_after_distracting(won, lost)])
        ),
        most=SENT_OFF,
    )
