import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.config.command import TouchlineCommand
from league.config.database.restoring import restore


class Command(TouchlineCommand):
    help = "Checks a backup and puts it in the site's place, keeping what was there. Stop the server first."
    needs_the_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--unverified", action="store_true", help="even if `verify` finds fault with it")

    def handle(self, *args: Any, file: Path, unverified: bool, **options: Any) -> None:
        done = restore(file, verified=not unverified)
        self.stdout.write(f"Restored {file}.")
        if done.kept:
            self.stdout.write(f"What it replaced is in {done.kept}")
        if done.key and os.environ.get("TOUCHLINE_SECRET_KEY", "").strip() not in ("", done.key):
            self.stdout.write(
                "It was made with another secret key, which is now in the data folder’s file secret-key. "
                "Set TOUCHLINE_SECRET_KEY to that on every server."
            )
