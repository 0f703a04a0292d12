"""Asking an odds page."""

from tests.club import browser


def answer(url, username=None, **query):
    page = browser(username).get(url, query)
    assert page.context["answer"], page.context["odds"].errors
    return page.context["answer"]


def refusal(url, username=None, **query):
    """What the page says in place of the chances."""
    page = browser(username).get(url, query)
    assert page.context["answer"] is None
    return page.text.partition('id="chances"')[2].partition("</section>")[0]
