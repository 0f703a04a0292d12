import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from league.core.models import Competition, Entrant
from league.core.system import clock
from league.dreadball.actions import deadlines, lots
from league.dreadball.models import Auction, SecretBid
from rules.dreadball.auction import WON_IN_SECRET
from rules.refusal import Refusal
from tests.club import account, browser
from tests.snapshots import built_once

SECRET = re.compile(r"(?<![\w-])737(?![\w-])|737mc")


@pytest.fixture
@built_once
def secret(auction):
    auction.give("comets", 900)
    auction.leave("comets", {"Buzzcut": 737})
    account("admin", is_superuser=True, is_staff=True)
    return auction


def where_it_shows(club):
    paths = ["", "history/", "auction/", "auction/1/screen/", "teams/comets/", "teams/comets/maximums/"]
    urls = [
        *map(club.url, paths),
        club.lot("Buzzcut").get_absolute_url(),
        club.match("comets").url("line-ups"),
    ]
    for model in filter(admin.site.is_registered, apps.get_models()):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls += [reverse(f"{name}_changelist")]
        urls += [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.order_by("-pk")[:1]]
    # Row numbers can be anything, so links and choices are left out.
    pages = {
        url: re.sub(
            r'href="[^"]*"|<option[^>]*>|<input type="(checkbox|hidden)[^>]*>',
            "",
            browser("admin").get(url).text,
        )
        for url in urls
    }
    return [url for url, text in pages.items() if SECRET.search(text) and "/737/" not in url]


@pytest.mark.slow
def test_a_maximum_is_never_shown_to_anyone_but_its_coach(secret):
    assert SECRET.search(browser("comets").get(secret.url("teams/comets/maximums/")).text)
    assert where_it_shows(secret) == []
    secret.close("Buzzcut")
    assert where_it_shows(secret) == []
    lots.reopen_lot(secret.by(), lot=secret.lot("Buzzcut"))
    assert where_it_shows(secret) == []


def test_a_lots_account_reads_the_same_for_any_maximums_that_give_that_sale(auction):
    auction.give("kings", 9)
    auction.bid("anvils", "John Doe", 8)
    accounts = []
    for comets, dogs, kings in [(15, 15, 0), (22, 14, 9), (15, 9, 14), (15, 14, 14)]:
        for slug, most in {"comets": comets, "dogs": dogs, "kings": kings}.items():
            auction.leave(slug, {"John Doe": most})
        assert auction.close("John Doe") == ("comets", 15)
        accounts.append(auction.lot("John Doe").account)
        lots.reopen_lot(auction.by(), lot=auction.lot("John Doe"))
    assert accounts == [["Anvils bid 8mc.", WON_IN_SECRET]] * 4


def test_taking_a_team_over_does_not_reveal_its_maximums(secret):
    Entrant.objects.filter(slug="comets").update(coach=account("organiser"))
    assert 'value="737"' not in browser("organiser").get(secret.url("teams/comets/maximums/")).text


def test_an_organiser_learns_nothing_by_guessing_and_an_empty_box_changes_nothing(secret):
    said = set()
    for guess in (737, 736, 737):
        secret.leave("comets", {"Buzzcut": guess}, by="organiser")
        said.add(secret.last_said())
    browser("organiser").post(secret.url("teams/comets/maximums/"), {"round": 1})
    assert (len(said), SecretBid.objects.get().maximum) == (1, 737)
    assert "saved your sealed bids on your behalf" in browser("comets").get(secret.url("auction/")).text


def test_a_coach_withdraws_one_by_emptying_its_box(secret):
    box = f"mvp{secret.lot('Buzzcut').mvp_id}"
    browser("comets").post(secret.url("teams/comets/maximums/"), {"round": 1, box: "", f"initial-{box}": 737})
    assert not SecretBid.objects.exists()


@pytest.fixture
@built_once
def deadline(auction):
    auction.leave("comets", {"Buzzcut": 15})
    deadlines.set_deadline(
        auction.by(), round=auction.round(), deadline=(at := timezone.now() + timedelta(hours=1))
    )
    return at


def test_a_deadline_settles_the_auction_once_with_nobody_present(auction, deadline):
    clock.run_due(deadline - timedelta(seconds=1))
    assert len(auction.market().open_lots) == 8
    clock.run_due(deadline)
    assert (auction.lot("Buzzcut").buyer.slug, auction.market().open_lots) == ("comets", [])
    lots.reopen_lot(auction.by(), lot=auction.lot("Buzzcut"))
    clock.run_due(deadline + timedelta(seconds=1))
    assert auction.lot("Buzzcut").is_open


@pytest.mark.parametrize(("late", "was_off"), [(timedelta(seconds=5), True), (timedelta(hours=8), False)])
def test_one_that_passed_while_the_site_was_off_or_asleep_waits(auction, deadline, late, was_off):
    clock.run_due(deadline + late, was_off=was_off)
    clock.run_due(deadline + late)
    assert len(auction.market().open_lots) == 8
    assert "missed its deadline" in browser("organiser").get("/").text


def test_a_bid_after_the_deadline_finds_the_lot_settled(auction, deadline):
    Auction.objects.update(deadline=timezone.now())
    with pytest.raises(Refusal, match="deadline has passed"):
        auction.bid("dogs", "Buzzcut", 20)
    form = {"lot": auction.lot("Buzzcut").pk, "team": auction.team("dogs").pk, "amount": 20}
    assert (
        "it went to Comets for 11mc"
        in browser("dogs").post(auction.url("auction/bid/"), form, follow=True).text
    )


def test_one_leagues_deadline_is_no_trouble_to_another(new_club, monkeypatch, caplog):
    broken, sound = clubs = [new_club(slug, starting_cash=20) for slug in ("broken", "sound")]
    for club in clubs:
        club.pair(auction=True)
    settle = deadlines.settle_auction

    def fail_in_one(write, *, round):
        assert write.competition != broken.league, "A forced failure"
        settle(write, round=round)

    monkeypatch.setattr(deadlines, "settle_auction", fail_in_one)
    Auction.objects.filter(round=broken.round()).update(deadline=timezone.now())
    form = {"lot": sound.lot("Buzzcut").pk, "team": sound.team("dogs").pk, "amount": 12}
    browser("dogs").post(sound.url("auction/bid/"), form)
    browser("dogs").post(sound.url("teams/dogs/maximums/"), {"round": 1})
    browser("organiser").post(sound.url("auction/call/"), form | {"do": "close"})
    assert (sound.lot("Buzzcut").price, "A forced failure" in caplog.text) == (12, False)
    Auction.objects.update(deadline=timezone.now())
    clock.run_due(timezone.now())
    assert [len(club.market().open_lots) for club in clubs] == [8, 0]
    assert "deadline in broken" in caplog.text


@pytest.mark.parametrize("zone", ["UTC", "America/Los_Angeles", "Pacific/Auckland"])
def test_a_deadline_in_the_year_9999_is_refused(auction, zone):
    Competition.objects.update(time_zone=zone)
    page = browser("organiser").post(auction.url("auction/1/deadline/"), {"deadline": "9999-12-31T23:59"})
    assert (page.status_code, Auction.objects.get().deadline) == (422, None)
    assert "looks like a slip" in page.text


def test_a_deadline_is_typed_and_told_in_the_leagues_time_zone(auction):
    Competition.objects.update(time_zone="Europe/London")
    url = auction.url("auction/1/deadline/")
    assert "passed already" in browser("organiser").post(url, {"deadline": "2020-07-02T19:00"}).text
    browser("organiser").post(url, {"deadline": "2099-07-02T19:00"})
    assert Auction.objects.get().deadline.hour == 18
    assert "by Thursday 2 July 2099, 19:00 BST" in browser("comets").get("/").text
