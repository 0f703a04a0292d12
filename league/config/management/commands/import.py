import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from shlex import quote
from typing import Any

from django.utils.text import slugify

from league.config.command import TouchlineCommand, competition_named
from league.core.journal.write import Caller
from league.sheets.actions import imports
from league.sheets.files.cells import plain
from league.sheets.files.grid import MOST_BYTES
from league.sheets.names import quoted
from league.sheets.questions import CREATE, NEW_TEAMS, Question
from league.sheets.sheet import heading_key, imported_sheets
from league.sheets.tables.checking import LEAVE_OUT
from league.sheets.tables.finding import Choices
from rules import words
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
        parser.add_argument("--create-teams", action="store_true", help="create the teams that results name")
        parser.add_argument(
            "--encoding", default="", metavar="NAME", help="of a text file, such as windows-1250"
        )
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="QUESTION=ANSWER",
            dest="answers",
            help="answer a question that the import has asked",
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
        create_teams: bool,
        encoding: str,
        answers: list[str],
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
        given = dict(map(_answer, answers)) | ({NEW_TEAMS: CREATE} if create_teams else {})
        choices = Choices(columns, without, dates, encoding, given)
        tables = imports.read_tables(competition, _read(file), choices)
        source, outcomes = (
            "standard input" if file == "-" else quoted(Path(file).name),
            list[imports.Outcome](),
        )
        try:
            imports.import_sheets(
                Caller(None, competition, is_site=True),
                tables=tables,
                source=source,
                choices=choices,
                previewed="" if dry_run else None,
                report=outcomes.append,
            )
        except imports.NotSaved as shown:
            outcomes.append(shown.outcome)
        except imports.NotImported as refused:
            raise Refusal("\n".join([str(refused), *refused.not_read, *_how_to_answer(refused)])) from refused
        (outcome,) = outcomes
        for note in (*outcome.layout, *outcome.notes, *(f"Replaces: {each}" for each in outcome.removes)):
            self.stderr.write(note, style_func=str)
        for told in (*(f"Overwrites: {each}" for each in outcome.overwrites), *outcome.told):
            self.stdout.write(told)
        if not outcome.summary:
            self.stdout.write("That is all here already, so nothing changed.")
        else:
            self.stdout.write(
                f"This would bring in {outcome.brings}. Nothing was saved." if dry_run else outcome.summary
            )


def _answer(pair: str) -> tuple[str, str]:
    question, _, answer = pair.rpartition("=")
    if not question:
        raise Refusal(f"--answer takes QUESTION=ANSWER, not “{pair}”.")
    return plain(question), slugify(answer, allow_unicode=True)


def _how_to_answer(refused: imports.NotImported) -> Iterator[str]:
    if refused.unclear_dates:
        yield "Say which with --dates day-first or --dates month-first."
    for kind in dict.fromkeys(each.kind for each in refused.questions):
        its = [each for each in refused.questions if each.kind == kind]
        if kind == NEW_TEAMS:
            yield "To create the new teams, add --create-teams."
            continue
        for each in its:
            yield f"Add --answer {quote(f'{each.key}=ANSWER')}, with {_choices(each)}."
        if len(its) > 1:
            yield f"Or give them all the same answer with --answer {kind}=ANSWER."


def _choices(question: Question) -> str:
    return words.listed((f"{key} ({label})" for key, label in question.answers.items()), "or")


def _read(file: str) -> bytes:
    """Just past the limit, which is enough to refuse it."""
    if file == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    try:
        with Path(file).open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from error
