from argparse import ArgumentParser
from typing import Any

from league.config.command import TouchlineCommand, competition_named
from league.core.archive.packing import archive_of
from league.core.journal.write import Caller


class Command(TouchlineCommand):
    help = "Writes a league or campaign, with its history and earlier seasons, to standard output."
    rescues = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its name in addresses")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        self.write_bytes(archive_of(Caller(None, competition_named(slug), is_site=True)) + b"\n")
