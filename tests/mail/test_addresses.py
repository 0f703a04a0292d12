"""Asking for e-mails, confirming the address, and stopping them."""

import pytest
from django.test import Client

from league.core.accounts import resets
from league.core.models import Mailbox, Topic, User
from tests.club import PASSWORD, account, browser
from tests.core.test_accounts import shared
from tests.forms import opened
from tests.mail.post import SITE, open_picks, path_in

CONFIRM = "/account/emails/confirm/"
NEWCOMER = {"name": "Sam", "username": "sam", "password": PASSWORD}


def ask(username, address):
    client = browser(username)
    client.post("/account/email/", {"email": address, "password": PASSWORD})
    opened(client, "/account/emails/", "topics").type(topics=["pick"]).save()


def test_joining_offers_an_address_only_where_the_site_has_mail(club, post, settings):
    path = shared(club, "invitation")
    assert opened(browser(), path)["wants_mail"] == ""
    refused = opened(browser(), path).type(**NEWCOMER, wants_mail="on").save()
    assert "Give an e-mail address, or untick this." in refused.text
    opened(browser(), path).type(**NEWCOMER, email="sam@club.test", wants_mail="on").save()
    assert (account("sam").email, account("sam").mailbox.topics) == ("sam@club.test", Topic.values)
    assert post.subjects(seconds=1) == {"sam": "Confirm your address for Touchline"}
    settings.SENDS_MAIL = False
    assert opened(browser(), path).boxes == set(NEWCOMER)


def test_nothing_else_is_sent_until_the_account_itself_confirms(club, post):
    ask("comets", "stranger@club.test")
    open_picks(club)
    (mail,) = post.after(hours=2)
    path = path_in(mail, CONFIRM)
    assert "comets" not in str(mail.message()).lower()
    assert browser().post(path).url.startswith("/sign-in/")
    assert browser("dogs").post(path).status_code == 410
    assert browser("comets").get(path).status_code == 200
    assert not Mailbox.objects.get().is_confirmed
    assert "Your address is confirmed" in browser("comets").post(path, follow=True).text
    club.give("kings", 1)
    assert post.subjects() == {"stranger": "Club: It is your pick"}


def test_a_new_address_is_asked_afresh_and_the_old_links_end(post):
    ask("coach", "old@club.test")
    (old,) = post.after(seconds=1)
    browser("coach").post("/account/email/", {"email": "new@club.test", "password": PASSWORD})
    assert list(post.subjects()) == ["new"]
    assert [browser("coach").post(path_in(old, each)).status_code for each in (CONFIRM, "/stop/")] == [
        410,
        410,
    ]


@pytest.mark.django_db(transaction=True)
def test_a_stranger_who_was_asked_to_confirm_cannot_reset_the_password(post):
    def resets_sent():
        resets.ask("typo@club.test")
        resets.asked().join()
        return sum("Reset" in mail.subject for mail in post.sent)

    ask("coach", "typo@club.test")
    (mail,) = post.after(seconds=1)
    assert resets_sent() == 0
    browser("coach").post(path_in(mail, CONFIRM))
    assert resets_sent() == 1


def test_asking_again_and_again_cannot_flood_an_inbox(post):
    ask("coach", "stranger@club.test")
    for _ in range(48):
        post.after(minutes=15)
        browser("coach").post("/account/emails/", {"do": "ask"})
    assert len(post.sent) == 4
    assert "will be sent in" in browser("coach").get("/account/emails/").text
    for n in range(4):
        ask(f"other{n}", "Stranger@club.test")
    assert len(post.after(minutes=1)) == 2


def test_a_mail_app_stops_them_with_one_post_and_a_scanner_does_not(club, post):
    post.to("comets")
    open_picks(club)
    (mail,) = post.after(minutes=6)
    path, app = path_in(mail, "/stop/"), Client(enforce_csrf_checks=True)
    assert mail.message()["List-Unsubscribe"] == f"<{SITE}{path}>"
    assert mail.message()["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert (app.get(path).status_code, app.head(path).status_code) == (200, 200)
    other = path.replace(f"/{account('comets').pk}-", f"/{account('dogs').pk}-")
    User.objects.update(email="comets@club.test")
    assert [app.post(each).status_code for each in (other, f"/stop/{'9' * 30}-a/")] == [410, 410]
    assert Mailbox.objects.get().topics == Topic.values
    assert app.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert Mailbox.objects.get().topics == []
