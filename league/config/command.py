from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.refusal import Refusal


class TouchlineCommand(BaseCommand):
    """A refusal is one line on standard error, and a non-zero exit."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            if self._called_from_command_line:  # type: ignore[attr-defined]
                raise SystemExit(str(refusal)) from refusal
            raise CommandError(refusal) from refusal
