"""The computer's clock jumps, or the computer sleeps, while deadlines are running."""

import time
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from league.core.discord import outbox
from league.core.mail import sender
from league.core.models import Post
from league.core.system import clock, steady
from league.dreadball.actions import deadlines
from league.dreadball.models import Auction
from league.season.actions import pairings, schedule
from tests.club import browser
from tests.discord.conftest import discord  # noqa: F401
from tests.divisions.league import draft
from tests.mail.post import SITE
from tests.mail.post import Post as Mail


class Laptop:
    """All in minutes. `passed` is the true time, and `wrong_by` is how far ahead its clock is."""

    def __init__(self, monkeypatch):
        self.began, self.passed, self.wrong_by = timezone.now() + timedelta(minutes=1), 0, 0
        monkeypatch.setattr(timezone, "now", lambda: self.at(self.passed + self.wrong_by))
        monkeypatch.setattr(steady, "timer", lambda: timedelta(minutes=self.passed))
        monkeypatch.setattr(steady, "watch", steady.Watch())
        clock.look()

    def at(self, minutes):
        return self.began + timedelta(minutes=minutes)

    def run_until(self, minute):
        clock.look()
        while self.passed < minute:
            self.passed += 1
            clock.look()

    def jump(self, minutes, *, back_at):
        self.wrong_by = minutes
        self.run_until(back_at)
        self.wrong_by = 0
        clock.look()

    def restart(self):
        steady.watch = steady.Watch()
        clock.run_due(timezone.now(), was_off=True)


@pytest.fixture
def laptop(monkeypatch, no_snapshots):
    return Laptop(monkeypatch)


@pytest.fixture
def sale(new_club, laptop):
    club = new_club(starting_cash=20)
    club.pair(auction=True)
    return club


def settle_at(sale, when):
    deadlines.set_deadline(sale.by(), round=sale.round(), deadline=when)


def is_settled(sale):
    return not sale.market().open_lots


@pytest.mark.parametrize(
    ("jump", "back_at", "due"),
    [(60, 1, 30), (60, 3, 59), (60, 3, 62), (-60, 3, 5), (60, 12, 30)],
    ids=["over it", "just past it", "up to it", "backwards", "long enough to be believed"],
)
def test_an_auction_settles_at_its_true_time_and_no_sooner(sale, laptop, jump, back_at, due):
    settle_at(sale, laptop.at(due))
    laptop.jump(jump, back_at=back_at)
    assert (Auction.objects.get().deadline, Auction.objects.get().missed_deadline) == (laptop.at(due), None)
    laptop.run_until(due - 1)
    assert not is_settled(sale)
    laptop.run_until(due)
    assert is_settled(sale)


@pytest.mark.parametrize("jump", [60, -60])
def test_a_deadline_that_comes_while_the_clock_is_wrong_is_met(sale, laptop, jump):
    settle_at(sale, laptop.at(2))
    laptop.jump(jump, back_at=8)
    assert is_settled(sale)


def test_a_bid_is_taken_before_the_clock_has_noticed_its_own_jump(sale, laptop):
    settle_at(sale, laptop.at(59))
    laptop.wrong_by = 60
    form = {"lot": sale.lot("Buzzcut").pk, "team": sale.team("dogs").pk, "amount": 12}
    browser("dogs").post(sale.url("auction/bid/"), form)
    laptop.wrong_by = 0
    assert not is_settled(sale)
    laptop.passed = 59
    clock.look()
    assert sale.lot("Buzzcut").price == 12


@pytest.mark.parametrize(("due", "settles"), [(30, False), (64, True)])
def test_a_clock_that_is_put_right_is_believed_after_ten_minutes(sale, laptop, due, settles):
    settle_at(sale, laptop.at(due))
    laptop.wrong_by = 60
    laptop.run_until(9)
    assert (is_settled(sale), Auction.objects.get().missed_deadline) == (False, None)
    laptop.run_until(10)
    assert (is_settled(sale), bool(Auction.objects.get().missed_deadline)) == (settles, not settles)


def test_a_sleep_is_no_jump_and_leaves_the_lots_open(sale, laptop, caplog):
    settle_at(sale, laptop.at(30))
    laptop.passed = 60
    clock.look()
    assert (is_settled(sale), Auction.objects.get().missed_deadline) == (False, laptop.at(30))
    assert "jumped" not in caplog.text


def test_a_start_with_the_wrong_time_is_put_right_by_the_next(sale, laptop):
    settle_at(sale, laptop.at(30))
    laptop.wrong_by = 60
    laptop.restart()
    assert Auction.objects.get().deadline is None
    laptop.wrong_by = 0
    laptop.restart()
    assert Auction.objects.get().deadline == laptop.at(30)
    assert "clock was wrong" in sale.last_said()


@pytest.fixture
def picking(new_grind, laptop):
    club = new_grind(teams=dict.fromkeys("abcdef"), pick_minutes=30)
    club.open_round()
    return club


def pick_due(club):
    return club.round().pick_deadline(draft(club).picker)


@pytest.mark.parametrize(("jump", "back_at"), [(60, 3), (30, 1), (-60, 3), (60, 12)])
def test_a_pick_keeps_its_deadline(picking, laptop, jump, back_at):
    laptop.jump(jump, back_at=back_at)
    laptop.run_until(29)
    assert (pick_due(picking), picking.round().matches.count()) == (laptop.at(30), 0)
    laptop.run_until(30)
    assert picking.round().matches.count() == 1


@pytest.mark.parametrize("jump", [60, -60])
def test_a_turn_that_begins_while_the_clock_is_wrong_has_its_limit_and_no_more(picking, laptop, jump):
    laptop.wrong_by = jump
    laptop.run_until(5)
    group = draft(picking).groups[0]
    pairings.pick_opponent(picking.by(), round=picking.round(), team=group.picker, opponent=group.choices[0])
    laptop.jump(jump, back_at=5)
    assert pick_due(picking) == laptop.at(35)


def test_a_reminder_is_not_dropped_as_too_late(grind, discord, laptop):  # noqa: F811
    grind.pair()
    discord.connect(grind)
    schedule.set_dates(grind.by(), round=grind.round(), plays_on=None, deadline=laptop.at(30))
    outbox.remind(steady.now())
    assert Post.objects.count() == 1
    laptop.wrong_by = 60
    assert "results are due" in discord.heard()[0]


def test_nor_is_an_e_mail(sale, laptop, settings, monkeypatch, mailoutbox):
    def look_once():
        stop = Mock(wait=Mock(side_effect=[False, True]), is_set=lambda: False)
        monkeypatch.setattr(sender, "in_the_background", lambda work: work(stop))
        sender.sending()

    settings.SENDS_MAIL, settings.PUBLIC_URL = True, SITE
    monkeypatch.setattr(sender, "close_old_connections", lambda: None)
    Mail(monkeypatch, mailoutbox).to("comets", topics=["deadline"])
    settle_at(sale, laptop.at(30))
    look_once()
    laptop.wrong_by = 60
    look_once()
    assert mailoutbox == []
    laptop.jump(60, back_at=6)
    look_once()
    assert ["Comets can still bid" in each.body for each in mailoutbox] == [True]


def test_the_timer_is_the_one_that_counts_sleep(monkeypatch):
    """Linux stops CLOCK_MONOTONIC in sleep. macOS does not, but stops the one behind `time.monotonic`."""
    monkeypatch.setattr(time, "CLOCK_BOOTTIME", 7, raising=False)
    monkeypatch.setattr(time, "CLOCK_MONOTONIC", 6, raising=False)
    read = []
    for platform in ("linux", "darwin", "win32"):
        with monkeypatch.context() as patch:
            patch.setattr("sys.platform", platform)
            patch.setattr(time, "clock_gettime", float, raising=False)
            patch.setattr(time, "monotonic", lambda: 5.0)
            read.append(steady.timer().seconds)
    assert read == [7, 6, 5]
