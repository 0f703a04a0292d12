"""A damaged SQLite file: finding that out, and saying which backup to restore."""

import os
import shlex
import sqlite3
import subprocess
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings

from league.core.system import files, folders

# The one table that a backup has and a live database has not.
LABEL = "touchline_backup"


class Damaged(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def is_damage(error: BaseException | None) -> bool:
    """As against a full or failing disk."""
    return files.sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_blank(path: Path) -> bool:
    """Whether it holds no site, which to SQLite is no fault."""
    # SQLite deletes the journal of an empty file that it opens, and that may be all that is left.
    return not path.exists() or not path.stat().st_size or "django_migrations" not in tables(path)


def tables(path: Path) -> set[str]:
    return {name for (name,) in _ask(path, "SELECT name FROM sqlite_master WHERE type = 'table'")}


def require_sound(path: Path) -> None:
    """It reads the whole file, and holds up no writer."""
    if is_blank(path):
        raise Damaged("it is empty")
    ((verdict,),) = _ask(path, "PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])
    # SQLite reads the missing end of a last page as zeros. While there is a journal, that may hold the page.
    ((page_size,),) = _ask(path, "PRAGMA page_size")
    if path.stat().st_size % page_size and not any(each.exists() for each in journals(path)):
        raise Damaged("it has been cut short")


def _ask(path: Path, query: str) -> list[sqlite3.Row]:
    try:
        # Opened only to read, it would skip its CHECK constraints, and leave journals behind.
        with files.opened(path) as file:
            return file.execute(query).fetchall()
    except UnicodeDecodeError as error:
        raise Damaged("its list of tables cannot be read") from error
    except sqlite3.OperationalError as error:
        # These queries have no mistakes, so the file is to blame, as for a header of an unknown format.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
            raise Damaged(str(error)) from error
        raise


def journals(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("-wal", "-shm", "-journal")]


def site_file() -> Path:
    return Path(settings.DATA_FOLDER) / folders.DATABASE


def backups_folder() -> Path:
    return Path(settings.DATA_FOLDER) / "backups"


def backups() -> list[Path]:
    """Good or bad."""
    return list(backups_folder().glob("*.sqlite3"))


def newest_good_backup() -> tuple[Path, datetime] | None:
    """By the time written inside it, since copying a folder changes its files' dates."""
    made = {}
    for each in backups():
        with suppress(OSError, sqlite3.Error, TypeError, ValueError):
            ((at,),) = _ask(each, f"SELECT made_at FROM {LABEL}")
            # What a restore replaced is what somebody did not want, so it is the last resort.
            is_wanted = not each.name.startswith("before-restore-")
            made[each] = (is_wanted, datetime.fromisoformat(at), each.stat().st_mtime)
    for each in sorted(made, key=made.__getitem__, reverse=True):
        with suppress(OSError, sqlite3.Error):
            require_sound(each)
            return each, made[each][1]
    return None


def told(error: BaseException) -> str:
    """On one line, for whoever runs the site. It names paths, so no visitor may see it."""
    said = f"The database {site_file()} is damaged: {files.cause(error)}."
    if not site_file().exists() or not site_file().stat().st_size:
        return f"{said} {way_back()}"
    return f"{said} To save what is left of a league, first try “touchline archive SLUG > FILE”. {way_back()}"


def way_back() -> str:
    if not (found := newest_good_backup()):
        return (
            f"There is no good backup in {backups_folder()}. If you have one elsewhere, stop the site and "
            f"run “touchline restore FILE”. {_way_afresh()}"
        )
    path, made_at = found
    quoted = subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
    return (
        f"The newest good backup was made on {made_at:%Y-%m-%d at %H:%M} UTC. To go back to it, keeping "
        f"what is there now aside, stop the site and run: touchline restore {quoted}"
    )


def told_of_loss() -> str:
    """For a file that is not there, which someone may have removed on purpose."""
    advice = f"{_way_afresh()} {way_back()}" if newest_good_backup() else way_back()
    said = f"The database {site_file()} is missing, but its backups are here."
    return f"{said} If it was moved, put it back. {advice}"


def _way_afresh() -> str:
    return f"To start a new site, move {folders.DATABASE}* and backups out of the data folder."
