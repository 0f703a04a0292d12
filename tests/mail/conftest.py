import pytest

from tests.mail.post import SITE, Post


@pytest.fixture
def post(db, settings, monkeypatch, mailoutbox):
    """Ask for it after the club, which is built by the real clock and without mail."""
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, SITE
    return Post(monkeypatch, mailoutbox)
