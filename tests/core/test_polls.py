"""A poll with nothing new is answered early, and only to those who could open the page."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.core.competitions import members
from league.core.models import Competition, User
from tests.club import account, browser


def poll(client, club, path="", behind=0):
    since = Competition.objects.get(pk=club.league.pk).version - behind
    with CaptureQueriesContext(connection) as asked:
        response = client.get(club.url(path), {"since": since})
    return response.status_code, len(asked)


@pytest.fixture
def closed(club):
    Competition.objects.update(is_public=False)
    return club


def test_a_public_page_takes_one_query_whoever_asks(paired):
    for path in ("", "auction/", f"matches/{paired.match('dogs').pk}/"):
        assert poll(browser(), paired, path) == poll(browser("dogs"), paired, path) == (204, 1)


def test_an_organisers_page_is_no_more_open_to_a_poll(club):
    assert poll(browser("organiser"), club, "desk/") == (204, 4)
    assert poll(browser(), club, "desk/")[0] == 302
    assert poll(browser("outsider"), club, "desk/")[0] == 403
    assert poll(browser("dogs"), club, "desk/", behind=1)[0] == 403


@pytest.mark.parametrize("person", [None, "outsider"])
def test_an_outsider_cannot_tell_the_right_version_from_a_wrong_one_or_from_no_league(closed, person):
    client, version = browser(person), closed.by().competition.version
    right, wrong = (client.get(closed.url(), {"since": since}) for since in (version, version - 1))
    Competition.objects.update(slug="moved")
    assert right.status_code == 404
    for other in (wrong, client.get(closed.url(), {"since": version})):
        assert (other.status_code, other.text, other.headers) == (404, right.text, right.headers)


@pytest.mark.parametrize("how", ["removed", "new password", "deactivated", "signed out"])
def test_whoever_is_shut_out_of_a_members_only_league_is_told_nothing_more(closed, how):
    client, user = browser("dogs"), account("dogs")
    session = client.cookies["sessionid"].value
    assert poll(client, closed) == (204, 4)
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
    assert poll(client, closed)[0] == 404


def test_a_site_admin_may_poll_any_league(closed):
    account("admin", is_superuser=True)
    assert poll(browser("admin"), closed)[0] == 204


def test_a_form_sent_to_a_polls_address_is_not_taken_for_a_poll(auction):
    bid = {"lot": auction.lot("Buzzcut").pk, "team": auction.team("dogs").pk, "amount": 20}
    browser("dogs").post(auction.url(f"auction/bid/?since={auction.by().competition.version}"), bid)
    assert auction.last_said().startswith("Dogs bid 20mc")
