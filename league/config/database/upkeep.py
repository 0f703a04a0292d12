"""Making the database ready for a process, however many start at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.dispatch import receiver

from league.config.database import automatic, schema, sqlite
from league.core.journal.action import action_done
from league.core.system import address, damage, files, outages
from rules.refusal import Refusal

# Any number would do, so long as every server uses the same.
POSTGRESQL_LOCK = int.from_bytes(b"touchlin")
IN_USE = "Stop the server and any other Touchline command, and try again. Nothing was changed."


class PartlyReadable(Refusal):
    """The file is damaged, but some of it may still be read."""


def make_ready() -> None:
    """Refuses a database that is damaged, lost or from a newer release, and upgrades one from an older."""
    _mark_in_use()
    with _alone():
        if live := sqlite.live_file():
            _require_whole(live)
            # SQLite would let anyone read a new one. It gives its journals the same mode.
            files.private(live)
        if (found := schema.standing()).is_behind:
            with automatic.before_upgrade(found.applied):
                schema.migrate()
    if live:
        sqlite.insist_on(live)


def _require_whole(live: Path) -> None:
    """A new site in a lost one's place would hide the loss, and in time push out its backups."""
    if not live.exists():
        if damage.backups():
            raise Refusal(damage.told_of_loss())
        address.note_file().unlink(missing_ok=True)
        return
    # A first start that fails leaves a blank file too, but gets no further.
    has_been_used = damage.backups() or address.note_file().exists()
    try:
        if has_been_used or not damage.is_blank(live):
            damage.require_sound(live)
    except sqlite3.Error as error:
        if damage.is_damage(error):
            raise (PartlyReadable if live.stat().st_size else Refusal)(damage.told(error)) from error
        raise


@receiver(action_done)
def refuse_changes_once_damaged(**signal: object) -> None:
    """It could be worked out from wrong figures, and the restore would lose it. This rolls it back."""
    outages.require_no_damage()


@contextmanager
def sole_use() -> Iterator[None]:
    """Refuses while anything else uses the site. Whatever starts meanwhile waits."""
    try:
        held = files.lock(_in_use(), waits=False)
    except BlockingIOError:
        raise Refusal(f"The site is in use. {IN_USE}") from None
    with closing(held), _alone():
        if not sqlite.live_file() and _others_on_postgresql():
            raise Refusal(f"Something else is connected to the database. {IN_USE}")
        yield


def _in_use() -> Path:
    return Path(settings.DATA_FOLDER) / "in-use.lock"


@cache
def _mark_in_use() -> sqlite3.Connection:
    """The cache holds on to the lock until the process ends."""
    return files.lock(_in_use(), shared=True)


@contextmanager
def _alone() -> Iterator[None]:
    if sqlite.live_file():
        # Even before connecting: two processes that switch a new file to WAL do not wait for each other.
        with files.starting_alone(settings.DATA_FOLDER):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [POSTGRESQL_LOCK])
    try:
        yield
    finally:
        # That lets go of it, whatever state a failure has left the connection in.
        connection.close()


def _others_on_postgresql() -> bool:
    """A server on another machine has its own data folder, but always keeps a connection."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user "
            "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None
