"""Where Touchline finds its own files, and where it keeps the club's."""

import os
import secrets
import sqlite3
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from league.core.system import files

PACKAGE = Path(__file__).resolve().parents[2]
# A wheel carries the templates and seeds inside the package; a checkout has them beside it.
BUNDLE = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
TEMPLATES, SEEDS = BUNDLE / "templates", BUNDLE / "seeds"
KEY_FILE, DATABASE = "secret-key", "touchline.sqlite3"
# The folder itself is left as it is, because it may hold other things.
OURS = (
    KEY_FILE,
    f"{DATABASE}*",
    "backups/*.sqlite3*",
    "in-use.lock",
    "starting.lock",
    "address",
    "collected",
    "static",
)


def open_data_folder() -> tuple[Path, str]:
    """The data folder and the secret key in it, both made if they are missing."""
    named = os.environ.get("TOUCHLINE_DATA")
    folder = Path(named).expanduser().absolute() if named else platformdirs.user_data_path("touchline", False)
    key = folder / KEY_FILE
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Writing a file is the only sure test that the folder takes writes.
        with tempfile.TemporaryFile(dir=folder):
            pass
        for path in [path for pattern in OURS for path in folder.glob(pattern)]:
            files.close_to_others(path)
        if not _read(key):
            with files.starting_alone(folder):
                if not _read(key):
                    with files.replacing(key) as draft:
                        draft.write_text(secrets.token_urlsafe(50))
        return folder, _read(key)
    except (OSError, sqlite3.Error) as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {files.cause(error)}. "
            "Put that right, or set TOUCHLINE_DATA to another."
        ) from error


def _read(key: Path) -> str:
    return key.read_text().strip() if key.exists() else ""
