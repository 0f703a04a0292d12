"""Importing a file, and undoing that."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from league.core.entrants import disband
from league.core.mending import bring_into_line, take_back
from league.core.models import Action, Competition
from league.core.rows import may_change
from league.core.write import Write, action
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

# SQLite takes only so many values in one query.
AT_A_TIME = 900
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
        return sha256(ascii((self.brings, self.told, self.table)).encode()).hexdigest()[:20]


class NotSaved(Refusal):
    """The import was made and rolled back, to show what it would do."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__("Check what this would change first.")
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
    competition = write.competition
    importing = Importing(write, dates)
    doubts = [note for table in tables for note in table.of_its_tab(table.doubts)]
    faults = [fault for table in tables for fault in table.faults]
    if not faults and not any(table.rows for table in tables):
        faults = [Fault(each) for each in doubts if not any(table.sheet for table in tables)]
        faults = faults or [Fault("There are no rows under the headings.")]
    sheets = imported_sheets(competition)
    # Every other sheet names those that the first founds.
    for sheet in () if any(table.faults and table.sheet in (None, sheets[0]) for table in tables) else sheets:
        if rows := [row for table in tables if table.sheet is sheet for row in table.rows]:
            sheet.take(importing, rows)
    if faults := faults + [fault for table in tables for row in table.rows for fault in row.faults]:
        raise (DatesUnclear if importing.asks_about_dates else Faults)(faults)
    if importing.counts:
        _follow(write)
    headings, lines = sheet_named(competition, "standings").export(competition)
    shown = [at for at, name in enumerate(headings) if at < 2 or name in HEADLINES]
    outcome = Outcome(
        words.listed(importing.counts),
        source,
        importing.told,
        list(dict.fromkeys([*importing.notes, *doubts])),
        [note for table in tables for note in table.of_its_tab(table.layout)],
        ([headings[at] for at in shown], [[line[at] for at in shown] for line in lines]),
    )
    if previewed not in (None, outcome.digest):
        raise NotSaved(outcome)
    if outcome.summary:
        _keep(importing, outcome.summary)
    if report:
        report(outcome)


def _follow(write: Write) -> None:
    for sheet in imported_sheets(write.competition):
        sheet.follow(write)


def _keep(importing: Importing, summary: str) -> None:
    write = importing.write
    write.competition.imports.create(
        action=write.record(summary, *write.competition.entrants.filter(pk__in=importing.concerned)),
        founded=importing.founded,
        openings=importing.openings,
        concerned=sorted(importing.concerned),
        made=[[label, ids, _digest(write.competition, label)] for label, ids in importing.made.items()],
        altered=[[*where, fields] for where, fields in importing.altered.items()],
    )


def _rows(label: str) -> QuerySet[Any]:
    rows: QuerySet[Any] = apps.get_model(label)._default_manager.all()
    return rows


def _digest(competition: Competition, label: str) -> str:
    """Of every such row, since one added later may rest on those that the import made."""
    rows = (
        _rows(label)
        .filter(**{getattr(_rows(label).model, "belongs_by", "competition"): competition})
        .order_by("pk")
    )
    names = [
        each.attname
        for each in rows.model._meta.concrete_fields
        if each.attname not in may_change(rows.model)
    ]
    return sha256(json.dumps(list(rows.values_list(*names)), default=str).encode()).hexdigest()


def _reasons_not_to_undo(done: Import) -> Iterator[str]:
    if not done.action.is_live:
        yield "That import has been undone."
    later = Action.objects.filter(is_live=True, pk__gt=done.action_id, entries__entrant__in=done.concerned)
    if step := later.last():
        of_an_import = done.competition.imports.filter(action__gt=step.pk).first() if step.is_minor else None
        yield f"Something later rests on that import. Undo this first: {of_an_import or step}"
    changed = [label for label, _, digest in done.made if _digest(done.competition, label) != digest]
    for label, pk, fields in done.altered:
        now = json.loads(
            json.dumps(_rows(label).filter(pk=pk).values(*fields).first(), cls=DjangoJSONEncoder)
        )
        model = _rows(label).model
        if now is None or any(
            now[name] != after for name, (_, after) in fields.items() if name not in may_change(model)
        ):
            changed.append(label)
    if changed:
        what = words.listed(dict.fromkeys(_rows(label).model._meta.verbose_name_plural for label in changed))
        yield f"The {what} have changed since that import. Undo that first, or correct what is wrong."


@action
def undo_import(write: Write, *, done: Import) -> None:
    write.require_organiser()
    competition = write.competition
    if reason := next(_reasons_not_to_undo(done), ""):
        raise Refusal(reason)
    for label, pk, fields in done.altered:
        _rows(label).filter(pk=pk).update(**{name: before for name, (before, _) in fields.items()})
    for label, ids, _ in reversed(done.made):
        for start in range(0, len(ids), AT_A_TIME):
            _rows(label).filter(pk__in=ids[start : start + AT_A_TIME]).delete()
    take_back(
        write, competition.actions.filter(pk__in=[done.action_id, *done.openings]), "Took back an import."
    )
    for entrant in competition.entrants.filter(actions__in=done.openings).distinct():
        bring_into_line(write, entrant)
    for entrant in competition.entrants.filter(pk__in=done.founded, is_disbanded=False):
        disband(write, entrant=entrant)
    _follow(write)
    write.record(f"Undid an import: {done.action.summary}")
