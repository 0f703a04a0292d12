"""The desk says when posts are not reaching Discord."""

import pytest

from league.core.discord import actions
from tests.club import browser
from tests.discord.mock import TOKEN
from tests.discord.test_sending import queue

CLEAR = "There is nothing to do"


def desk(club):
    return browser("organiser").get(club.by().competition.url("desk")).text


@pytest.fixture(params=["league", "campaign"])
def posting(request, new_grind, new_grunt, discord):
    """With two posts waiting."""
    club = discord.connect(new_grind(teams={}) if request.param == "league" else new_grunt(teams=()))
    club.league = club.by().competition
    queue(club)
    return club


def test_a_deleted_webhook_is_on_the_desk_until_another_is_given(posting, discord):
    assert CLEAR in desk(posting)
    discord.answers = [(404, {}, {"code": 10015})]
    discord.heard()
    shown = desk(posting)
    assert all(each in shown for each in ("Posting to Discord has stopped", "code 10015", "/discord/"))
    assert TOKEN not in shown
    discord.connect(posting, 2)
    assert "2 posts did not reach Discord" in desk(posting)
    actions.retry_failed_posts(posting.by())
    assert CLEAR in desk(posting)


def test_posts_that_are_held_up_are_on_the_desk_from_the_third_try(posting, discord, skip_ahead):
    discord.answers = [(502, {}, {})] * 3
    for _ in range(3):
        assert CLEAR in desk(posting)
        discord.heard()
        skip_ahead(minutes=1)
    assert all(each in desk(posting) for each in ("2 posts cannot get through to Discord", "error 502"))
    discord.heard()
    assert CLEAR in desk(posting)
