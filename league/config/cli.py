"""The `touchline` command."""

import os
import sqlite3
import sys
from importlib import import_module
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from league.config.loading import lasting
from league.core.system import files

COMMANDS = {
    "serve": "Serve the site. This is what touchline does by itself.",
    "demo": "Play out a made-up league or campaign of each game.",
    "create": "Start a league or campaign.",
    "import": "Bring in a spreadsheet.",
    "export": "Write out one sheet.",
    "archive": "Write a league or campaign, with its history, as one JSON file.",
    "load": "Load an archive as a new league or campaign.",
    "verify": "Check every figure against the journal.",
    "backup": "Write the whole site to one file.",
    "restore": "Put a backup in the site's place.",
    "login-link": "Print a one-time sign-in link.",
}
USAGE = "\n".join(
    [
        "usage: touchline [COMMAND] [OPTIONS]\n",
        *(f"  {name:<12}{does}" for name, does in COMMANDS.items()),
        "\nAdd --help to a command for its options.",
    ]
)


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] in (["--help"], ["-h"], ["help"]):
        return print(USAGE)
    if arguments == ["--version"]:
        return print(f"Touchline {version('touchline')}")
    name = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "serve"
    if name not in COMMANDS:
        sys.exit(f"There is no command “{name}”. The commands are {', '.join(COMMANDS)}.")

    os.environ["DJANGO_SETTINGS_MODULE"] = "league.config.settings"
    try:
        with lasting():
            django.setup()
            command = import_module(f"league.config.management.commands.{name}").Command()
        command.run_from_argv(["touchline", name, *arguments])
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(f"Cannot use the database: {files.cause(error)}.")
    except BrokenPipeError:
        # Whatever was reading, such as `head`, has had enough.
        _drop_unwritten_output()
        sys.exit(1)
    except OSError as error:
        if error.errno not in files.NO_ROOM:
            raise
        _drop_unwritten_output()
        sys.exit(f"Cannot write to the disk: {files.cause(error)}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _drop_unwritten_output() -> None:
    """Or Python would try it again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
