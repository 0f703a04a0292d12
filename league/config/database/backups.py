"""A backup: one SQLite file, with the whole database and the secret key in it."""

import sqlite3
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections
from django.utils import timezone

from league.config.database import rows, schema, sqlite
from league.core.system import damage, files, folders, locks
from league.core.system.damage import LABEL
from rules.refusal import Refusal

FAILURES = (OSError, sqlite3.Error, Error)


def back_up(path: Path) -> None:
    try:
        _require_free(path := path.resolve())
        write(path)
    except FAILURES as error:
        raise Refusal(f"Cannot back up to {path}: {files.cause(error)}. Nothing was changed.") from error


def write(path: Path) -> None:
    with files.replacing(path) as draft:
        if not (live := sqlite.live_file()):
            _copy_postgresql(draft)
        elif not live.exists() and connection.connection:
            # A deleted file lasts for as long as it is open, so this is the last chance to save it.
            sqlite.copy_open(connection.connection, draft)
        else:
            # The copy could hide a file that is cut short, and opening an empty one costs its journal.
            damage.require_sound(live)
            sqlite.copy(live, draft)
        # Or damaged copies would push out the good ones, day by day.
        damage.require_sound(draft)
        with files.opened(draft) as file:
            # It is there already if someone put a backup in the database's place by hand.
            file.execute(f"DROP TABLE IF EXISTS {LABEL}")
            file.execute(f"CREATE TABLE {LABEL} (made_at TEXT, release TEXT, secret_key TEXT)")
            label = (timezone.now().isoformat(timespec="seconds"), version("touchline"), settings.SECRET_KEY)
            file.execute(f"INSERT INTO {LABEL} VALUES (?, ?, ?)", label)


def take_key(draft: Path) -> str:
    """Leaves a plain database. A copy of a site's own file is one already, and has no key."""
    if LABEL not in damage.tables(draft):
        return ""
    with files.opened(draft) as file:
        (key,) = file.execute(f"SELECT max(secret_key) FROM {LABEL}").fetchone()
        file.execute(f"DROP TABLE {LABEL}")
    return str(key or "")


def folder() -> Path:
    """For those that nobody asked for."""
    (path := damage.backups_folder()).mkdir(exist_ok=True, mode=0o700)
    return path


def _copy_postgresql(draft: Path) -> None:
    with sqlite.standing_in(draft):
        schema.migrate()
    with locks.snapshot(), sqlite.connected(draft) as target:
        rows.replace(target, source=connections[DEFAULT_DB_ALIAS])


def _require_free(path: Path) -> None:
    """A slip of the keyboard must not cost the site, or anything else."""
    is_ours = path.name.startswith((folders.DATABASE, folders.KEY_FILE)) or path.suffix == ".lock"
    if path == sqlite.live_file() or (is_ours and path.parent == Path(settings.DATA_FOLDER).resolve()):
        raise Refusal(f"{path} is one of the site’s own files. Choose another name.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file, such as {path / 'club.sqlite3'}.")
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _is_backup(path))):
        raise Refusal(f"{path} is there already, and is not a backup. Choose another name.")


def _is_backup(path: Path) -> bool:
    try:
        return LABEL in damage.tables(path)
    except sqlite3.DatabaseError:
        return False
