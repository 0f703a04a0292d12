"""What a kind of sheet is. Each game's app registers its own."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from league.core.models import Competition
from league.core.write import Write
from league.sheets.files.cells import plain
from league.sheets.files.writing import Cell
from rules import words
from rules.refusal import Refusal

if TYPE_CHECKING:
    from league.sheets.importing import Importing
    from league.sheets.rows import Row


def heading_key(heading: str) -> str:
    """The same for any case, spacing or punctuation, and whatever unit follows in brackets."""
    text = re.sub(r"(?<=\w)\s*[(\[](mc|optional|required|y/n|yes/no)[)\]]$", "", plain(heading))
    return re.sub(r"[\W_]", "", text) or text


@dataclass(frozen=True)
class Column:
    """`also` are its other names, separated by commas. One that `is_rare` is exported only when used."""

    name: str
    also: str = ""
    _: KW_ONLY
    is_needed: bool = False
    is_worked_out: bool = False
    is_rare: bool = False
    # Names that may well mean something else, so they count only where it has no other heading.
    perhaps: str = ""


class Sheet(ABC):
    """One that can only be exported."""

    name: str
    holds: str
    columns: Sequence[Column]

    @cached_property
    def by_heading(self) -> dict[str, Column]:
        others = {heading_key(name): each for each in self.columns for name in each.also.split(",") if name}
        return others | {heading_key(each.name): each for each in self.columns}

    @cached_property
    def by_doubtful_heading(self) -> dict[str, Column]:
        return {heading_key(name): each for each in self.columns for name in each.perhaps.split(",") if name}

    def lacks(self, found: Collection[str], *, has_unknown: bool) -> list[str]:
        return [each.name for each in self.columns if each.is_needed and each.name not in found]

    @abstractmethod
    def rows(self, competition: Competition) -> Iterable[Mapping[str, Cell]]: ...

    def export(self, competition: Competition) -> tuple[list[str], list[list[Cell]]]:
        rows = list(self.rows(competition))
        headings = [
            each.name for each in self.columns if not each.is_rare or any(row.get(each.name) for row in rows)
        ]
        return headings, [[None if (cell := row.get(h)) == "" else cell for h in headings] for row in rows]


class ImportedSheet(Sheet):
    # The column that a tab's name can stand in for.
    named_by_tab = ""
    # What its headings leave unsaid.
    hint = ""

    @property
    def read_columns(self) -> list[Column]:
        return [each for each in self.columns if not each.is_worked_out]

    def said_by_title(self, title: str) -> dict[str, str]:
        """What a tab's name, a title or a row with one cell says of the rows under it."""
        return {}

    @abstractmethod
    def take(self, importing: "Importing", rows: Sequence["Row"]) -> None:
        """Brings in those that are sound, and notes every fault in the rest."""

    def follow(self, write: Write) -> None:
        """Makes whatever is under way follow an import of any sheet, or its undoing."""
        return


# By game, in the order that they are imported.
SHEETS: dict[str, Sequence[Sheet]] = {}


def sheet_named(competition: Competition, name: str) -> Sheet:
    sheets = {sheet.name: sheet for sheet in SHEETS[competition.game]}
    if name not in sheets:
        raise Refusal(f"{competition} has no sheet “{name}”. Its sheets are {words.listed(sheets)}.")
    return sheets[name]


def imported_sheets(competition: Competition) -> list[ImportedSheet]:
    return [sheet for sheet in SHEETS[competition.game] if isinstance(sheet, ImportedSheet)]
