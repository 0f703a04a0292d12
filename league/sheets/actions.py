"""Importing a file, and undoing that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from league.core.entrants import disband
from league.core.mending import bring_into_line, take_back
from league.core.models import Competition
from league.core.previews import CHECK_FIRST, digest_of
from league.core.write import Write, action
from league.sheets import undoing
from league.sheets.files.cells import plain
from league.sheets.files.reading import read
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.models import Import
from league.sheets.rows import Fault, Faults
from league.sheets.sheet import SHEETS, imported_sheets, sheet_named
from league.sheets.tables import Choices, Table, tables_of
from rules import words
from rules.refusal import Refusal

HEADLINES = ("difference", "points", "ranking", "battles", "money", "worth")


@dataclass(frozen=True)
class Outcome:
    """`table` is the standings in short, as they are afterwards."""

    brings: str
    source: str
    told: list[str]
    notes: list[str]
    layout: list[str]
    table: tuple[list[str], list[list[Cell]]]

    @property
    def summary(self) -> str:
        """Empty if the file says only what is here already."""
        return f"Imported {self.brings} from {self.source}." if self.brings else ""

    @property
    def digest(self) -> str:
        return digest_of((self.brings, self.told, self.table))


class NotSaved(Refusal):
    """The import was made and rolled back, to show what it would do. As `Unseen`, but with an outcome."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(CHECK_FIRST)
        self.outcome = outcome


class DatesUnclear(Faults):
    """Among the faults is a date that could put either the day or the month first."""


def read_tables(competition: Competition, content: bytes, choices: Choices) -> list[Table]:
    """Outside the action, so that no lock is held while a file is read."""
    names = set(map(plain, competition.entrants.filter(is_disbanded=False).values_list("name", flat=True)))
    return tables_of(read(content), SHEETS[competition.game], choices, names)


@action
def import_sheets(
    write: Write,
    *,
    tables: Sequence[Table],
    source: str,
    dates: str = "",
    previewed: str | None = None,
    report: Callable[[Outcome], object] | None = None,
) -> None:
    """Raises NotSaved unless `previewed` is None or its outcome's digest. Otherwise `report` gets that."""
    write.require_organiser()
    importing = Importing(write, dates)
    if faults := _take(importing, tables):
        raise (DatesUnclear if importing.asks_about_dates else Faults)(faults)
    if importing.counts:
        _follow(write)
    outcome = Outcome(
        brings=words.listed(importing.counts),
        source=source,
        told=importing.told,
        notes=list(dict.fromkeys([*importing.notes, *_doubts(tables)])),
        layout=[note for table in tables for note in table.of_its_tab(table.layout)],
        table=_standings_in_short(write.competition),
    )
    if previewed not in (None, outcome.digest):
        raise NotSaved(outcome)
    if outcome.summary:
        concerned = write.competition.entrants.filter(pk__in=importing.concerned)
        undoing.keep(importing, write.record(outcome.summary, *concerned))
    if report:
        report(outcome)


def _take(importing: Importing, tables: Sequence[Table]) -> list[Fault]:
    """Brings in what is sound, and gives every fault."""
    faults = [fault for table in tables for fault in table.faults]
    if not any(table.rows for table in tables):
        # If every tab was passed over, the reasons for that are what to fix.
        passed_over = [] if any(table.sheet for table in tables) else list(map(Fault, _doubts(tables)))
        return faults or passed_over or [Fault("There are no rows under the headings.")]
    sheets = imported_sheets(importing.write.competition)
    # Every other sheet names those that the first founds, so its rows would all be at fault too.
    if any(table.faults and table.sheet in (None, sheets[0]) for table in tables):
        return faults
    for sheet in sheets:
        if rows := [row for table in tables if table.sheet is sheet for row in table.rows]:
            sheet.take(importing, rows)
    return faults + [fault for table in tables for row in table.rows for fault in row.faults]


def _doubts(tables: Sequence[Table]) -> list[str]:
    return [note for table in tables for note in table.of_its_tab(table.doubts)]


def _standings_in_short(competition: Competition) -> tuple[list[str], list[list[Cell]]]:
    headings, lines = sheet_named(competition, "standings").export(competition)
    shown = [at for at, name in enumerate(headings) if at < 2 or name in HEADLINES]
    return [headings[at] for at in shown], [[line[at] for at in shown] for line in lines]


def _follow(write: Write) -> None:
    for sheet in imported_sheets(write.competition):
        sheet.follow(write)


@action
def undo_import(write: Write, *, done: Import) -> None:
    write.require_organiser()
    competition = write.competition
    if reason := undoing.why_not_undo(done):
        raise Refusal(reason)
    undoing.put_back(done)
    take_back(
        write, competition.actions.filter(pk__in=[done.action_id, *done.openings]), "Took back an import."
    )
    for entrant in competition.entrants.filter(actions__in=done.openings).distinct():
        bring_into_line(write, entrant)
    for entrant in competition.entrants.filter(pk__in=done.founded, is_disbanded=False):
        disband(write, entrant=entrant)
    _follow(write)
    write.record(f"Undid an import: {done.action.summary}")
