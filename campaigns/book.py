"""An army's book, open for an action to write in."""

from collections.abc import Sequence
from typing import get_args

from campaigns import present
from campaigns.models import Army as ArmyRow
from league.core.books import Books, live_entries
from league.core.write import Write
from rules.grunt import story
from rules.grunt.army import Army
from rules.grunt.book import apply, fold
from rules.grunt.entries import ArmyEntry
from rules.refusal import Refusal

BOOKS: Books[ArmyEntry] = Books(get_args(ArmyEntry))


def folded(row: ArmyRow) -> Army:
    return fold(BOOKS.read(row))


def bring_into_line(row: ArmyRow) -> None:
    """Refuses, and so rolls the action back, if it has taken away money that a later entry spent."""
    army = Army()
    for entry in live_entries(row):
        apply(army, BOOKS.decode(entry))
        if army.money < 0:
            raise Refusal(
                f"{row} would be {-army.money} short for this, which came later: {entry.action.summary}"
            )
    present.bring_into_line(row, army)


def enter(
    write: Write, row: ArmyRow, army: Army, entries: Sequence[ArmyEntry], *, is_step: bool = True
) -> None:
    """Records what the rules decided for `army`, the fold of the book, and brings the models into line."""
    for entry in entries:
        apply(army, entry)
    told = " ".join(story.tell(entry, army) for entry in entries)
    BOOKS.append(row, write.record(told, acting_for=row, is_step=is_step), entries)
    present.bring_into_line(row, army)
