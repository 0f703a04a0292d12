"""Files that are written whole or not at all, and locks that processes share."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

UNFINISHED = ".unfinished-"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Empty and private, in a folder of its own, which takes any journal away with it."""
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=folder) as scratch:
        (path := Path(scratch) / "file").touch(mode=0o600)
        yield path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to fill, which becomes `path` if nothing goes wrong."""
    with scratch_file(path.parent) as draft:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    # Windows and some network drives cannot do this for a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def lock(path: Path, *, shared: bool = False, waits: bool = True) -> sqlite3.Connection:
    """Held until it is closed or its process dies. It is SQLite's, which works on every platform."""
    # A short wait, over and over, lets Ctrl-C in.
    held = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)
    while True:
        try:
            # With no journal it writes nothing, so it works on a full disk.
            held.execute("PRAGMA journal_mode=OFF")
            held.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            held.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            held.rollback()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                held.close()
                raise
            if not waits:
                held.close()
                raise BlockingIOError(f"{path} is locked.") from error
        else:
            return held


def starting_alone(data_folder: Path) -> closing[sqlite3.Connection]:
    """Of the processes that start at once, one at a time."""
    return closing(lock(data_folder / "starting.lock"))


def cause(error: BaseException) -> str:
    """What a disk or a database said, on one line."""
    return " ".join((getattr(error, "strerror", None) or str(error)).split()).rstrip(".")
