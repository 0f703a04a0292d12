"""The fields and the wording that DreadBall's odds forms share."""

from collections.abc import Sequence

from django import forms

from rules import words
from rules.dreadball import odds
from rules.dreadball.content import ROLES

ROLLED = "With the dice that sixes added, such as 6425."
NOT_COUNTED = "Rerolls, such as Lucky’s, are not counted, and nor is any ability that has no box here."


def role_field(label: str = "Role") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=[(each, each) for each in (*ROLES, odds.KEEPER)], initial="Jack"
    )


def stat_field(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[(n, f"{n}+") for n in range(1, 7)], coerce=int, initial=4
    )


def tell_pool(who: str, dice: odds.Pool, stat: int) -> str:
    (_, base), *changes = dice.items()
    why = (
        f" ({', '.join([str(base), *(f'{words.signed(n)} {reason}' for reason, n in changes)])})"
        if changes
        else ""
    )
    return f"{who}: {words.dice(odds.size(dice))}{why}, at {stat}+."


def tell_successes(count: int) -> str:
    return words.count(count, "success", "successes")


def read_both(rolls: Sequence[tuple[list[int], odds.Pool, int]]) -> list[int]:
    """Each side's successes, from its faces, dice and stat. Empty until both rolls are typed in."""
    if not any(faces for faces, *_ in rolls) or any(
        odds.size(dice) and not faces for faces, dice, _ in rolls
    ):
        return []
    return [odds.count_successes(faces, dice=odds.size(dice), stat=stat) for faces, dice, stat in rolls]


def injury_bars(spread: list[float]) -> dict[str, float]:
    return dict(zip(("Unhurt", "1 turn out", "2 turns out", "3 turns out", "Killed"), spread, strict=True))


def tell_hits(hits: int, *, recovers: bool) -> str:
    if odds.recovered(hits, quickly=recovers) != hits:
        return f"{hits} hits, which Quick Recovery makes 1: 1 turn in the Sin Bin."
    fate = (
        "killed"
        if hits >= odds.KILLED
        else f"{words.count(hits, 'turn')} in the Sin Bin"
        if hits
        else "unhurt"
    )
    return f"{words.count(hits, 'hit')}: {fate}."
