from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names once `serve` has collected the files, and plain ones under any other server."""

    def stored_name(self, name: str) -> str:
        try:
            return str(super().stored_name(name))
        except ValueError:
            return name


def collect() -> None:
    """Only if some file has changed since the last time, or the collection is not whole."""
    paths = sorted(Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list([]))
    sources = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    root, stamp = Path(settings.STATIC_ROOT), Path(settings.DATA_FOLDER) / "collected"

    def state() -> str:
        return sha256(repr((sources, sorted(map(str, root.rglob("*"))))).encode()).hexdigest()

    if not stamp.exists() or stamp.read_text() != state():
        call_command("collectstatic", verbosity=0, interactive=False)
        stamp.write_text(state())
