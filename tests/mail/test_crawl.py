"""The markup crawl's names, in every e-mail and on the pages that only a secret link leads to."""

from datetime import timedelta
from html import escape

import pytest
from django.utils import timezone

from campaigns.actions import battles
from league.core.accounts import links
from league.core.competitions import member_links
from league.core.mail import choices
from league.core.models import Link, User
from league.season.models import Round
from tests.club import TEAMS, account, browser
from tests.core.test_crawl import INLINE, MARK, RAW, markup_in_every_name  # noqa: F401
from tests.mail.post import open_picks, path_in

pytestmark = pytest.mark.slow


def test_markup_stays_text(markup_in_every_name, auction, grind, grunt, post):  # noqa: F811
    User.objects.update(name=f"Sam{MARK}")
    post.to(*TEAMS)
    auction.league.mvps.filter(name="Lucky Logan").update(name=(mvp := f"Logan{MARK}"))
    for raised, slug in enumerate(("comets", "dogs")):
        auction.bid(slug, mvp, auction.lot(mvp).opening + raised)
    grunt.report(grunt.set_up(), by="dogs")
    Round.objects.update(deadline=timezone.now() + timedelta(hours=9))
    open_picks(grind)
    battles.challenge(grunt.by("dogs"), home=grunt.army("dogs"), away=grunt.army("kings"))
    post.after()
    sent = post.after(minutes=6)
    told = "".join(mail.body for mail in sent)
    for line in (
        f"You are outbid for Logan{MARK}",
        f"Comets{MARK} v Dogs{MARK} has not been reported",
        f"the turn of Comets{MARK} in round 1",
        f"Dogs{MARK} challenge Kings{MARK}",
        f"{grunt.campaign.battles.earliest('id').told}. Confirm it",
    ):
        assert line in told
    assert {(mail.message().get_content_type(), MARK in mail.subject) for mail in sent} == {
        ("text/plain", True)
    }

    member_links.issue_member_link(grind.by(), member=grind.league.memberships.get(user__username="comets"))
    confirm = f"/account/emails/confirm/{choices.token_for(account('comets'), choices.CONFIRM)}/"
    sign_in = links.path_of(Link.objects.get(purpose="member"))
    pages = [
        browser("comets").get(each)
        for each in (sign_in, confirm, path_in(sent[0], "/stop/"), "/account/emails/")
    ]
    pages.append(browser("organiser").get(grind.url("organise/")))
    assert f"Sign in as Sam{escape(MARK)}" in pages[0].text
    for page in pages:
        assert (page.status_code, RAW.search(page.text), INLINE.search(page.text)) == (200, None, None)
