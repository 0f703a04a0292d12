from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.config.command import TouchlineCommand
from league.config.database.backups import back_up


class Command(TouchlineCommand):
    help = "Writes the whole site to one SQLite file. The site can be in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an earlier backup to write over")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Backed up to {file}. It holds the site’s secrets, so keep it private.")
