from dataclasses import dataclass

from rules import words
from rules.refusal import Refusal


@dataclass(frozen=True)
class Roll:
    """Faces that were rolled, at the table or by the app."""

    faces: tuple[int, ...]
    by_app: bool = False


def check_faces(roll: Roll, *, dice: int) -> None:
    if len(roll.faces) != dice:
        raise Refusal(f"This roll is {words.dice(dice)}, and you gave {len(roll.faces)}.")
    for face in roll.faces:
        if not 1 <= face <= 6:
            raise Refusal(f"A die shows 1 to 6, not {face}.")


def check_total(total: int, *, dice: int) -> None:
    if not dice <= total <= dice * 6:
        raise Refusal(f"With {words.dice(dice)} the total is {dice} to {dice * 6}, not {total}.")
