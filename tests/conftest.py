import pytest


@pytest.fixture
def new_club(db):
    """Whatever a test does to a club, its books and models must agree afterwards."""
    from league.core.verify import verify
    from tests.club import Club

    clubs = []

    def new_club(*args, **kwargs):
        clubs.append(Club(*args, **kwargs))
        return clubs[-1]

    yield new_club
    assert [fault for club in clubs for fault in verify(club.league)] == []


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def paired(club):
    """Comets v Dogs, and Kings v Anvils."""
    club.pair()
    return club
