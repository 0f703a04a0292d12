"""Chances worked out, not sampled. A spread gives the chance of 0, of 1, of 2 and so on."""

from collections.abc import Iterable, Sequence

from rules.refusal import Refusal

Spread = Sequence[float]
MOST_DICE = 30


def total_of(dice: Sequence[Spread], *, up_to: int) -> list[float]:
    """The spread of their sum, as far as `up_to`."""
    if len(dice) > MOST_DICE:
        raise Refusal(
            f"The odds are worked out for {MOST_DICE} dice in one roll at most, and that is {len(dice)}."
        )
    total = [1.0]
    for die in dice:
        more = [0.0] * min(up_to + 1, len(total) + len(die) - 1)
        for so_far, chance in enumerate(total):
            for adds, its in enumerate(die[: len(more) - so_far]):
                more[so_far + adds] += chance * its
        total = more
    return total


def at_least(spread: Spread, need: int) -> float:
    """From the chances of fewer, so it is exact even where the spread has no end."""
    return 1.0 if need <= 0 else max(0.0, 1 - sum(spread[:need])) if need < len(spread) else 0.0


def spread_of(outcomes: Iterable[tuple[int, float]], *, most: int) -> list[float]:
    """Anything below 0 counts as 0, and anything above `most` as that."""
    spread = [0.0] * (most + 1)
    for value, chance in outcomes:
        spread[max(0, min(most, value))] += chance
    return spread


def tidy(chance: float) -> float:
    """Without the last digits, which are only floating point's rounding."""
    return round(chance, 14)
