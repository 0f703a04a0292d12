"""An army's book, open for an action to write in."""

from collections.abc import Sequence
from typing import get_args

from campaigns import present
from campaigns.models import Army as ArmyRow
from league.core.books import Books
from league.core.write import Write
from rules.grunt import story
from rules.grunt.army import Army
from rules.grunt.audit import ArmyAuditor
from rules.grunt.book import apply, fold
from rules.grunt.entries import ArmyEntry

BOOKS: Books[ArmyEntry, Army] = Books(get_args(ArmyEntry), ArmyAuditor())


def folded(row: ArmyRow) -> Army:
    return fold(BOOKS.read(row))


def enter(
    write: Write, row: ArmyRow, army: Army, entries: Sequence[ArmyEntry], *, is_step: bool = True
) -> None:
    """Records what the rules decided for `army`, the fold of the book, and brings the models into line."""
    for entry in entries:
        apply(army, entry)
    told = " ".join(story.tell(entry, army) for entry in entries)
    BOOKS.append(row, write.record(told, acting_for=row, is_step=is_step), entries)
    present.bring_into_line(row, army)
