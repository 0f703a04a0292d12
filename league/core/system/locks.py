"""Using the database without waiting for its writers, or making them wait."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

from league.core.system import files


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the database as the first one did. It is for reading, and takes no lock."""
    if not transaction.get_autocommit():
        # Whoever began the transaction has locked what they are about to check.
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would take the write lock. A savepoint begins a transaction that does not.
        _execute("SAVEPOINT snapshot")
        try:
            yield
        finally:
            # SQLite ends the transaction itself after some errors.
            if connection.connection.in_transaction:
                _execute("RELEASE snapshot")
    else:
        with transaction.atomic():
            _execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


@contextmanager
def unless_busy() -> Iterator[None]:
    """For a write that a read makes in passing, and that the next one can make just as well."""
    if connection.vendor != "sqlite":
        # PostgreSQL locks rows, so a long job is not in the way.
        yield
        return
    with connection.cursor() as cursor:
        (milliseconds,) = cursor.execute("PRAGMA busy_timeout").fetchone()
    _execute("PRAGMA busy_timeout = 0")
    try:
        yield
    except OperationalError as error:
        if files.sqlite_code(error.__cause__) != sqlite3.SQLITE_BUSY:
            raise
    finally:
        _execute(f"PRAGMA busy_timeout = {milliseconds}")


def _execute(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
