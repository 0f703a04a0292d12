from argparse import ArgumentParser
from typing import Any

from league.config.command import TouchlineCommand
from league.core.archive.packing import archive_of
from league.core.models import Competition
from league.core.write import Caller
from rules.refusal import Refusal


class Command(TouchlineCommand):
    help = "Writes a league or campaign, with its history and earlier seasons, to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its name in addresses")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        if (competition := Competition.objects.filter(slug=slug).first()) is None:
            raise Refusal(f"There is no league or campaign “{slug}”.")
        self.stdout.write(archive_of(Caller(None, competition, is_site=True)).decode())
