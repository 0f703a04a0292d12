"""Pages that use the cache are the same as without it, and what readers share holds nobody's account."""

import pickle
import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from league.core.models import User
from league.core.writing.news import post_news
from league.dreadball.actions import content
from tests.club import account, browser, correct, undo_correction

pytestmark = pytest.mark.postgresql("The cache's key holds a moment that the database stored.")
READERS = ("comets", "dogs", "organiser", None)


def read(client, url):
    """Without what is new in each copy of a form."""
    answer = client.get(url)
    assert answer.status_code == 200, url
    return re.sub(r'name="(csrfmiddlewaretoken|form_key)" value="[^"]+"', "", answer.text)


def rename():
    User.objects.filter(username="dogs").update(name="Dee")


def assert_cached_is_fresh(urls, changes):
    """Each reader finds what the others left, before the change and after it. Counts the versions seen."""
    visits = [(client, url) for client in map(browser, READERS) for url in urls]
    seen = set()
    for change in (lambda: None, *changes):
        change()
        cached = [read(*each) for each in visits]
        for visit, text in zip(visits, cached, strict=True):
            cache.clear()
            assert read(*visit) == text, visit[1]
        # Now with only the last reader's in the cache.
        assert [read(*each) for each in visits] == cached
        seen.add(cached[0])
    return len(seen)


@pytest.mark.slow
def test_a_leagues_pages_agree_with_fresh_ones(paired, monkeypatch):
    due = timezone.now() + timedelta(hours=1)
    paired.league.rounds.update(deadline=due)
    changes = (
        lambda: paired.report(by="comets"),
        lambda: post_news(paired.by(), title="Doors", text="At *seven*", is_pinned=True),
        lambda: correct(paired, paired.change(paired.match("comets"), margin=3)),
        lambda: undo_correction(paired),
        rename,
        lambda: monkeypatch.setattr(timezone, "now", lambda: due + timedelta(seconds=1)),
    )
    assert assert_cached_is_fresh([paired.url(), paired.url("teams/comets/")], changes) == 7


@pytest.mark.slow
def test_the_rules_and_their_reference_agree_with_fresh_ones(club):
    def retire(retired):
        content.retire_content(club.by(), row=club.league.mvps.get(name="Buzzcut"), retired=retired)

    urls = [club.url("rules/"), club.url("rules/content/"), club.url("rules/reference/")]
    assert assert_cached_is_fresh(urls, [lambda: retire(True), lambda: retire(False)]) == 2


@pytest.mark.slow
def test_a_campaigns_pages_agree_with_fresh_ones(grunt):
    changes = (grunt.set_up, lambda: grunt.report(grunt.battle()), rename)
    assert assert_cached_is_fresh([grunt.url(), grunt.url("armies/comets/")], changes) == 4


def test_what_is_shared_holds_no_account_or_membership(paired):
    paired.report(by="comets")
    post_news(paired.by(), title="Doors", text="", is_pinned=True)
    browser("comets").get(paired.url())
    stored = pickle.dumps(cache.get(f"latest-{paired.league.pk}"))
    assert b"Comets beat Dogs" in stored
    for private in (account("comets").password, "User", "Membership"):
        assert private.encode() not in stored


@pytest.mark.parametrize("reader", ["kings", None])
def test_a_version_that_comes_round_again_is_not_taken_for_the_last(paired, reader):
    """As after a restore."""
    client = browser(reader)
    for title in ("Doors", "Dice"):
        with transaction.atomic():
            post_news(paired.by(), title=title, text="")
            assert title in client.get(paired.url()).text
            transaction.set_rollback(True)
