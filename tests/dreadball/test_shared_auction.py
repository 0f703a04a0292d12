"""The auction is drawn once for all phones. That must equal a fresh drawing, and hold nothing private."""

import pickle
import re
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.test import override_settings
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.core.competitions.entrants import edit_entrant
from league.core.system import clock
from league.dreadball.actions import deadlines, lots
from league.dreadball.actions.offers import offer_mvps
from rules.refusal import Refusal
from tests.club import TEAMS, browser, correct_step, set_rules
from tests.dreadball.test_random_auctions import MVPS, RandomAuction
from tests.dreadball.test_whose_word import hand_over

NO_CACHE = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}


def live(client, url):
    """A redraw, less what is random in each copy of a form."""
    response = client.get(f"{url}{'&' if '?' in url else '?'}since=0")
    assert response.status_code == 200
    return re.sub(r'name="(csrfmiddlewaretoken|form_key)" value="[^"]*"', "", response.text)


def fresh(client, url):
    with override_settings(CACHES=NO_CACHE):
        return live(client, url)


def kept(club):
    return cache.get(f"auction-None-None-{club.league.pk}")[1]


class WatchedAuction(RandomAuction):
    """After each move one phone fills the cache, and another is held against a fresh drawing."""

    def __init__(self, club, rng):
        super().__init__(club, rng)
        self.phones, self.pages = {}, set()

    def watch(self, move, *arguments):
        sales = super().watch(move, *arguments)
        self.compare()
        if self.number and self.rng.random() < 0.35:
            others = [self.rename, self.correct, self.change_a_rule, self.wait, self.restore]
            with suppress(Refusal):
                others[self.seen["other moves"] % len(others)](self.rng.choice(list(TEAMS)))
            self.seen["other moves"] += 1
            self.compare()
        return sales

    def phone(self):
        who = self.rng.choice([None, "organiser", *self.coaches.values()])
        if who not in self.phones:
            self.phones[who] = browser(who)
        return self.phones[who]

    def compare(self):
        lot = self.club.league.lots.filter(mvp__name=MVPS[0]).order_by("id").last()
        is_chosen = lot and self.rng.random() < 0.2
        url = self.club.url(f"auction/{self.number}/?lot={lot.pk}" if is_chosen else "auction/")
        live(self.phone(), url)
        page = live(phone := self.phone(), url)
        assert page == fresh(phone, url)
        self.pages.add(page)

    def rename(self, slug):
        name = f"<b>{slug}</b> {self.seen['other moves']}"
        edit_entrant(
            self.club.by(), entrant=self.club.team(slug), name=name, colour="gold", opponent_may_act=False
        )

    def correct(self, slug):
        self.club.give(slug, 7)
        self.compare()
        correct_step(self.club, self.club.team(slug).actions.last(), keep=True)

    def change_a_rule(self, slug):
        set_rules(self.club, bid_cash=not self.club.by().competition.settings["bid_cash"])

    def wait(self, slug):
        """The deadline passes while the site is off."""
        at = timezone.now() + timedelta(1)
        deadlines.set_deadline(self.club.by(), round=self.club.round(), deadline=at)
        self.compare()
        clock.run_due(at + timedelta(1))

    def restore(self, slug):
        """Another change takes the version of one that phones have seen."""
        with transaction.atomic():
            self.club.give(slug, 3)
            self.compare()
            transaction.set_rollback(True)
        self.club.give(slug, 5)


@pytest.mark.slow
def test_kept_and_fresh_pages_agree_through_a_season(new_club, monkeypatch):
    monkeypatch.setattr("tests.dreadball.test_random_auctions.ROUNDS", 1)
    club = new_club(starting_cash=40)
    offer_mvps(club.by(), mvps=[club.league.mvps.get(name=name) for name in MVPS])
    auction = WatchedAuction(club, Random(1))
    auction.play()
    assert auction.seen["other moves"] >= 5
    assert len(auction.pages) > 25


@pytest.mark.postgresql("Its sequences are not rolled back.")
def test_a_version_that_comes_round_again_is_drawn_again(auction):
    phone, url = browser("kings"), auction.url("auction/")
    with transaction.atomic():
        auction.bid("dogs", "Buzzcut", 20)
        version = auction.by().competition.version
        assert "Dogs lead at 20mc" in live(phone, url)
        transaction.set_rollback(True)
    auction.bid("comets", "Buzzcut", 19)
    assert auction.by().competition.version == version
    assert "Comets lead at 19mc" in live(phone, url)


def test_the_second_phone_reads_nothing_of_the_auction(auction):
    first, second, url = browser("comets"), browser("dogs"), auction.url("auction/")
    auction.bid("comets", "Buzzcut", 19)
    live(first, url)
    with CaptureQueriesContext(connection) as asked:
        assert "Comets lead at 19mc" in live(second, url)
    assert len(asked) <= 6
    assert not [each for each in asked if "dreadball_" in each["sql"]]


def test_what_is_kept_is_the_same_whoever_asks_and_whatever_is_sealed(auction):
    # After a reopening, the organiser's own sealed bid is the limit of what their page offers.
    hand_over(auction, "comets", "organiser")
    drawings, pages = set(), set()
    for sealed, who in [(0, None), (0, "organiser"), (21, "organiser"), (17, "dogs")]:
        with transaction.atomic():
            auction.leave("dogs", {"Buzzcut": sealed})
            auction.leave("comets", {"Buzzcut": sealed}, by="organiser")
            auction.close("Buzzcut")
            lots.reopen_lot(auction.by(), lot=auction.lot("Buzzcut"))
            pages.add(live(browser(who), auction.url(f"auction/?for={auction.lot('Buzzcut').pk}&typed=987")))
            drawings.add(repr(kept(auction)))
            transaction.set_rollback(True)
    (drawing,) = drawings
    assert len(pages) == 4
    assert not re.search("csrf|form_key|<form|987", drawing)


def test_no_row_is_kept_nor_cash_that_cannot_be_bid(auction):
    auction.give("dogs", 4321)
    live(browser(), auction.url("auction/"))
    assert "4343" in repr(kept(auction))
    set_rules(auction, bid_cash=False)
    live(browser(), auction.url("auction/"))
    assert "4343" not in repr(kept(auction))
    assert b"django.db" not in pickle.dumps(kept(auction))


def test_a_coach_of_two_teams_keeps_the_chosen_one_and_nobody_else_gets_it(auction):
    hand_over(auction, "dogs", "comets")
    for slug in ("comets", "dogs"):
        page = live(browser("comets"), auction.url(f"auction/?team={slug}"))
        link = re.search(r'class="row" href="([^"]+)"', page)[1].replace("&amp;", "&")
        assert f'name="team" value="{auction.team(slug).pk}"' in live(browser("comets"), link)
    assert "team=" not in live(browser("kings"), auction.url("auction/"))


def test_a_made_up_lot_is_not_kept(auction):
    assert "Now" in live(browser(), auction.url("auction/?lot=99999"))
    assert cache.get(f"auction-None-99999-{auction.league.pk}") is None
