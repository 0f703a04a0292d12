"""Release 0.1.0 took any year for a deadline, a round's day or a match's time."""

import gzip
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from league.dreadball.models import Auction
from tests.core.archiving import copy_of, give_names, pages_of
from tests.processes import python
from tests.releases.keep import HERE

LOOK = """
import django
django.setup()
from league.config import static
static.collect()
from league.config.database.upkeep import make_ready
make_ready()
from league.core.models import Competition
from league.dreadball.models import Auction
from league.season.models import Match
from league.season.models import Round
from tests.club import browser
from tests.core.archiving import pages_of
Competition.objects.update(time_zone="Pacific/Auckland")
for league in Competition.objects.filter(game="dreadball", is_listed=True):
    pages_of(league, "organiser", of_each=1)
    assert browser("organiser").get(league.url("calendar-feed")).status_code == 200
held = {Auction: ["deadline"], Round: ["deadline", "plays_on"], Match: ["starts_at", "played_on"]}
print(*{getattr(row, name).year for kind in held for row in kind.objects.all() for name in held[kind]})
"""


@pytest.mark.process
def test_a_site_with_dates_in_9999_shows_its_pages_after_the_upgrade(tmp_path):
    (file := tmp_path / "touchline.sqlite3").write_bytes(
        gzip.decompress((HERE / "0.1.0.sqlite3.gz").read_bytes())
    )
    with closing(sqlite3.connect(file)) as old:
        old.executescript("""
            UPDATE dreadball_auction SET deadline = '9999-12-31 23:59:00';
            UPDATE season_round SET deadline = '9999-12-31 23:59:00', plays_on = '9999-12-31';
            UPDATE season_match SET starts_at = '9999-12-31 23:59:00', played_on = '9999-12-31';
        """)
    assert python(tmp_path, "-c", LOOK).split() == ["2199"]


def test_an_archive_with_dates_in_9999_loads(auction):
    give_names()
    last = datetime(9999, 12, 31, 23, 59, tzinfo=UTC)
    Auction.objects.update(deadline=last)
    auction.league.rounds.update(deadline=last, plays_on=date.max)
    auction.league.matches.update(starts_at=last)
    copy = copy_of(auction.by())
    round, nearer = copy.rounds.get(), last.replace(year=2199)
    assert (round.auction.deadline, round.deadline, round.plays_on) == (None, nearer, nearer.date())
    assert {match.starts_at for match in copy.matches.all()} == {nearer}
    assert len(pages_of(copy, "organiser", of_each=1)) > 10
