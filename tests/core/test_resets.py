import re
import socket
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F
from django.utils import timezone

from league.config.services import mail_settings
from league.core.accounts import links, resets
from league.core.models import Link, User
from tests.club import PASSWORD, account, browser

pytestmark = pytest.mark.postgresql("A thread locks the account's row, and addresses match in any case.")

NEW = "a brand new phrase"
VARIABLES = {
    "EMAIL_URL": "smtp+tls://me:p%40ss@mail.test",
    "EMAIL_FROM": "The club <club@league.test>",
    "TOUCHLINE_URL": "https://league.test",
}


@pytest.fixture
def coach(transactional_db, settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://league.test"
    return account("coach", email="coach@club.test")


def ask(who="coach", *, wait=True):
    response = browser().post("/sign-in/forgotten/", {"who": who}, follow=True, HTTP_HOST="evil.test")
    if wait:
        resets.asked().join()
    return response


def link_in(mail):
    return re.search(r"^https://league\.test(/\S+)$", mail.body, re.M)[1]


def test_a_mailed_link_sets_a_password_once_and_signs_out_other_browsers(coach, mailoutbox):
    elsewhere, here = browser("coach"), browser()
    ask("Coach@Club.test")
    ((to,), path) = mailoutbox[0].to, link_in(mailoutbox[0])
    assert (to, here.get(path).status_code) == ("coach@club.test", 200)
    assert "too short" in here.post(path, {"new_password": "zq"}).text
    assert "Your password is changed" in here.post(path, {"new_password": NEW}, follow=True).text
    assert browser().post(path, {"new_password": "yet another one"}).status_code == 410
    assert User.objects.get().check_password(NEW)
    assert [each.get("/account/").status_code for each in (here, elsewhere)] == [200, 302]


def test_the_answer_is_the_same_whoever_is_named(coach, mailoutbox):
    account("plain")
    account("off", email="off@club.test", is_active=False)
    assert len({ask(who).text for who in ("COACH", "coach", "plain", "off", "nobody@club.test")}) == 1
    assert [each.to for each in mailoutbox] == [["coach@club.test"]]


def test_an_account_gets_five_mails_a_day_five_minutes_apart(coach, mailoutbox):
    def sent_after(**span):
        User.objects.update(reset_mailed_at=F("reset_mailed_at") - timedelta(**span))
        ask()
        return len(mailoutbox)

    assert [sent_after(minutes=each) for each in (0, 4, 1, 5, 5, 5, 5, 600)] == [1, 1, 2, 3, 4, 5, 5, 5]
    assert sent_after(days=1) == 6


def test_a_dead_mail_server_holds_up_no_request(coach, settings, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        assert "a link is on its way" in ask(wait=False).text
        silent.accept()[0].close()
        resets.asked().join()
    assert "was not sent. Check EMAIL_URL" in caplog.text
    assert User.objects.get().reset_mails == 0


@pytest.mark.django_db
def test_a_link_ends_with_the_hour_or_a_change_of_password_or_address():
    changes = {
        "/account/password/": {"old_password": PASSWORD, "new_password": NEW},
        "/account/email/": {"password": NEW, "email": "new@club.test"},
    }
    for url, form in changes.items():
        path = links.issue(Link.Purpose.RESET, user=account("coach"))
        browser("coach").post(url, form)
        assert browser().get(path).status_code == 410
    links.issue(Link.Purpose.RESET, user=account("coach"))
    assert Link.objects.get().expires_at <= timezone.now() + timedelta(hours=1)


@pytest.mark.django_db
def test_an_address_changes_only_with_the_password():
    for typed, password, kept in (
        ("a@club.test", "wrong", ""),
        ("a@club.test", PASSWORD, "a@club.test"),
        ("not one", PASSWORD, "a@club.test"),
        ("", PASSWORD, ""),
    ):
        browser("coach").post("/account/email/", {"email": typed, "password": password})
        assert User.objects.get().email == kept


@pytest.mark.django_db
def test_without_mail_the_page_says_whom_to_ask():
    assert "/sign-in/forgotten/" in browser().get("/sign-in/").text
    assert "This site sends no e-mail. Ask an organiser or the site admin" in ask().text
    assert "e-mail" not in browser("coach").get("/account/").text


def test_mail_is_set_up_by_three_variables():
    found = mail_settings(VARIABLES)
    wanted = {
        "EMAIL_HOST": "mail.test",
        "EMAIL_PORT": 587,
        "EMAIL_HOST_PASSWORD": "p@ss",
        "EMAIL_USE_TLS": True,
    }
    assert (found.items() >= wanted.items(), mail_settings({})) == (True, {})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_URL", "mail.test"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_URL", "smtps://mail.test"),
        ("EMAIL_URL", "consolemail://"),
        ("EMAIL_URL", "smtp://me:hunter2/x"),
        ("EMAIL_URL", "smtp://me:hunter2é@mail.test"),
        ("EMAIL_FROM", ""),
        ("TOUCHLINE_URL", ""),
    ],
)
def test_a_missing_or_bad_one_is_named(name, value):
    with pytest.raises(ImproperlyConfigured, match=f"set {name}|^{name} must") as refused:
        mail_settings(VARIABLES | {name: value})
    assert "hunter2" not in str(refused.value)
