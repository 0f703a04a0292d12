import io
import sys
from contextlib import suppress
from difflib import get_close_matches
from importlib.metadata import version
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from league.config.database import upkeep
from league.core.models import Competition
from league.core.system import damage, outages
from rules.refusal import Refusal


class TouchlineCommand(BaseCommand):
    """A refusal is one line on standard error, and a non-zero exit."""

    requires_system_checks: list[str] = []
    needs_the_database = True
    # It only reads, so it may save from a damaged database what no backup has.
    rescues = False
    # As against being called from code, which has made the database ready and catches its own errors.
    is_typed = False
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # A script that relied on an abbreviation would break when a later release added a flag.
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def get_version(self) -> str:
        return f"Touchline {version('touchline')}"

    def run_from_argv(self, argv: list[str]) -> None:
        self.is_typed = True
        if isinstance(sys.stdout, io.TextIOWrapper):
            # The encoding may lack a letter of someone's name, as Windows' does for redirected output.
            sys.stdout.reconfigure(errors="replace")
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.is_typed and self.needs_the_database:
                upkeep.make_ready()
            return super().execute(*args, **options)
        except upkeep.PartlyReadable as refusal:
            if self.rescues:
                with suppress(Exception):
                    super().execute(*args, **options)
                    self.stderr.write("What was written may be wrong or incomplete.")
            raise SystemExit(str(refusal)) from refusal
        except Refusal as refusal:
            if self.is_typed:
                raise SystemExit(str(refusal)) from refusal
            raise CommandError(refusal) from refusal
        except Exception as error:
            if self.is_typed and (found := outages.damage_behind(error)):
                raise SystemExit(damage.told(found)) from error
            raise

    def write_bytes(self, content: bytes) -> None:
        """As they are, whatever the terminal's encoding and line ends."""
        if buffer := getattr(self.stdout, "buffer", None):
            # Under PYTHONUNBUFFERED, a write that fills the disk stops short and raises nothing.
            left = memoryview(content)
            while left:
                left = left[buffer.write(left) :]
            buffer.flush()
        else:
            self.stdout.write(content.decode(), ending="")


def competition_named(slug: str) -> Competition:
    slugs = list(Competition.objects.filter(is_listed=True).values_list("slug", flat=True))
    if slug not in slugs:
        hint = "".join(f" Did you mean {each}?" for each in get_close_matches(slug, slugs, 1))
        raise Refusal(f"There is no league or campaign with the slug “{slug}”.{hint}")
    return Competition.objects.get(slug=slug)
