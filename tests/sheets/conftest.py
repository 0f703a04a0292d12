import pytest

from tests.sheets.clerk import bring


@pytest.fixture
def empty(new_club):
    return new_club(teams={})


@pytest.fixture
def founded(empty):
    bring(empty, "teams")
    return empty


@pytest.fixture
def resumed(founded):
    bring(founded, "rosters"), bring(founded, "results")
    return founded


@pytest.fixture
def barracks(new_war):
    return new_war(hosts=())
