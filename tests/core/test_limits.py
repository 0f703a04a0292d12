"""Rate limits, the lockout, secret links and sizes."""

from datetime import timedelta

import pytest
from django.test import RequestFactory
from django.utils import timezone

from campaigns.actions import armies
from league.core.accounts import links, signing_in
from league.core.competitions import members
from league.core.models import Entrant, Link, Site, User
from league.core.web import middleware, throttle
from rules.refusal import Refusal
from tests.api.client import Script, error_of
from tests.club import PASSWORD, account, browser

pytestmark = pytest.mark.django_db
ODDS, HERE, ELSEWHERE = "/api/v1/odds/grind?action=1&need=1", "127.0.0.1", {"REMOTE_ADDR": "192.0.2.9"}
NEWCOMER = {"name": "New coach", "username": "new", "password": PASSWORD}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It moves only when a test moves it."""
    now = [1000.0]
    monkeypatch.setattr(throttle, "monotonic", lambda: now[0])
    return now


def leave_one(rate, client=HERE):
    for _ in range(rate.most - 1):
        assert middleware.throttle.take(rate, client) == 0


def test_an_allowance_comes_back_evenly_and_being_refused_costs_none(clock):
    counter, rate = throttle.Throttle(), throttle.Rate(3, 60, "things")
    assert [counter.take(rate, "a") for _ in range(5)] == [0, 0, 0, 20, 20]
    clock[0] += 20
    assert [counter.take(rate, "a") for _ in range(2)] == [0, 20]
    clock[0] += 10_000
    assert [counter.take(rate, "a") for _ in range(4)] == [0, 0, 0, 20]


def test_it_forgets_the_longest_unseen_and_not_whoever_keeps_trying():
    counter, rate = throttle.Throttle(), throttle.Rate(1, 60, "things")
    counter.take(rate, "pest")
    for client in range(2 * throttle.MOST_CLIENTS):
        assert (counter.take(rate, client), counter.take(rate, "pest")) == (0, 60)
    assert len(counter.whole_at) == throttle.MOST_CLIENTS


@pytest.mark.parametrize(
    ("peer", "address"),
    [("2001:db8:0:1:a::7", "2001:db8:0:1::"), ("::ffff:192.0.2.1", "192.0.2.1"), ("unix:", None)],
)
def test_an_ipv6_household_is_one_address(peer, address):
    assert throttle.address_of(RequestFactory().get("/", REMOTE_ADDR=peer)) == address


@pytest.mark.parametrize(
    ("rate", "method", "url"),
    [
        (middleware.SIGN_UPS, "post", "/sign-up/"),
        (middleware.SIGN_UPS, "post", "/join/unknown/"),
        (middleware.SIGN_UPS, "post", "/events/join/unknown/"),
        (middleware.RESETS, "post", "/sign-in/forgotten/"),
        (middleware.QUESTIONS, "get", "/odds/grunt/"),
        (middleware.QUESTIONS, "get", "/leagues/club/teams/comets/odds/"),
        (middleware.QUESTIONS, "get", ODDS),
        (middleware.QUESTIONS, "get", "/api/v1/leagues"),
        (middleware.DOWNLOADS, "get", "/leagues/club/standings.csv"),
        (middleware.DOWNLOADS, "get", "/leagues/club/calendar.ics"),
    ],
)
def test_past_its_rate_an_address_is_told_the_limit_and_when_to_return(club, clock, rate, method, url):
    ask = getattr(browser(), method)
    leave_one(rate)
    usual, refused = ask(url).status_code, ask(url)
    assert (usual in (200, 410), refused.status_code) == (True, 429)
    assert f"the limit is {rate.most:,} in" in refused.text
    assert (ask(url, **ELSEWHERE).status_code, browser().get(club.url()).status_code) == (usual, 200)
    clock[0] += int(refused["Retry-After"])
    assert ask(url).status_code == usual


def test_an_account_or_a_token_is_not_held_to_a_visitors_rate():
    leave_one(middleware.QUESTIONS)
    browser().get(ODDS)
    assert error_of(Script().get(ODDS, headers={"Authorization": "Bearer wrong"})) == (429, "too_many")
    assert (Script("coach").get(ODDS).status_code, browser("coach").get(ODDS).status_code) == (200, 200)


def test_counting_takes_no_query(django_assert_num_queries):
    with django_assert_num_queries(0):
        browser().get(ODDS)
        browser().get("/odds/grunt/")


def test_64_phones_behind_one_router_sign_up_with_two_slips_each():
    Site.objects.update_or_create(id=1, defaults={"open_sign_up": True})
    for n in range(64):
        for password in ("short", "short", PASSWORD):
            browser().post("/sign-up/", NEWCOMER | {"username": f"coach{n}", "password": password})
    assert User.objects.count() == 64


def test_only_dead_links_count_as_guesses_and_each_kind_apart(club):
    members.issue_link(club.by(), purpose="invitation")
    invitation = links.path_of(club.league.links.get())
    leave_one(middleware.DEAD_LINKS, ("join", HERE))
    asked = [invitation, invitation, "/join/guess/", "/join/guess/", invitation, "/sign-in/guess/"]
    assert [browser().get(url).status_code for url in asked] == [200, 200, 410, 429, 429, 410]


def test_a_phone_left_signed_in_cannot_guess_the_password_for_long():
    leave_one(middleware.PASSWORDS, account("coach").pk)
    pages = ["/account/email/", "/account/email/", "/account/password/", "/account/delete/"]
    assert [browser("coach").post(url, {"password": "?"}).status_code for url in pages] == [
        422,
        429,
        429,
        429,
    ]
    assert browser("neighbour").post(pages[0], {"password": "?"}).status_code == 422


@pytest.mark.parametrize("page", ["/sign-in/", "/admin/login/"])
def test_a_lockout_spares_other_addresses_other_people_and_those_signed_in(page):
    for name in ("admin", "second"):
        account(name, is_superuser=True, is_staff=True)
    phone = browser("admin")

    def sign_in(username, password=PASSWORD, **where):
        return browser().post(page, {"username": username, "password": password}, **where)

    for n in range(5):
        sign_in("admin", "wrong", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}", HTTP_USER_AGENT=str(n))
    assert (sign_in("admin").status_code, sign_in("admin")["Retry-After"]) == (429, "900")
    assert (sign_in("second").status_code, phone.get("/admin/").status_code) == (302, 200)
    assert sign_in("admin", **ELSEWHERE).status_code == 302
    assert browser().post(signing_in.sign_in_link(account("admin"))).status_code == 302


def link_to(club, purpose):
    if purpose in links.TO_A_COMPETITION:
        team = club.team("kings") if purpose == "claim" else None
        return links.issue(purpose, competition=club.league, entrant=team)
    if purpose == "member":
        return links.issue(
            purpose, user=account("comets"), competition=club.league, made_by=account("organiser")
        )
    return links.issue(purpose, user=None if purpose == "set-up" else account("comets"))


# A calendar's address is a subscription, which lasts until its owner ends it.
@pytest.mark.parametrize("purpose", sorted(set(Link.Purpose) - {Link.Purpose.CALENDAR}))
def test_each_kind_of_link_expires_and_all_but_an_invitation_work_once(club, monkeypatch, purpose):
    path, later = link_to(club, purpose), timezone.now() + timedelta(days=30, seconds=1)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        assert browser().post(path).status_code == 410
    assert browser().get(path).status_code == 200
    answers = [
        browser().post(path, NEWCOMER | {"username": name, "new_password": PASSWORD}).status_code
        for name in ("one", "two")
    ]
    assert answers == [302, 302 if purpose == "invitation" else 410]


def test_a_new_password_ends_a_sign_in_link():
    path = signing_in.sign_in_link(account("coach"))
    browser("coach").post("/account/password/", {"old_password": PASSWORD, "new_password": "a new password"})
    assert browser().post(path).status_code == 410


@pytest.mark.parametrize("is_removed", [True, False])
def test_a_former_organiser_cannot_return_by_a_link_that_they_copied(club, is_removed):
    members.set_organiser(club.by(), member=club.by("dogs").membership, is_organiser=True)
    path, member = link_to(club, Link.Purpose.ORGANISER), club.by("dogs").membership
    if is_removed:
        members.remove_member(club.by(), member=member)
    else:
        members.set_organiser(club.by(), member=member, is_organiser=False)
    assert browser("dogs").post(path).status_code == 410


def test_a_league_takes_256_teams_and_no_more(grind):
    Entrant.objects.bulk_create(Entrant(competition=grind.league, slug=n, name=n) for n in range(251))
    grind.found("last")
    with pytest.raises(Refusal, match="256 teams at most"):
        grind.found("extra")


def test_an_army_recruits_up_to_1000_units_and_no_more(new_grunt):
    grunt = new_grunt(teams=["comets"], starting_money=1000)
    grunt.step("comets", armies.adjust_money, by="organiser", change=9000, reason="A windfall")
    grunt.step("comets", armies.recruit, rank="Grunt", count=1000 - len(grunt.now("comets").living))
    with pytest.raises(Refusal, match="1,000 units at most"):
        grunt.step("comets", armies.recruit, rank="Grunt")


def test_a_name_takes_80_characters_and_no_more():
    assert browser("coach").post("/account/", {"name": "x" * 80}).status_code == 302
    assert "at most 80 characters" in browser("coach").post("/account/", {"name": "y" * 81}).text
    assert account("coach").name == "x" * 80


def test_a_note_takes_10000_characters_and_no_more(grunt):
    grunt.report(battle := grunt.set_up())
    for note in ("x" * 10_000, "y" * 10_001):
        page = browser("comets").post(grunt.campaign.url("note", battle.pk), {"note": note}, follow=True)
    assert "10,000 characters at most" in page.text
    assert grunt.battle().home_note == "x" * 10_000


@pytest.mark.parametrize(
    ("route", "url"),
    [("event-invitation", "/events/join/unknown/"), ("check-in", "/events/open/check-in/unknown/")],
)
def test_an_events_links_cannot_be_guessed_at_for_ever(db, route, url):
    leave_one(middleware.DEAD_LINKS, (route, HERE))
    assert [browser().get(url).status_code for _ in range(2)] == [410, 429]
