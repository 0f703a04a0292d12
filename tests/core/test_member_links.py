"""The sign-in link that an organiser gives a member."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from league.core.accounts import erasure, links, signing_in, tokens
from league.core.models import Action, Link, Membership, User
from league.dreadball.models import SecretBid
from tests.club import account, browser
from tests.factories import CompetitionFactory
from tests.forms import opened
from tests.mail.conftest import post  # noqa: F401

NEW, MVP = "a brand new phrase", "Lucky Logan"


def make(club, username="comets", by="organiser"):
    """The link's path, or else the page that refuses it."""
    member = club.competition.memberships.get(user__username=username)
    page = browser(by).post(club.url("members/sign-in-link/"), {"member": member.pk}, follow=True).text
    found = re.search(r"/sign-in/member/\w+/", page)
    return found[0] if found else page


def use(path):
    phone = browser()
    assert opened(phone, path).type(new_password=NEW).save().status_code == 302
    return phone


def is_in(client):
    return client.get("/account/").status_code == 200


def join_elsewhere():
    other = CompetitionFactory(
        organiser=account("rival", may_create_leagues=True), game="grind", slug="hidden"
    )
    other.memberships.create(user=account("comets"))


def test_it_works_once_and_a_preview_does_not_spend_it(club):
    path, own_phone = make(club), browser("comets")
    assert [browser().get(path).status_code for _ in range(2)] == [200, 200]
    assert browser().post(path, {"new_password": "zq"}).status_code == 422
    assert "Signed in as comets" in use(path).get("/account/").text
    assert (account("comets").check_password(NEW), is_in(own_phone)) == (True, False)
    assert browser().post(path, {"new_password": NEW}).status_code == 410


@pytest.mark.postgresql("It locks several competitions and an account.")
def test_its_use_shows_in_each_history_and_clears_only_their_sealed_bids(auction, grunt):
    for slug in ("comets", "dogs"):
        auction.leave(slug, {MVP: 19})
    phone = use(make(auction))
    assert [each.team.slug for each in SecretBid.objects.all()] == ["dogs"]
    assert 'value="19"' not in phone.get(auction.team("comets").url("maximums")).text
    for each in (auction, grunt):
        assert (
            f"The sign-in link made for {account('comets')} was used."
            in browser().get(each.url("history/")).text
        )
    assert {each.actor for each in Action.objects.filter(verb="use_member_link")} == {account("organiser")}


def test_the_history_does_not_say_whether_there_were_sealed_bids(auction):
    auction.leave("comets", {MVP: 19})
    for slug in ("comets", "dogs"):
        use(make(auction, slug))
    said = Action.objects.filter(verb="use_member_link")
    assert len({each.summary.replace(each.person, "") for each in said}) == 1


CHANGES = {
    "site admin": lambda: User.objects.filter(username="comets").update(is_superuser=True),
    "staff": lambda: User.objects.filter(username="comets").update(is_staff=True),
    "switched off": lambda: User.objects.filter(username="comets").update(is_active=False),
    "elsewhere": join_elsewhere,
    "no longer runs one": lambda: Membership.objects.filter(competition__slug="works").update(
        is_organiser=False
    ),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_who_may_have_one_is_checked_when_it_is_made_and_again_when_it_is_used(club, grind, change):
    path = make(club)
    change()
    assert browser().post(path, {"new_password": NEW}).status_code == 410
    Link.objects.all().delete()
    refusal = make(club)
    assert ("site admin" in refusal, "Hidden" in refusal, Link.objects.count()) == (True, False, 0)


def test_a_refusal_says_what_to_do_instead(club, settings):
    join_elsewhere()
    for settings.SENDS_MAIL in (False, True):
        refusal = make(club)
        assert "Ask a site admin, who can make one under Accounts" in refusal
        assert ("reset the password from the sign-in page" in refusal) == settings.SENDS_MAIL


def test_it_ends_with_the_hour_the_membership_or_a_new_password(club):
    for end in (
        lambda: Link.objects.update(expires_at=F("expires_at") - timedelta(minutes=61)),
        lambda: signing_in.set_password(account("comets"), "remembered it"),
        lambda: Membership.objects.filter(user__username="comets").delete(),
    ):
        path = make(club)
        assert browser().get(path).status_code == 200
        end()
        assert browser().get(path).status_code == 410


def test_another_organiser_is_not_shown_it(club):
    Membership.objects.filter(user__username="dogs").update(is_organiser=True)
    assert make(club) not in browser("dogs").get(club.url("organise/")).text


def test_nothing_that_its_user_made_outlasts_the_members_next_password(club):
    def make_secrets():
        signing_in.renew_calendar(account("comets"), only_if_none=False)
        return tokens.issue(account("comets"), name="Script")

    def work(secret):
        return bool(tokens.owner_of(secret)), bool(links.calendar_token(account("comets")))

    before = make_secrets()
    organiser = use(make(club))
    assert work(before) == (False, False)
    planted, member = make_secrets(), browser()
    page = member.post("/sign-in/", {"username": "comets", "password": NEW}, follow=True)
    assert "sign-in link was used for this account" in page.text
    member.post("/account/password/", {"old_password": NEW, "new_password": "mine alone now"})
    assert (is_in(member), is_in(organiser), work(planted)) == (True, False, (False, False))


def test_its_user_cannot_take_over_the_address_or_delete_the_account(club, post):  # noqa: F811
    User.objects.filter(username="comets").update(email="comets@club.test")
    phone, theirs = use(make(club)), {"email": "organiser@club.test", "password": NEW, "is_sure": "on"}
    assert "sign-in link was used" in post.subjects(seconds=1)["comets"]
    for page in ("/account/email/", "/account/delete/"):
        assert "has to wait until" in phone.post(page, theirs).text
    phone.post("/account/emails/", {"topics": "pick"})
    assert post.after(days=6) == []
    post.after(days=2)
    assert phone.post("/account/email/", theirs).status_code == 302
    use(make(club))
    assert account("comets").email == "comets@club.test"


def test_deleting_the_account_takes_the_name_out_of_those_lines(club):
    User.objects.filter(username="comets").update(name="Zebedee")
    use(make(club))
    erasure.delete_account(account("comets"))
    assert not Action.objects.filter(summary__contains="Zebedee").exists()


@pytest.mark.postgresql("Two servers race for one link.")
@pytest.mark.django_db(transaction=True)
def test_of_two_who_use_it_at_once_only_one_gets_in(club):
    def attempt(password):
        try:
            return browser().post(path, {"new_password": password}).status_code == 302
        finally:
            connection.close()

    path, passwords = make(club), [NEW, "another new phrase"]
    with ThreadPoolExecutor(2) as servers:
        got_in = list(servers.map(attempt, passwords))
    assert sorted(got_in) == [False, True]
    assert [account("comets").check_password(each) for each in passwords] == got_in
