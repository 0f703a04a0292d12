"""Dice as an input: typed from the table, or rolled by the app once and for all."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from league.core.journal.write import Caller, Write
from league.core.models import AppRoll, Entrant
from rules.dice import Roll
from rules.refusal import Refusal


@dataclass(frozen=True)
class RollFor:
    entrant: Entrant
    match: UUID
    purpose: str
    subject: str = ""

    def stored(self) -> AppRoll | None:
        return AppRoll.objects.filter(**vars(self)).first()

    def standing(self, caller: Caller) -> dict[str, Any]:
        """For core/rolled.html: an app's roll that was undone still stands, for all but an organiser."""
        stored = self.stored()
        return {"rolled": stored, "may_type": stored is None or caller.is_organiser}

    def take(self, write: Write, typed: Sequence[int] | None, *, dice: int, table: str = "") -> Roll:
        """`typed` is None to let the app roll."""
        if typed is not None:
            self.allow_typing(write)
            return Roll(tuple(typed))
        roll = self.stored() or AppRoll(**vars(self), table=table)
        if roll.table != table:
            if not write.is_organiser:
                raise Refusal(f"The app has rolled on the {roll.table} table for this, and that roll stands.")
            roll.table = table
        # A changed report can earn more dice than were rolled, or fewer.
        roll.faces += [write.rng.randint(1, 6) for _ in range(dice - len(roll.faces))]
        roll.save()
        return Roll(tuple(roll.faces[:dice]), by_app=True)

    def roll(self, write: Write, sides: Sequence[int]) -> Roll:
        """The app's roll of any mix of dice. A die is rolled afresh only if its size has been changed."""
        roll = self.stored() or AppRoll(**vars(self))
        kept = dict(enumerate(roll.faces))
        roll.faces = [
            kept[n] if n in kept and kept[n][0] == size else [size, write.rng.randint(1, size)]
            for n, size in enumerate(sides)
        ]
        roll.save()
        return Roll(tuple(face for _, face in roll.faces), by_app=True)

    def draw(self, write: Write, *, among: Sequence[UUID]) -> UUID:
        """Each candidate keeps their first lot, so changing who played cannot force a redraw."""
        roll = self.stored() or AppRoll(**vars(self))
        for candidate in map(str, among):
            if candidate not in roll.faces:
                roll.faces.insert(write.rng.randint(0, len(roll.faces)), candidate)
        roll.save()
        return min(among, key=lambda candidate: roll.faces.index(str(candidate)))

    def allow_typing(self, write: Write) -> None:
        if not write.is_organiser and self.stored():
            raise Refusal(
                "The app has rolled for this, and that roll stands. Only an organiser can type over it."
            )
