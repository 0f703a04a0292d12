"""Run as `python -m tests.releases.keep` at a release, keeps what later releases must still open or offer.

That is a small made-up site, archives of its competitions, what their sheets say, and the API's document.
"""

import gzip
import json
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import django

HERE = Path(__file__).parent
ARCHIVES = HERE.parent / "core" / "archives"
API_DOCUMENTS = HERE.parent / "api" / "released"


def figures():
    """What every competition's sheets and history say."""
    from league.core.models import Competition
    from tests.sheets.importing import exports

    return {
        each.slug: exports(each) | {"history": list(each.actions.values("summary", "is_live"))}
        for each in Competition.objects.order_by("slug")
    }


def store(path, data):
    path.write_bytes(gzip.compress(data if isinstance(data, bytes) else json.dumps(data).encode(), mtime=0))


def keep_archives():
    """Only for a new version of the format. A competition's archive holds its earlier seasons too."""
    from league.core.archive.packing import archive_of
    from league.core.journal.write import Caller
    from league.core.models import Competition
    from tests.sheets.importing import exports

    def seasons_of(slug):
        season = Competition.objects.get(slug=slug)
        return [season, *(seasons_of(season.previous.slug) if season.previous else ())]

    archives = {
        each.slug: archive_of(Caller(None, each, is_site=True))
        for each in Competition.objects.filter(is_listed=True, next=None)
    }
    number = json.loads(archives["club"])["version"]
    if (sheets := HERE / f"archives-{number}.json.gz").exists():
        return
    for slug, data in archives.items():
        store(ARCHIVES / f"{number}-{slug}.json.gz", data)
    store(sheets, {slug: {each.slug: exports(each) for each in seasons_of(slug)} for slug in archives})


def main():
    release = version("touchline")
    if (site := HERE / f"{release}.sqlite3.gz").exists():
        raise SystemExit(f"{site.name} is kept already, and a released site is never made again.")
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="league.config.settings", TOUCHLINE_DATA=data)
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        from django.core.management import call_command
        from django.test.utils import setup_test_environment

        from league.config import static
        from tests.club import browser
        from tests.releases.scenes import play

        # The scenes read the pages' contexts, as tests do.
        setup_test_environment()
        call_command("migrate", verbosity=0)
        static.collect()
        play()
        call_command("backup", backup := str(Path(data, "kept.sqlite3")))
        store(site, Path(backup).read_bytes())
        store(HERE / f"{release}.json.gz", figures())
        keep_archives()
        store(API_DOCUMENTS / f"{release}.json.gz", browser().get("/api/v1/openapi.json").content)


if __name__ == "__main__":
    main()
