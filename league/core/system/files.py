"""Files that are written whole or not at all, and locks that processes share."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

UNFINISHED = ".unfinished-"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite knows a full disk only by some of its writes, and a quota by none.
FAILED_WRITES = (
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_TRUNCATE,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
)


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


def private(path: Path) -> Path:
    """Made, if it is missing, so that only its owner can read it.

    One that is there is not opened, since closing it would drop this process's locks on it.
    """
    # Whatever opens it next reports any other failure.
    with suppress(OSError):
        path.touch(mode=0o600, exist_ok=False)
    return path


def close_to_others(path: Path) -> None:
    # It may be missing, or someone else's, or on a drive that has no modes.
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def uri(database: PurePath, mode: str = "rw") -> str:
    """Every separator is escaped, because SQLite refuses the host that `as_uri` finds in a network path."""
    return f"file:{quote(os.fsencode(database), safe='')}?mode={mode}"


def opened(database: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    """A missing one is not made."""
    return closing(sqlite3.connect(uri(database, mode), uri=True, timeout=20, isolation_level=None))


def lock(path: Path, *, shared: bool = False, waits: bool = True) -> sqlite3.Connection:
    """Held until it is closed or its process dies. It is SQLite's, which works on every platform.

    filelock's shared lock needs hard links in a folder that others can write to, and a USB stick has none.
    """
    # A short wait, over and over, lets Ctrl-C in.
    held = sqlite3.connect(private(path), timeout=0.5, isolation_level=None, check_same_thread=False)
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


def sqlite_code(error: BaseException | None) -> int:
    """0 for any other error. The higher bytes only say more about it, and are left out."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def cause(error: BaseException) -> str:
    """What a disk or a database said, on one line."""
    said = " ".join((getattr(error, "strerror", None) or str(error)).split()).rstrip(".")
    each: BaseException | None = error
    while each:
        code = getattr(each, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_FULL or getattr(each, "errno", None) in NO_ROOM:
            return f"the disk is full ({said})"
        if code in FAILED_WRITES:
            return f"the disk is full or failing ({said})"
        each = each.__cause__ or each.__context__
    return said
