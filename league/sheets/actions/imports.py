"""Importing a file, and undoing that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from league.core.competitions.entrants import disband
from league.core.corrections.previews import CHECK_FIRST, Preview, digest_of, require_agreed
from league.core.game.interface import game_of
from league.core.journal.action import action
from league.core.journal.sync import sync_books
from league.core.journal.voiding import take_back
from league.core.journal.write import Write
from league.core.models import Competition
from league.sheets.actions import undoing
from league.sheets.files.cells import plain
from league.sheets.files.reading import read
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.models import Import
from league.sheets.questions import Question
from league.sheets.rows import Fault, Faults
from league.sheets.sheet import heading_key, imported_sheets, sheet_named, sheets_of
from league.sheets.tables.finding import Choices, tables_of
from league.sheets.tables.table import Table
from rules import words
from rules.refusal import Refusal

HEADLINES = ("played", "difference", "points", "ranking", "battles", "money", "worth", "division")


@dataclass(frozen=True)
class Outcome:
    """`table` is the standings in short, as they are afterwards."""

    brings: str
    source: str
    overwrites: list[str]
    told: list[str]
    removes: list[str]
    notes: list[str]
    layout: list[str]
    asked: list[Question]
    table: tuple[list[str], list[list[Cell]]]

    @property
    def summary(self) -> str:
        """Empty if the file says only what is here already."""
        return f"Imported {self.brings} from {self.source}." if self.brings else ""

    @property
    def digest(self) -> str:
        return digest_of((self.brings, self.overwrites, self.told, self.removes, self.table))


@dataclass(frozen=True)
class Undoing(Preview):
    removes: list[str] = field(default_factory=list)


class NotSaved(Refusal):
    """The import was made and rolled back, to show what it would do. As `Unseen`, but with an outcome."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(CHECK_FIRST)
        self.outcome = outcome


class NotImported(Faults):
    """`asked` are all the questions that it met, whether answered or not."""

    def __init__(self, faults: Sequence[Fault], importing: Importing, tables: Sequence[Table]) -> None:
        self.not_read = [
            f"Tab “{each.tab}” was not read. {each.why_not_read}"
            for each in tables
            if each.why_not_read and not each.faults and any(other.sheet for other in tables)
        ]
        self.asked, self.unclear_dates = list(importing.questions.values()), importing.unclear_dates
        self.questions = importing.unanswered
        super().__init__(faults)

    @property
    def lines(self) -> list[str]:
        return [*(each.text for each in self.questions), *super().lines]


class Questions(NotImported):
    """Some have no answer yet. There may be faults too."""


def read_tables(competition: Competition, content: bytes, choices: Choices) -> list[Table]:
    """Outside the action, so that no lock is held while a file is read."""
    names = set(map(plain, competition.entrants.filter(is_disbanded=False).values_list("name", flat=True)))
    sheets = sheets_of(competition)
    headings = {*map(heading_key, choices.columns), *(key for sheet in sheets for key in sheet.by_heading)}
    grids = read(content, encoding=choices.encoding, knows=lambda cell: heading_key(cell[:100]) in headings)
    tables = tables_of(grids, sheets, choices, names)
    for table in tables:
        table.encoding = grids[0].encoding
    return tables


@action("import_sheets")
def import_sheets(
    write: Write,
    *,
    tables: Sequence[Table],
    source: str,
    choices: Choices,
    previewed: str | None = None,
    report: Callable[[Outcome], object] | None = None,
) -> None:
    """Raises NotSaved unless `previewed` is None or its outcome's digest. Otherwise `report` gets that."""
    write.require_organiser()
    importing, what_went = Importing(write, choices.dates, choices.answers), _watch(write)
    faults = _take(importing, tables)
    if importing.unanswered:
        raise Questions(faults, importing, tables)
    if faults:
        raise NotImported(faults, importing, tables)
    if importing.counts:
        _follow(write)
    outcome = Outcome(
        brings=words.listed(importing.counts),
        source=source,
        overwrites=importing.overwrites,
        told=importing.told,
        asked=list(importing.questions.values()),
        removes=[*importing.removes, *what_went()] if importing.counts else [],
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
    rows = {
        sheet.name: [row for table in tables if table.sheet is sheet for row in table.rows_to_take(importing)]
        for sheet in sheets
    }
    for sheet in sheets:
        if rows[sheet.name]:
            sheet.take(importing, rows[sheet.name])
        sheet.create_named(importing, rows)
    return faults + [fault for table in tables for row in table.rows for fault in row.faults]


def _doubts(tables: Sequence[Table]) -> list[str]:
    return [note for table in tables for note in table.of_its_tab(table.doubts)]


def _standings_in_short(competition: Competition) -> tuple[list[str], list[list[Cell]]]:
    headings, lines = sheet_named(competition, "standings").export(competition)
    shown = [at for at, name in enumerate(headings) if at < 2 or name in HEADLINES]
    return [headings[at] for at in shown], [[line[at] for at in shown] for line in lines]


def _follow(write: Write) -> None:
    game_of(write.competition).format.entrants_changed(write)
    for sheet in imported_sheets(write.competition):
        sheet.follow(write)


def _watch(write: Write) -> Callable[[], list[str]]:
    watching = [sheet.watch(write) for sheet in imported_sheets(write.competition)]
    return lambda: [each for what_went in watching for each in what_went()]


@action("undo_import")
def undo_import(write: Write, *, done: Import, previewed: str = "") -> None:
    """There is a preview only if someone has claimed or worked on what it brought in."""
    write.require_organiser()
    competition = write.competition
    if reason := undoing.why_not_undo(done):
        raise Refusal(reason)
    founded = competition.entrants.filter(pk__in=done.founded, is_disbanded=False).select_related("coach")
    claimed, going = list(founded.exclude(coach=None)), list(founded.filter(coach=None))
    removes, what_went = undoing.done_since(done, going), _watch(write)
    undoing.put_back(done)
    take_back(
        write, competition.actions.filter(pk__in=[done.action_id, *done.openings]), "Took back an import."
    )
    for entrant in competition.entrants.filter(actions__in=done.openings).distinct():
        write.mark_changed(entrant)
    sync_books(write)
    for entrant in going:
        disband(write, entrant=entrant)
    _follow(write)
    if (removes := [*removes, *what_went()]) or claimed:
        notes = [
            f"{each} stay, since {each.coach} has claimed them, but without the figures that were imported."
            for each in claimed
        ]
        notes += [f"{words.listed(going)} are disbanded."] if going else []
        require_agreed(Undoing([], notes=notes, removes=removes), previewed)
    write.record(f"Undid an import: {done.action.summary}")
