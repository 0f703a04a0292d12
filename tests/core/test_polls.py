"""A poll with nothing new is answered early, and only to those who could open the page."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.core.competitions import members
from league.core.models import Competition, User
from tests.club import account, browser


def proof_on(client, club, path=""):
    return re.search(r'Touchline-Shown":"(\w+)', client.get(club.url(path)).text)[1]


def poll(client, club, path="", behind=0, proof=""):
    since = Competition.objects.get(pk=club.league.pk).version - behind
    with CaptureQueriesContext(connection) as asked:
        response = client.get(club.url(path), {"since": since}, headers={"Touchline-Shown": proof})
    return response.status_code, len(asked)


@pytest.fixture
def closed(club):
    Competition.objects.update(is_public=False)
    return club


def test_a_public_page_takes_one_query_whoever_asks(paired):
    for path in ("", "auction/", f"matches/{paired.match('dogs').pk}/"):
        assert poll(browser(), paired, path) == poll(browser("dogs"), paired, path) == (204, 1)


def test_an_organisers_page_is_no_more_open_to_a_poll(club):
    proof = proof_on(organiser := browser("organiser"), club, "desk/")
    assert poll(organiser, club, "desk/", proof=proof) == (204, 1)
    assert poll(browser(), club, "desk/", proof=proof)[0] == 302
    assert poll(browser("outsider"), club, "desk/", proof=proof)[0] == 403
    assert poll(coach := browser("dogs"), club, "desk/", proof=proof_on(coach, club))[0] == 403


@pytest.mark.parametrize("person", [None, "outsider"])
def test_an_outsider_cannot_tell_the_right_version_from_a_wrong_one_or_from_no_league(closed, person):
    client, version = browser(person), closed.by().competition.version
    right, wrong = (client.get(closed.url(), {"since": since}) for since in (version, version - 1))
    Competition.objects.update(slug="moved")
    assert right.status_code == 404
    for other in (wrong, client.get(closed.url(), {"since": version})):
        assert (other.status_code, other.text, other.headers) == (404, right.text, right.headers)


@pytest.mark.parametrize("how", ["removed", "new password", "deactivated", "signed out"])
def test_whoever_is_shut_out_of_a_members_only_league_is_shown_no_later_change(closed, how):
    client, user = browser("dogs"), account("dogs")
    session = client.cookies["sessionid"].value
    proof = proof_on(client, closed)
    assert poll(client, closed, proof=proof) == (204, 1)
    if how == "removed":
        members.remove_member(closed.by(), member=closed.league.memberships.get(user=user))
    elif how == "new password":
        user.set_password("another one altogether")
        user.save()
    elif how == "deactivated":
        User.objects.filter(pk=user.pk).update(is_active=False)
    else:
        client.logout()
        client.cookies["sessionid"] = session
    closed.give("comets", 1)
    assert [poll(client, closed, behind=n, proof=proof)[0] for n in (0, 1)] == [404, 404]


def test_a_form_sent_to_a_polls_address_is_not_taken_for_a_poll(auction):
    bid = {"lot": auction.lot("Buzzcut").pk, "team": auction.team("dogs").pk, "amount": 20}
    browser("dogs").post(auction.url(f"auction/bid/?since={auction.by().competition.version}"), bid)
    assert auction.last_said().startswith("Dogs bid 20mc")
