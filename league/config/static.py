"""Collects the static files into the data folder, since the installed code may be read-only."""

from hashlib import sha256
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command

from league.core.system import files

# Ninja's other reference page, which is 4 MB.
UNUSED = ["redoc.*"]


def collect() -> None:
    """`collectstatic` takes a second even when nothing has changed, so it runs only when something has."""
    stamp = Path(settings.DATA_FOLDER) / "collected"
    with files.starting_alone(settings.DATA_FOLDER):
        if not stamp.exists() or stamp.read_text() != _fingerprint():
            # A run that failed, as on a full disk, leaves files cut short that would pass for up to date.
            has_failed = not stamp.exists()
            stamp.unlink(missing_ok=True)
            call_command(
                "collectstatic", verbosity=0, interactive=False, ignore_patterns=UNUSED, clear=has_failed
            )
            files.private(stamp).write_text(_fingerprint())


def _fingerprint() -> str:
    sources = [path for app in apps.get_app_configs() for path in Path(app.path, "static").rglob("*")]
    versions = sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in sources)
    # By their own names, so that a data folder that has moved keeps them.
    root = Path(settings.STATIC_ROOT)
    collected = sorted(str(path.relative_to(root)) for path in root.rglob("*"))
    return sha256(repr((versions, collected)).encode()).hexdigest()
