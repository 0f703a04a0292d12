import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.config.command import TouchlineCommand, competition_named
from league.core.write import Caller
from league.sheets import actions
from league.sheets.files.cells import plain
from league.sheets.files.grid import MOST_BYTES
from league.sheets.names import quoted
from league.sheets.sheet import heading_key, imported_sheets
from league.sheets.tables import LEAVE_OUT, Choices
from rules.refusal import Refusal


class Command(TouchlineCommand):
    help = "Imports a sheet or a workbook, whole or not at all. Its headings tell which kind it is."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the league or campaign")
        parser.add_argument("file", help="CSV, TSV, xlsx or ods; - reads standard input")
        parser.add_argument("--dry-run", action="store_true", help="say what would change, and save nothing")
        parser.add_argument(
            "--dates", choices=["day-first", "month-first"], default="", help="for dates such as 01/02/2026"
        )
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=COLUMN",
            dest="pairs",
            help=f"read that heading as one of our columns, or as {LEAVE_OUT} to leave it out",
        )
        parser.add_argument(
            "--without", action="append", default=[], metavar="TAB", help="leave out that tab"
        )

    def handle(
        self,
        *args: Any,
        slug: str,
        file: str,
        dry_run: bool,
        dates: str,
        pairs: list[str],
        without: list[str],
        **options: Any,
    ) -> None:
        competition, columns = competition_named(slug), {}
        for pair in pairs:
            heading, equals, column = pair.rpartition("=")
            is_ours = any(heading_key(column) in each.by_heading for each in imported_sheets(competition))
            if not equals or not (is_ours or column == LEAVE_OUT):
                raise Refusal(
                    f"--column takes HEADING=COLUMN, with one of our columns or {LEAVE_OUT}, not “{pair}”."
                )
            columns[plain(heading)] = column
        tables = actions.read_tables(competition, _read(file), Choices(columns, without, dates))
        source, outcomes = (
            "standard input" if file == "-" else quoted(Path(file).name),
            list[actions.Outcome](),
        )
        try:
            actions.import_sheets(
                Caller(None, competition, is_site=True),
                tables=tables,
                source=source,
                dates=dates,
                previewed="" if dry_run else None,
                report=outcomes.append,
            )
        except actions.NotSaved as shown:
            outcomes.append(shown.outcome)
        except actions.DatesUnclear as unclear:
            raise Refusal(f"{unclear}\nSay which with --dates day-first or --dates month-first.") from unclear
        (outcome,) = outcomes
        for note in (*outcome.layout, *outcome.notes):
            self.stderr.write(note, style_func=str)
        for told in outcome.told:
            self.stdout.write(told)
        if not outcome.summary:
            self.stdout.write("That is all here already, so nothing changed.")
        else:
            self.stdout.write(
                f"This would bring in {outcome.brings}. Nothing was saved." if dry_run else outcome.summary
            )


def _read(file: str) -> bytes:
    """Just past the limit, which is enough to refuse it."""
    if file == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    try:
        with Path(file).open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from error
