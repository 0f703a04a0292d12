"""Where Touchline finds its own files, and where it keeps the club's."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates and seeds inside the package; a checkout has them beside it.
BUNDLE = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
TEMPLATES, SEEDS = BUNDLE / "templates", BUNDLE / "seeds"


def open_data_folder() -> tuple[Path, str]:
    """The data folder and the secret key in it, both made if they are missing."""
    named = os.environ.get("TOUCHLINE_DATA")
    folder = Path(named).expanduser().absolute() if named else platformdirs.user_data_path("touchline", False)
    key = folder / "secret-key"
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Writing a file is the only sure test that the folder takes writes.
        with tempfile.TemporaryFile(dir=folder):
            pass
        if not key.exists() or not key.read_text().strip():
            key.touch(mode=0o600)
            key.write_text(secrets.token_urlsafe(50))
        return folder, key.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. Set TOUCHLINE_DATA to another."
        ) from error
