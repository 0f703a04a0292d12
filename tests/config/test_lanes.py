"""Who waits for whom, around an application that answers only when it is let."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import NoReverseMatch, resolve, reverse

from league.config import lanes
from league.core.accounts import links
from league.core.models import Link, Site
from league.core.web import busy
from tests.club import PASSWORD, account, browser
from tests.durability.sites import wait_until

BID, SIGN_IN = "/leagues/club/bid/", "/sign-in/"


class Hall:
    def __init__(self):
        self.may_finish, self.begun = Event(), []
        self.lanes, self.waitress = lanes.Lanes(self.answer), ThreadPoolExecutor(lanes.WAITING_THREADS)

    def answer(self, environ, start_response):
        if busy.TURNED_AWAY in environ:
            return HttpResponse("busy")
        self.begun.append(environ["PATH_INFO"])
        if environ["QUERY_STRING"] == "slow":
            self.may_finish.wait()
        return HttpResponse("done")

    def send(self, method, address):
        return self.waitress.submit(self.lanes, RequestFactory().generic(method, address).environ, None)

    def close(self):
        self.may_finish.set()
        self.waitress.shutdown()
        self.lanes.close()


@pytest.fixture
def hall():
    with closing(Hall()) as hall:
        yield hall


def said(sent):
    return b"".join(sent.result(120)).decode()


def test_with_every_queue_full_a_read_is_answered_and_only_those_beyond_them_are_turned_away(hall):
    places = {
        ("POST", f"{BID}?slow"): lanes.CHANGES.places,
        ("POST", f"{SIGN_IN}?slow"): lanes.PASSWORDS.places,
        ("GET", "/leagues/club/archive/?slow"): lanes.DOWNLOADS.places,
    }
    crowd = [hall.send(*request) for request, most in places.items() for _ in range(most + 2)]
    wait_until(lambda: sum(each.done() for each in crowd) == 6)
    assert said(hall.send("GET", "/")) == "done"
    hall.may_finish.set()
    assert sorted(map(said, crowd)) == ["busy"] * 6 + ["done"] * sum(places.values())


@pytest.mark.parametrize(
    ("slow", "other"),
    [
        (("POST", SIGN_IN), ("POST", BID)),
        (("POST", "/admin/login/"), ("POST", "/nowhere")),
        (("GET", "/leagues/club/data/import/1/"), ("GET", "/")),
        (("GET", "/admin/core/user/1/delete/"), ("GET", "/")),
        (("GET", "/leagues/club/results.csv"), ("GET", "/leagues/club/calendar.ics")),
        (("GET", "/campaigns/war/armies/kings/poster.png"), ("POST", BID)),
        (("GET", "/leagues/club/teams/kings/poster.png"), ("GET", "/leagues/club/teams/kings/")),
    ],
)
def test_a_burst_of_one_kind_holds_up_no_other(hall, slow, other):
    crowd = [hall.send(slow[0], f"{slow[1]}?slow") for _ in range(12)]
    assert said(hall.send(*other)) == "done"
    assert not any(each.done() for each in crowd)


def test_a_change_that_waits_too_long_is_never_begun_and_one_that_has_begun_is_seen_through(hall):
    first = [hall.send("POST", f"{BID}?slow") for _ in range(lanes.CHANGES.threads)]
    wait_until(lambda: len(hall.begun) == lanes.CHANGES.threads)
    hall.lanes.changes.seconds = 0
    assert said(hall.send("POST", "/late/")) == "busy"
    hall.may_finish.set()
    assert set(map(said, first)) == {"done"}
    hall.lanes.changes.pool.shutdown()
    assert "/late/" not in hall.begun


def test_whoever_is_turned_away_is_told_why_without_the_database():
    page, api = (browser().post(path, **{busy.TURNED_AWAY: True}) for path in (BID, "/api/v1/leagues"))
    assert {(each.status_code, each["Retry-After"]) for each in (page, api)} == {(503, "5")}
    assert "<h1>Touchline is busy</h1>" in page.text
    assert "large import" in page["Touchline-Busy"]
    assert api.json()["detail"][0]["type"] == "unavailable"


def test_each_route_that_is_said_to_hash_exists():
    for name in lanes.HASH_A_PASSWORD:
        try:
            reverse(name)
        except NoReverseMatch:
            reverse(name, args=["1"])


def test_passwords_are_hashed_in_their_own_lane_and_outside_any_transaction(club, monkeypatch):
    encode, depths, outside = MD5PasswordHasher.encode, [], len(connection.savepoint_ids)

    def noting(*arguments):
        depths.append(len(connection.savepoint_ids))
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", noting)
    Site.objects.update_or_create(id=1, defaults={"open_sign_up": True})
    organiser, kings = account("organiser"), account("kings")
    member = links.issue(Link.Purpose.MEMBER, user=kings, competition=club.competition, made_by=organiser)
    new = {"name": "New", "password": PASSWORD, "old_password": PASSWORD, "new_password": "another one"}
    for person, path, username in [
        (None, SIGN_IN, "comets"),
        (None, reverse("sign-up"), "one"),
        (None, links.issue(Link.Purpose.INVITATION, competition=club.competition), "two"),
        (None, links.issue(Link.Purpose.SET_UP), "three"),
        (None, links.issue(Link.Purpose.RESET, user=account("dogs")), ""),
        (None, member, ""),
        ("anvils", reverse("password"), ""),
    ]:
        depths.clear()
        assert browser(person).post(path, new | {"username": username}).status_code == 302, path
        assert set(depths) == {outside}, path
        assert resolve(path).view_name in lanes.HASH_A_PASSWORD
