"""SQLite files: the site's own, and others."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.core.signals import request_started
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from league.core.system import files


@cache
def live_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]).resolve() if connection.vendor == "sqlite" else None


def insist_on(live: Path) -> None:
    """From now on a missing file is an outage. SQLite would write on to nowhere, or start an empty one."""

    def let_go_if_gone(**signalled: Any) -> None:
        if not live.exists():
            connection.close()

    connection.settings_dict["NAME"] = files.uri(live)
    request_started.connect(let_go_if_gone, weak=False, dispatch_uid=__name__)


def leave_in_one_file() -> None:
    """SQLite keeps the latest changes in a second file, which someone who copies the first would miss."""
    if live_file():
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def copy(source: Path, draft: Path, *, source_mode: str = "rw") -> None:
    """As it was at one moment, whoever is writing to it, and with no journal beside it."""
    with files.opened(source, source_mode) as original:
        copy_open(original, draft)


def copy_open(original: sqlite3.Connection, draft: Path) -> None:
    with files.opened(draft) as copied:
        original.backup(copied)
        copied.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def connected(draft: Path, alias: str = "") -> Iterator[BaseDatabaseWrapper]:
    """For this thread only. A draft is synced once, when it is finished."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": draft, "OPTIONS": options}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: described}).create_connection(DEFAULT_DB_ALIAS)
    database.alias = alias = alias or str(draft)
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


@contextmanager
def standing_in(draft: Path) -> Iterator[None]:
    """Makes it the site's database for a while, so that migrations and `verify` run on it unchanged."""
    real = connections[DEFAULT_DB_ALIAS]
    ContentType.objects.clear_cache()
    try:
        with connected(draft, DEFAULT_DB_ALIAS):
            yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        ContentType.objects.clear_cache()
