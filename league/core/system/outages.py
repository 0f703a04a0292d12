"""A full disk, or a database that is away or damaged: telling that from a bug, and saying so sparingly."""

import logging
import secrets
import shutil
import sqlite3
import time
from threading import Event, Lock

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, InterfaceError, OperationalError, connection, transaction
from django.utils import timezone

from league.core.models import Site
from league.core.system import damage, files, locks

OF_SQLITE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
)
# How the SQLSTATE starts: no connection, read-only, out of resources, shutting down, a failing disk.
OF_POSTGRESQL = ("08", "25006", "53", "57", "58")
SECONDS_BETWEEN_LINES, LEAST_FREE_BYTES = 60, 1024 * 1024
# Looking for damage takes a two-hundredth of the time at most, however big the file.
LEAST_SECONDS_BETWEEN_CHECKS, REST_FOR_EACH_SECOND = 10, 200
DAMAGED = "The database is damaged. The server’s log names the backup to restore."

log = logging.getLogger(__name__)
_suspected, _damaged, _logging = Event(), Event(), Lock()
_logged_at: dict[str, float] = {}

# Django would add a line, or a traceback, for every request that is turned away.
logging.getLogger("django.request").addFilter(lambda record: getattr(record, "status_code", 0) != 503)


def behind(error: BaseException | None) -> BaseException | None:
    """The outage that led to this error, if one did. Sessions and templates wrap theirs in others."""
    while error and not _is_outage(error):
        error = error.__cause__ or error.__context__
    return error


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in files.NO_ROOM
    if isinstance(error, sqlite3.Error):
        return files.sqlite_code(error) in OF_SQLITE
    if isinstance(error, Error) and hasattr(error.__cause__, "sqlstate"):
        if state := getattr(error.__cause__, "sqlstate", None):
            return bool(state.startswith(OF_POSTGRESQL))
        return isinstance(error, OperationalError | InterfaceError)
    return False


def is_busy(outage: BaseException | None) -> bool:
    """A long job has SQLite's write lock, and nothing is wrong."""
    return files.sqlite_code(outage) == sqlite3.SQLITE_BUSY


def damage_behind(error: BaseException | None) -> BaseException | None:
    """Damage can pass for a bug, such as a missing table or text that cannot be read, so that is checked."""
    if damage.is_damage(outage := behind(error)):
        return outage
    if outage:
        is_suspect = getattr(outage, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_SHORT_READ
    else:
        is_suspect = isinstance(error, Error | sqlite3.Error | UnicodeDecodeError)
    return _find_damage() if is_suspect or _damaged.is_set() else None


def _find_damage() -> BaseException | None:
    """A file that is missing or out of reach is an outage, and may come back."""
    if connection.vendor == "sqlite" and damage.site_file().exists():
        try:
            damage.require_sound(damage.site_file())
        except (OSError, sqlite3.Error) as error:
            return error if damage.is_damage(error) else None
        _damaged.clear()
    return None


def require_no_damage() -> None:
    if _damaged.is_set():
        raise damage.Damaged("it takes no changes")


def keep_watch() -> None:
    """Finds damage in a part of the file that no page has read."""
    if _is_disk_full():
        log.error("The disk that holds %s is full. Make room, or changes will fail.", settings.DATA_FOLDER)
    took = 0.0
    while True:
        time.sleep(max(LEAST_SECONDS_BETWEEN_CHECKS, REST_FOR_EACH_SECOND * took))
        # Not by the time of day, which would count a laptop's sleep.
        began = time.thread_time()
        if found := _find_damage():
            report(found, "checking the database")
        took = time.thread_time() - began


def report(error: BaseException, doing: str) -> None:
    """Once a minute at most: one line for an outage, and a traceback for anything else."""
    if found := damage_behind(error):
        _damaged.set()
        if _is_time_to_log("damage"):
            log.error("%s", damage.told(found))
    elif is_busy(outage := behind(error)):
        if _is_time_to_log("busy"):
            log.error("A long job held the database while %s. Still trying.", doing)
    elif outage:
        _suspected.set()
        if _is_time_to_log("outage"):
            is_lost = connection.vendor == "sqlite" and not damage.site_file().exists() and damage.backups()
            line = f"The database is away or the disk is full: {files.cause(outage)}. Still trying."
            log.error("%s", f"{line} {damage.told_of_loss()}" if is_lost else line)
    elif _is_time_to_log(doing):
        log.error("Something went wrong while %s.", doing, exc_info=error)


def log_seldom(line: str) -> None:
    if _is_time_to_log(line):
        log.error("%s", line)


def _is_time_to_log(what: str) -> bool:
    with _logging:
        now = time.monotonic()
        if what in _logged_at and now - _logged_at[what] < SECONDS_BETWEEN_LINES:
            return False
        _logged_at[what] = now
        return True


def trouble() -> str:
    """Empty when all is well. It takes the write lock only after something has failed."""
    if _damaged.is_set():
        return DAMAGED
    try:
        Site.objects.exists()
    except (Error, UnicodeDecodeError) as error:
        report(error, "reading the database")
        return DAMAGED if _damaged.is_set() else "The database does not answer."
    if _is_disk_full():
        return "The disk is full."
    if _suspected.is_set():
        try:
            with locks.unless_busy():
                _try_a_write()
                _suspected.clear()
        except Error as error:
            report(error, "writing to the database")
            return DAMAGED if _damaged.is_set() else "The database takes no changes. Its disk may be full."
    return ""


def _is_disk_full() -> bool:
    return connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_FOLDER).free < LEAST_FREE_BYTES


@transaction.atomic
def _try_a_write() -> None:
    """About as big as a match report, and leaving nothing behind."""
    Session.objects.create(
        session_key=secrets.token_hex(16), session_data=secrets.token_hex(32_000), expire_date=timezone.now()
    ).delete()
