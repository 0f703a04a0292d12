"""What is wrong with a table's headings, and what the organiser should know of how they were read."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from league.sheets.sheet import ImportedSheet, keys_of
from league.sheets.tables import scores
from league.sheets.tables.headings import (
    Heading,
    columns_of,
)
from league.sheets.tables.table import Table
from rules import words

# No sheet has a column of this name.
LEAVE_OUT = "none"


def check_headings(table: Table, sheet: ImportedSheet, given: Collection[str]) -> None:
    seen: dict[str, Heading] = {}
    for each in table.headings:
        if each.column and not each.column.is_worked_out and seen.setdefault(each.column.name, each) != each:
            table.fault(
                f"This and {seen[each.column.name].place} both mean “{each.column.name}”. "
                "Say which is which, or leave one out.",
                each,
                seen[each.column.name],
            )
    unread = [each for each in table.unknown if not each.said]
    suspects = scores.suspects(unread, sheet)
    found = {*seen, *given} - scores.idle(seen, suspects)
    if lacking := sheet.lacks(found, has_unknown=bool(suspects)):
        named = words.listed(f"“{name}”" for name in lacking)
        cause = f"This reads as a sheet of {sheet.name}, but it has no column for {named}."
        if suspects and lacking != sheet.lacks(found, has_unknown=False):
            places = words.listed(each.place for each in suspects)
            cause += f" Results may be in {places}: say which column is which, or leave them out."
        table.fault(" ".join([cause, *_slips(table, sheet)]))
        table.at_fault += suspects or unread


def tell_of_headings(table: Table, sheet: ImportedSheet, heeded: Collection[Heading]) -> None:
    for each in table.headings:
        if each.column and each.column.name in scores.SIDES and not each.said:
            if each.key.endswith(("pts", "points")):
                told = f"{each.place} was read as the {each.column.name}, not as league points"
                table.doubts.append(words.sentence(told))
            elif each.column.sureness.get(each.key) != 0:
                table.doubts.append(words.sentence(f"{each.place} was read as the {each.column.name}"))
    table.doubts += tell_left_out([each for each in table.unknown if each.said == LEAVE_OUT], "as you asked")
    rest = [each for each in table.unknown if each.said != LEAVE_OUT and each not in heeded]
    if any(each.key in sheet.by_heading for each in rest):
        why = f"since a sheet of {sheet.name} has no use for what is there"
    else:
        why = f"since a sheet of {sheet.name} has no such column{'s' * (len(rest) > 1)}"
    more = [*_slips(table, sheet), sheet.advice_on({each.key for each in rest})]
    table.doubts += [" ".join([note, *more]).strip() for note in tell_left_out(rest, why)]


def tell_left_out(headings: Sequence[Heading], why: str) -> list[str]:
    """One note for them all, if there are any."""
    places, were = words.listed(each.place for each in headings), "were" if len(headings) > 1 else "was"
    return [words.sentence(f"{places} {were} left out, {why}")] if headings else []


def _slips(table: Table, sheet: ImportedSheet) -> list[str]:
    """A hint for each heading that looks like a slip for a column that the sheet lacks."""
    found, hints = columns_of(table.headings), []
    unused = {
        key: column
        for column in sheet.read_columns
        if column.name not in found
        for key, sureness in column.sureness.items()
        if sureness >= -1
    }
    if "home" in unused:
        # Team is as near to Team B as to Team A, but by itself it is the first side.
        unused |= dict.fromkeys(keys_of(unused["home"].twice), unused["home"])
    for each in table.unknown:
        if not each.said and each.key not in sheet.by_heading:
            near = [
                unused[key]
                for key in get_close_matches(each.key, unused, 1, 0.75)
                if abs(len(key) - len(each.key)) < 3
            ]
            if near and any(map(near[0].like, each.cells)):
                hints.append(f"If {each.place} means “{near[0].name}”, say so.")
    return hints
