"""The sender, against a mail server of the test's own."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from league.core.mail import sender
from league.core.models import Competition, Mailbox
from tests import certificates
from tests.club import browser
from tests.mail.post import open_picks
from tests.mail.smtp import running


@pytest.fixture
def smtp(club, post, settings):
    """Comets' pick is waiting to be told."""
    post.to("comets")
    open_picks(club)
    with running() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server


@pytest.mark.parametrize("name", ["Łódź <b>&amp; “Co”", "=?utf-8?q?Pay=0D=0ABcc:_x?=", "A\nBcc: x@club.test"])
def test_a_name_arrives_as_it_was_typed(smtp, post, name):
    Competition.objects.update(name=name)
    post.after(minutes=6)
    mail = smtp.taken.get_nowait()
    assert mail["Subject"].replace("\u200b", "").strip() == f"{' '.join(name.split())}: It is your pick"
    assert (mail.get_content_type(), smtp.recipients) == ("text/plain", ["<comets@club.test>"])
    body = mail.get_content().replace("\r\n", "\n")
    assert f"In {name}:" in body
    assert dict(mail.raw_items())["List-Unsubscribe"].strip() == f"<{body.split()[-1]}>"


def test_it_tries_again_after_longer_and_longer_pauses(smtp, post):
    smtp.refusals = ["451 Later"] * 2
    tries = [(post.after(seconds=each), len(smtp.recipients))[1] for each in (360, 50, 15, 110, 15, 9000)]
    assert (tries, smtp.taken.qsize()) == ([1, 1, 2, 2, 3, 3], 1)


@pytest.mark.parametrize(("refusal", "tries"), [("550 No such person", 1), ("451 Later", 12)])
def test_it_gives_up_and_the_account_page_says_so(smtp, post, refusal, tries):
    smtp.refusals = [refusal] * 20
    for _ in range(14):
        post.after(hours=2)
    assert len(smtp.recipients) == tries
    assert "could not be sent" in browser("comets").get("/account/emails/").text


def test_without_root_certificates_the_log_says_what_to_do(
    smtp, post, settings, tmp_path, monkeypatch, caplog
):
    certificate, settings.EMAIL_USE_SSL = certificates.secure(smtp, tmp_path), True
    monkeypatch.setenv("SSL_CERT_FILE", str(roots := tmp_path / "roots.pem"))
    post.after(minutes=6)
    assert (smtp.recipients, "Install Certificates.command" in caplog.text) == ([], True)
    roots.write_bytes(certificate.read_bytes())
    post.after(minutes=2)
    assert smtp.taken.qsize() == 1


@pytest.mark.postgresql("Two servers claim one row.")
@pytest.mark.django_db(transaction=True)
def test_of_several_servers_only_one_sends(smtp):
    def send(id):
        try:
            sender.send_next(id, timezone.now() + timedelta(minutes=6))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as servers:
        list(servers.map(send, [Mailbox.objects.get().pk] * 4))
    assert smtp.taken.qsize() == 1
