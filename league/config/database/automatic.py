"""The backups that a site on SQLite makes by itself: each day, at each stop, and before each upgrade."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from league.config.database import backups, sqlite
from league.core.models import Competition, User
from league.core.system import damage, files, outages
from rules.refusal import Refusal

# In seconds. A laptop may be on for only an evening, so the first look comes soon after the start.
FIRST_LOOK, BETWEEN_LOOKS, ABANDONED_AFTER = 3, 10 * 60, 24 * 60 * 60
DATED = "????-??-??"


def are_on() -> bool:
    return bool(settings.BACKUPS_KEPT and sqlite.live_file())


def keep_backing_up() -> None:
    time.sleep(FIRST_LOOK)
    while are_on():
        try:
            daily(timezone.now().date())
        except backups.FAILURES as error:
            _report(error, "Today’s backup could not be made: %s. Still trying.")
        finally:
            connection.close()
        time.sleep(BETWEEN_LOOKS)


def daily(today: date) -> None:
    if _is_worth_keeping() and not (backups.folder() / f"daily-{today}.sqlite3").exists():
        _write("daily", today)


def at_stop() -> None:
    """Apart from the daily one, which whoever stops the site after a mistake may be about to restore."""
    try:
        if are_on() and _is_worth_keeping():
            # The terminal may have just been closed.
            with suppress(OSError):
                print("\nBacking up before stopping…", flush=True)
            _write("stopped", timezone.now().date())
            if not damage.site_file().exists():
                outages.log.error("The database was still open, and is backed up. %s", damage.told_of_loss())
    except backups.FAILURES as error:
        _report(error, "The backup at stopping could not be made: %s.")


def _report(error: Exception, line: str) -> None:
    found = outages.damage_behind(error)
    outages.log.error(line, "the database has damage" if found else files.cause(error))
    if found:
        outages.report(found, "backing up")


def _is_worth_keeping() -> bool:
    """An empty site may be one that has lost its database, and must not push out the backups of that."""
    return User.objects.exists() or Competition.objects.exists()


def _write(kind: str, today: date) -> None:
    """A day has one of each kind, so no number of restarts pushes out an earlier day's."""
    for each in backups.folder().glob(f"{files.UNFINISHED}*"):
        if time.time() - each.stat().st_mtime > ABANDONED_AFTER:
            shutil.rmtree(each, ignore_errors=True)
    backups.write(path := backups.folder() / f"{kind}-{today}.sqlite3")
    _thin_out(f"{kind}-{DATED}.sqlite3", newest=path)


@contextmanager
def before_upgrade(applied: int) -> Iterator[None]:
    """An upgrade that fails again and again writes over its own backup, and thins out no other."""
    if not (applied and are_on()):
        yield
        return
    try:
        path = backups.folder() / f"before-upgrade-{timezone.now().date()}-{applied:04}.sqlite3"
        backups.write(path)
    except backups.FAILURES as error:
        raise Refusal(
            f"The database needs an upgrade, but cannot be backed up first: {files.cause(error)}. "
            "Nothing was changed."
        ) from error
    yield
    _thin_out(f"before-upgrade-{DATED}-????.sqlite3", newest=path)


def _thin_out(pattern: str, *, newest: Path) -> None:
    """`newest` stays even if a wrong clock has dated others later."""
    others = sorted(set(newest.parent.glob(pattern)) - {newest}, reverse=True)
    for each in others[settings.BACKUPS_KEPT - 1 :]:
        each.unlink(missing_ok=True)
