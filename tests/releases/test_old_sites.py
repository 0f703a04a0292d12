"""Each release keeps a site here, and every later one must open it whole."""

import gzip
import json
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

from league.core.system import damage
from tests.processes import python, touchline
from tests.releases.keep import API_DOCUMENTS, HERE

pytestmark = pytest.mark.process

KEPT = sorted(each.name.removesuffix(".sqlite3.gz") for each in HERE.glob("*.sqlite3.gz"))
LOOK = """
import django, json
django.setup()
from league.config import static
static.collect()
from django.test import Client
from league.core.models import Competition
from tests.club import PASSWORD
from tests.core.archiving import pages_of
from tests.releases.keep import figures
assert Client().post("/sign-in/", {"username": "comets", "password": PASSWORD}).status_code == 302
for each in Competition.objects.all():
    # A one-off has few pages, and no organiser but its players.
    reader, least = ("admin", 10) if each.is_listed else ("comets", 1)
    assert len(pages_of(each, reader, of_each=1)) >= least, each
print(json.dumps(figures()))
"""


def as_far_as(then, now):
    """A later release may add sheets and columns."""
    if isinstance(then, dict):
        return {key: as_far_as(value, now[key]) for key, value in then.items()}
    return [as_far_as(*pair) for pair in zip(then, now, strict=True)] if isinstance(then, list) else now


def rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for (name,) in tables}


def test_this_release_has_kept_a_site_and_its_api_document():
    assert version("touchline") in KEPT
    assert (API_DOCUMENTS / f"{version('touchline')}.json.gz").exists()


@pytest.mark.parametrize("release", KEPT)
@pytest.mark.parametrize("by", ["upgrade", "restore"])
def test_an_old_site_opens_whole(tmp_path, release, by):
    (data := tmp_path / "data").mkdir()
    file = data / "touchline.sqlite3" if by == "upgrade" else tmp_path / "backup.sqlite3"
    file.write_bytes(gzip.decompress((HERE / f"{release}.sqlite3.gz").read_bytes()))
    rows = rows_in(file)
    del rows[damage.LABEL]
    if by == "restore":
        assert touchline(data, "restore", file).returncode == 0
    assert "every figure agrees" in touchline(data, "verify").stdout
    now = rows_in(data / "touchline.sqlite3")
    assert [table for table in rows if now[table] < rows[table]] == []
    then = json.loads(gzip.decompress((HERE / f"{release}.json.gz").read_bytes()))
    assert as_far_as(then, json.loads(python(data, "-c", LOOK))) == then
