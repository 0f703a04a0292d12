"""A team's book, open for an action to write in."""

from collections.abc import Sequence
from typing import get_args

from league.core.books import Books
from league.core.mending import bring_into_line
from league.core.models import Action, Entry
from league.core.write import Write
from league.dreadball import present
from league.dreadball.market import Market
from league.season.models import Team as TeamRow
from rules.audit import stands
from rules.dreadball import story
from rules.dreadball.audit import TeamAuditor
from rules.dreadball.book import apply, fold
from rules.dreadball.entries import TeamEntry
from rules.dreadball.team import Team
from rules.refusal import Refusal

BOOKS: Books[TeamEntry, Team] = Books(get_args(TeamEntry), TeamAuditor())


def folded(row: TeamRow) -> Team:
    return fold(BOOKS.read(row))


def as_it_stands(write: Write, row: TeamRow) -> Team:
    """The models hold the fold so far, except during a correction, which brings them into line last."""
    return folded(row) if write.correction else present.present(row)


def enter(
    write: Write,
    row: TeamRow,
    team: Team,
    entries: Sequence[TeamEntry],
    *,
    is_step: bool = True,
    place: int | None = None,
) -> None:
    """Records what the rules decided for `team`, the fold of the book, at its end unless given a `place`."""
    told = []
    for entry in entries:
        apply(team, entry)
        told.append(story.tell(entry, team))
    done = write.record(
        " ".join(told),
        acting_for=row,
        subject=getattr(entries[0], "match", None),
        is_step=is_step,
        place=place,
    )
    BOOKS.append(row, done, entries)
    if place:
        bring_into_line(write, row)
    else:
        keep(write, row, team)


def add_to(write: Write, row: TeamRow, was: Team, added: Sequence[tuple[Action, TeamEntry]]) -> None:
    """For a match's entries, at the end of a book that folded to `was`. Only they need be audited."""
    Entry.objects.bulk_create(each for done, entry in added for each in BOOKS.rows(row, done, [entry]))
    team = was.copy()
    if not write.correction and stands([entry for _, entry in added], team, BOOKS.auditor):
        present.bring_into_line(row, team, was)
    else:
        bring_into_line(write, row)


def cash_held(row: TeamRow) -> int:
    market = Market.latest(row.competition)
    return market.cash_held(row.pk) if market else 0


def keep(write: Write, row: TeamRow, team: Team) -> None:
    """A correction strikes out the bids that it leaves unpaid. Nothing else may touch their money."""
    shown = present.present(row)
    if not write.correction and team.cash < shown.cash and team.cash < (held := cash_held(row)):
        raise Refusal(
            f"That would leave {row} with {team.cash}mc, and their leading bids hold {held}mc of their cash."
        )
    present.bring_into_line(row, team, shown)
