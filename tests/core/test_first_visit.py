"""What a page costs to send."""

import gzip
import re

import pytest

from tests.club import browser

pytestmark = pytest.mark.django_db
GZIP = {"Accept-Encoding": "gzip"}


def test_a_page_is_sent_compressed_to_a_browser_that_asks():
    plain, packed = (browser().get("/help/organiser/", headers=asks) for asks in ({}, GZIP))
    assert gzip.decompress(packed.content) == plain.content
    assert len(packed.content) < len(plain.content) / 2


@pytest.mark.parametrize(
    ("address", "is_secure", "more", "is_compressed"),
    [
        ("/sign-in/", True, {}, True),
        ("/sign-in/?next=/a-guess/", True, {}, False),
        ("/sign-in/?next=/a-guess/", True, {"HX-Request": "true"}, True),
        ("/sign-in/?next=/a-guess/", False, {}, True),
        ("/sw.js", False, {}, False),
    ],
)
def test_no_other_site_can_have_its_words_compressed_with_a_secret(address, is_secure, more, is_compressed):
    answer = browser().get(address, secure=is_secure, headers=GZIP | more)
    assert (answer.status_code, "Content-Encoding" in answer) == (200, is_compressed)


def test_the_stylesheets_leave_one_of_a_browsers_six_connections_for_a_pages_own():
    assert 0 < len(re.findall('rel="stylesheet"', browser().get("/sign-in/").text)) <= 5
