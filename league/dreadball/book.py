"""A team's book, open for an action to write in."""

from collections.abc import Sequence
from typing import get_args

from league.core.books import Books
from league.core.models import Action
from league.core.write import Write
from league.dreadball import present
from league.season.models import Team as TeamRow
from rules.dreadball import story
from rules.dreadball.book import apply, fold
from rules.dreadball.entries import TeamEntry
from rules.dreadball.team import Team

BOOKS: Books[TeamEntry] = Books(get_args(TeamEntry))


def folded(row: TeamRow, *, before: Action | None = None) -> Team:
    return fold(BOOKS.read(row, before=before))


def bring_into_line(row: TeamRow) -> None:
    present.bring_into_line(row, folded(row))


def enter(
    write: Write, row: TeamRow, team: Team, entries: Sequence[TeamEntry], *, is_step: bool = True
) -> None:
    """Records what the rules decided for `team`, the fold of the book, and brings the models into line."""
    told = []
    for entry in entries:
        apply(team, entry)
        told.append(story.tell(entry, team))
    done = write.record(
        " ".join(told), acting_for=row, subject=getattr(entries[0], "match", None), is_step=is_step
    )
    BOOKS.append(row, done, entries)
    present.bring_into_line(row, team)
