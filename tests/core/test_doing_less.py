"""The short cuts give what Django's own parts give, and no page asks more of the database as play goes on."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules import words
from tests.bench.pages import addresses, played
from tests.club import MOST_QUERIES, browser, caught_up

# Their first reader after a change makes one query too many, and the others share what it gave.
READ_ALL_THE_GAME_DATA = ("rules", "content")


def test_how_long_ago():
    assert list(map(words.ago, (59, 60, 7200, 86400 * 8, -5))) == [
        "just now",
        "1 minute ago",
        "2 hours ago",
        "1 week ago",
        "just now",
    ]


def queries(competition):
    client, counts = caught_up(browser("organiser")), {}
    for label, url in addresses(competition).items():
        if label in READ_ALL_THE_GAME_DATA:
            client.get(url)
        with CaptureQueriesContext(connection) as asked:
            is_a_page = client.get(url).status_code == 200
        if is_a_page:
            counts[label] = len(asked)
    return counts


@pytest.mark.slow
@pytest.mark.parametrize("game", ["dreadball", "grind", "grunt"])
def test_no_page_asks_more_as_a_league_grows(db, game):
    small, large = queries(played(game, 4, 2)), queries(played(game, 10, 4))
    assert {
        label: (small.get(label), count)
        for label, count in large.items()
        if count > small.get(label, MOST_QUERIES)
    } == {}
    assert {label: count for label, count in large.items() if count > MOST_QUERIES} == {}
    assert max(large.get(label, 0) for label in ("league", "team", "campaign")) < MOST_QUERIES


def test_the_home_page_asks_the_same_however_many_leagues_one_is_in(paired, new_club):
    def home():
        client = caught_up(browser("comets"))
        with CaptureQueriesContext(connection) as asked:
            return client.get("/").text, len(asked)

    _, alone = home()
    new_club("second").pair(), new_club("third").pair()
    text, among_three = home()
    assert among_three == alone
    assert "hx-get" not in text
    for league in ("club", "second", "third"):
        assert f'href="/leagues/{league}/teams/comets/"' in text
    assert text.count(">Report the match<") == 3
