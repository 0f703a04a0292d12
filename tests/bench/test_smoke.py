"""Nothing else runs the benchmark, so each part is run here at a tiny size. Nothing is timed."""

import pytest

from tests.bench import crowd, pages, parts, timing
from tests.club import browser

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
OPENED = (*parts.MAIN, "history", "poster")


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    """Every page's address is worked out, but only the main pages and one other are opened."""
    every_address = pages.addresses

    def a_few(competition):
        return {label: url for label, url in every_address(competition).items() if label in OPENED}

    monkeypatch.setattr(pages, "addresses", a_few)
    monkeypatch.setattr(timing, "seconds", lambda do: 1)


@pytest.mark.parametrize(
    ("part", "size"),
    [
        (parts.pages, {"teams": 2, "rounds": 1}),
        (parts.growth, {"games": ["grind"], "sizes": [(2, 1)] * 3}),
        (parts.big, {"games": ["grind"], "teams": 2, "rounds": 1}),
        (parts.steps, {"rounds": 2, "matches": 2}),
        (parts.bulk, {"swiss_teams": 20, "teams": 2, "rounds": 1}),
        (parts.battle, {"units": 47, "ends": (3, 8), "stretch": 2}),
    ],
)
def test_a_part_has_figures_for_each_of_its_targets(part, size):
    targets = list(part(**size))
    assert targets
    for target in targets:
        assert target.figures, target.what
        assert all(target.most.keys() <= each.keys() for each in target.figures), target.what


def test_what_the_crowd_sends_is_accepted():
    league = pages.played("dreadball", 2, 2)
    session, bid, report_url, report = crowd.phones_of(league)[0]
    phone = browser()
    phone.cookies["sessionid"] = session
    assert phone.get(league.url("auction-now")).status_code == 200
    for url, sent in ((league.url("bid"), bid), (report_url, report)):
        before = league.actions.count()
        phone.post(url, sent)
        assert league.actions.count() > before, url
