"""Release 0.1.0 counted every result by the league's present rules, and a forfeit as a bye."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from league.core.archive import file
from league.core.archive.loading import load_archive
from league.core.models import Competition
from tests.processes import python
from tests.releases.keep import ARCHIVES, HERE
from tests.releases.test_old_sites import as_far_as
from tests.sheets.importing import exports

LOOK = """
import django, json
django.setup()
from league.config.database.upkeep import make_ready
make_ready()
from league.core.models import Competition
from league.core.competitions.house_rules import change_rules
from league.season.queries.season import Season
from tests.sheets.importing import caller
def table():
    lines = Season(Competition.objects.get(slug="worked")).table
    return sorted((team.slug, line.points, line.difference) for team, line in lines)
upgraded = table()
wider = {"landslide_margin": "9", "margin_cap": "9"}
change_rules(caller(Competition.objects.get(slug="worked")), settings=wider)
forfeits = {each.settings.get("points_forfeit") for each in Competition.objects.exclude(game="grunt")}
print(json.dumps([upgraded, table(), list(forfeits)]))
"""


@pytest.mark.process
def test_the_upgrade_fixes_each_result_as_the_table_showed_it(tmp_path):
    (site := tmp_path / "touchline.sqlite3").write_bytes(
        gzip.decompress((HERE / "0.1.0.sqlite3.gz").read_bytes())
    )
    with closing(sqlite3.connect(site)) as old:
        old.executescript("""
            UPDATE core_competition SET settings = json_set(settings, '$.points_bye', 1)
            WHERE game != 'grunt';
            UPDATE core_competition
            SET settings = json_set(settings, '$.landslide_margin', 2, '$.margin_cap', 1)
            WHERE slug = 'worked';
        """)
        played = old.execute("""
            SELECT home.slug, away.slug, home_score - away_score FROM season_match
            JOIN core_entrant home ON home.id = home_id JOIN core_entrant away ON away.id = away_id
            WHERE has_result AND round_id
            AND season_match.competition_id = (SELECT id FROM core_competition WHERE slug = 'worked')
        """).fetchall()
    points = {2: 3, 1: 2, 0: 1, -1: 1, -2: 0}
    leads = [each for home, away, lead in played for each in ((home, lead), (away, -lead))]
    expected = [
        [
            slug,
            sum(points[max(-2, min(2, lead))] for team, lead in leads if team == slug),
            sum(max(-1, min(1, lead)) for team, lead in leads if team == slug),
        ]
        for slug in sorted(dict(leads))
    ]
    assert len(played) == 4
    assert json.loads(python(tmp_path, "-c", LOOK)) == [expected, expected, [1]]


@pytest.mark.parametrize("path", sorted(ARCHIVES.iterdir()), ids=lambda path: path.name)
def test_an_old_archive_gives_the_sheets_that_its_own_release_gave(db, path):
    number, _, name = path.name.removesuffix(".json.gz").partition("-")
    loaded = load_archive(None, path.read_bytes())
    then = json.loads(gzip.decompress((HERE / f"archives-{number}.json.gz").read_bytes()))[name]
    now = {each.slug: exports(each) for each in Competition.objects.all()}
    assert loaded.slug in then
    assert as_far_as(then, now) == then


def test_an_old_archives_results_keep_its_rules_and_its_forfeits_their_points(db):
    envelope = json.loads(gzip.decompress((ARCHIVES / "1-dreadball.json.gz").read_bytes()))
    columns, (row,) = envelope["seasons"][-1]["core.competition"]
    row[columns.index("settings")] |= {"points_bye": 1, "margin_cap": 3}
    loaded = load_archive(
        None, json.dumps(json.loads(file.sealed(envelope["seasons"])) | {"version": 1}).encode()
    )
    assert loaded.settings["points_forfeit"] == 1
    assert {match.rules["margin_cap"] for match in loaded.matches.filter(has_details=True)} == {3}
