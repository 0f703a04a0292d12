import re
from datetime import timedelta

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from league.core import clock
from league.core.models import Competition, Entrant
from league.dreadball.actions import deadlines, lots
from league.dreadball.models import Auction, SecretBid
from rules.refusal import Refusal
from tests.club import account, browser

SECRET = re.compile(r"(?<![\w-])737(?![\w-])|737mc")


@pytest.fixture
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
    for model in admin.site._registry:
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


def test_a_maximum_is_hidden_from_organisers_until_its_lot_closes(secret):
    assert SECRET.search(browser("comets").get(secret.url("teams/comets/maximums/")).text)
    assert where_it_shows(secret) == []
    secret.close("Buzzcut")
    assert {secret.lot("Buzzcut").get_absolute_url(), "/admin/dreadball/secretbid/"} <= set(
        where_it_shows(secret)
    )
    lots.reopen_lot(secret.by(), lot=secret.lot("Buzzcut"))
    assert where_it_shows(secret) == []
    assert "have been seen" in browser("comets").get(secret.url("auction/")).text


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
    assert "saved your secret maximums on your behalf" in browser("comets").get(secret.url("auction/")).text


def test_a_coach_withdraws_one_by_emptying_its_box(secret):
    box = f"mvp{secret.lot('Buzzcut').mvp_id}"
    browser("comets").post(secret.url("teams/comets/maximums/"), {"round": 1, box: "", f"initial-{box}": 737})
    assert not SecretBid.objects.exists()


@pytest.fixture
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
        "he went to Comets for 11mc"
        in browser("dogs").post(auction.url("auction/bid/"), form, follow=True).text
    )


def test_a_deadline_is_typed_and_told_in_the_leagues_time_zone(auction):
    Competition.objects.update(time_zone="Europe/London")
    url = auction.url("auction/1/deadline/")
    assert "passed already" in browser("organiser").post(url, {"deadline": "2020-07-02T19:00"}).text
    browser("organiser").post(url, {"deadline": "2099-07-02T19:00"})
    assert Auction.objects.get().deadline.hour == 18
    assert "by Thursday 2 July 2099, 19:00 BST" in browser("comets").get("/").text
