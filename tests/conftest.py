import pytest


@pytest.fixture(autouse=True)
def whole_allowances():
    """Every test's requests come from the same address."""
    from league.core.middleware import throttle

    throttle.whole_at.clear()


@pytest.fixture
def new_club(db):
    """Whatever a test does to a club, its books and models must agree afterwards."""
    from league.core.verify import verify
    from tests.club import Club

    clubs = []

    def new_club(*args, kind=Club, **kwargs):
        clubs.append(kind(*args, **kwargs))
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


@pytest.fixture
def auction(club):
    """Comets have a bonus of 22, and Kings of 11. Dogs and Anvils have as much in cash."""
    club.give("dogs", 22), club.give("anvils", 11)
    club.pair(auction=True)
    club.league.lots.update(first_bidder=None)
    return club


@pytest.fixture
def new_war(db):
    from league.core.verify import verify
    from tests.campaigns.war import War

    wars = []

    def new_war(*args, **kwargs):
        wars.append(War(*args, **kwargs))
        return wars[-1]

    yield new_war
    assert [fault for war in wars for fault in verify(war.campaign)] == []


@pytest.fixture
def war(new_war):
    return new_war()


@pytest.fixture
def new_grind(new_club):
    from tests.grind.works import Works

    return lambda slug="works", **kwargs: new_club(slug, kind=Works, **{"pairing": "picks"} | kwargs)


@pytest.fixture
def grind(new_grind):
    return new_grind()
