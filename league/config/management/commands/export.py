from argparse import ArgumentParser
from typing import Any

from league.config.command import TouchlineCommand, competition_named
from league.sheets.exporting import export
from league.sheets.files.writing import FORMATS
from rules.refusal import Refusal


class Command(TouchlineCommand):
    help = "Writes one sheet to standard output."
    rescues = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the league or campaign")
        parser.add_argument(
            "sheet", help="such as teams, rosters, results, armies, standings, auctions or ledger"
        )
        parser.add_argument("--format", choices=list(FORMATS), default="csv", help="csv by default")

    def handle(self, *args: Any, slug: str, sheet: str, format: str, **options: Any) -> None:
        content = export(competition_named(slug), sheet, format)
        if format == "xlsx" and self.stdout.isatty():
            raise Refusal(f"A workbook is not text, so send it to a file: add > {sheet}.xlsx")
        self.write_bytes(content)
