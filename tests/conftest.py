import gc
import os
import shutil

import pytest
from django.core.cache import cache

from league.core.journal.verify import verify
from league.core.web.middleware import throttle
from tests import snapshots
from tests.campaigns.club import GruntClub
from tests.club import Club
from tests.grind.club import GrindClub
from tests.processes import serving
from tests.snapshots import built_once


def pytest_xdist_auto_num_workers(config):
    """Browsers and servers spend half their time waiting."""
    return os.cpu_count() * (1 if "not slow" in config.option.markexpr else 2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("browser") or item.get_closest_marker("process"):
            item.add_marker("slow")


def pytest_collection_finish():
    """Collecting garbage need not go through all that has been imported, nor come so often."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def reset_rate_limits():
    """Every test's requests come from the same address."""
    throttle.whole_at.clear()


@pytest.fixture(autouse=True)
def empty_the_cache():
    """Tests start from the same standing club, and some change its rows without an action."""
    cache.clear()


@pytest.fixture
def no_snapshots(monkeypatch):
    """For a fixture that patches something, such as the clock, which changes how a club is built."""
    monkeypatch.setattr(snapshots, "are_used", False)


@pytest.fixture(scope="session")
def unused_site(tmp_path_factory):
    """A data folder that has been served once. Migrating a new one takes longer than most tests."""
    with serving(tmp_path_factory.mktemp("unused") / "data") as server:
        pass
    return server.data


@pytest.fixture
def data_folder(unused_site, tmp_path):
    return shutil.copytree(unused_site, tmp_path / "data")


@pytest.fixture
def new_club(db):
    """Whatever a test does to a club, its books and models must agree afterwards."""
    clubs = []

    def new_club(*args, kind=Club, **kwargs):
        clubs.append(built_once(kind)(*args, **kwargs))
        return clubs[-1]

    yield new_club
    assert [fault for club in clubs for fault in verify(club.competition)] == []


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
@built_once
def paired(club):
    """Comets v Dogs, and Kings v Anvils."""
    club.pair()
    return club


@pytest.fixture
@built_once
def auction(club):
    """Comets have a bonus of 22, and Kings of 11. Dogs and Anvils have as much in cash."""
    club.give("dogs", 22)
    club.give("anvils", 11)
    club.pair(auction=True)
    club.league.lots.update(first_bidder=None)
    return club


@pytest.fixture
def new_grunt(new_club):
    return lambda *args, **kwargs: new_club(*args, kind=GruntClub, **kwargs)


@pytest.fixture
def grunt(new_grunt):
    return new_grunt()


@pytest.fixture
def new_grind(new_club):
    return lambda slug="works", **kwargs: new_club(slug, kind=GrindClub, **{"pairing": "picks"} | kwargs)


@pytest.fixture
def grind(new_grind):
    return new_grind()
