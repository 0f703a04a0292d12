"""Changing how a team's book opens, which a sheet may do until the team has played here."""

from collections.abc import Callable

from league.core.journal.books import live_entries
from league.dreadball.journal.book import BOOKS
from league.dreadball.queries.team_state import HOLDINGS
from league.season.models import Team as TeamRow
from league.sheets.importing import Importing
from rules.dreadball.book import fold
from rules.dreadball.entries import KickedOff, MvpHired, Opened
from rules.dreadball.team import Team
from rules.refusal import Refusal


def reopen(
    importing: Importing, row: TeamRow, as_told: Callable[[Team], Team], tell: Callable[[Team], str]
) -> bool:
    """`as_told` gives a team with what the sheet says of it. Gives whether anything changed."""
    book = BOOKS.read(row)
    now = fold(book)
    if (wanted := as_told(now)) == now:
        return False
    if live_entries(row).filter(kind__in=[KickedOff.kind, MvpHired.kind]).exists():
        # The same sheet again, after play has gone on from it.
        if as_told(opened := fold(book[:1])) == opened:
            importing.notes.append(f"{row} have played since that was imported, and keep what they have now.")
            return False
        raise Refusal(
            f"{row} have played or hired here, so a sheet cannot change them. Adjust them on their own page."
        )
    opening = Opened(
        players=tuple(wanted.roster),
        staff=tuple(wanted.staff),
        grants=tuple(wanted.grants),
        **{name: getattr(wanted, name) for name in HOLDINGS},
    )
    importing.reopen(row, opening, f"{row}: {tell(wanted)}.")
    return True
