"""The count of what waits for someone: right after any change, and the same whether cached or fresh."""

import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.core.competitions import members
from league.core.competitions.waiting import Waiting
from league.core.models import Competition, User
from league.season.actions import disputes
from tests.club import account, browser, correct, tasks_of
from tests.events.hall import Hall
from tests.factories import DreadBallTeamFactory

pytestmark = pytest.mark.postgresql("The cache's key comes from a subquery and a filtered join.")


def count(username, url="/account/"):
    return int(re.search(r"<b>(\d+) to do</b>", browser(username).get(url).text)[1])


def owed(username):
    return [task.title for task in tasks_of(username) if task.is_owed]


def assert_cached_is_fresh(*usernames):
    """It leaves everyone's in the cache, for the next change to make stale."""
    cached = [Waiting(account(each)).agendas for each in usernames]
    cache.clear()
    assert cached == [Waiting(account(each)).agendas for each in usernames]


def test_it_adds_up_every_competition_and_leaves_out_what_nobody_waits_for(paired, grunt, new_club):
    new_club("quiet")
    # In the campaign they could challenge someone, and in the other league they wait for round 1.
    assert (owed("comets"), count("comets")) == (["Play Comets v Dogs"], 1)
    grunt.set_up()
    assert count("comets", paired.url("rules/")) == count("comets", grunt.url("more/")) == 2
    listed = browser("comets").get("/to-do/").text.partition("</main>")[0]
    assert (listed.count('class="button plain"'), listed.count("Play Comets v Dogs")) == (2, 1)
    assert (count("outsider", paired.url()), "to do<" in browser().get(paired.url()).text) == (0, False)


def test_cached_and_fresh_agree_through_a_round_and_changes_of_role(club):
    def member(username):
        return club.league.memberships.get(user=account(username))

    def confirm():
        match = club.match("comets")
        disputes.confirm_result(club.by("dogs"), match=match, team=club.team("dogs"), seen=match.version)

    seen = []
    for change in (
        lambda: None,
        lambda: members.set_organiser(club.by(), member=member("dogs"), is_organiser=True),
        lambda: members.set_organiser(club.by(), member=member("dogs"), is_organiser=False),
        lambda: User.objects.filter(username="dogs").update(is_superuser=True),
        lambda: User.objects.filter(username="dogs").update(is_superuser=False),
        club.pair,
        lambda: club.report(by="comets"),
        confirm,
        lambda: club.settle("comets", "dogs"),
        lambda: members.remove_member(club.by(), member=member("dogs")),
        lambda: correct(club, club.change(club.match("comets"), margin=2)),
    ):
        change()
        seen.append(count("dogs"))
        assert_cached_is_fresh("dogs", "comets", "organiser")
    # Opening the round, as an organiser and as a site admin; the match; the report and the steps; the steps.
    assert seen == [0, 1, 0, 1, 0, 1, 2, 1, 0, 0, 0]


def test_cached_and_fresh_agree_in_a_campaign_and_at_an_event(grunt):
    hall, seen = Hall("Ann Bob Cat"), []
    for change in (lambda: hall.sign_up("kings"), grunt.set_up, lambda: grunt.report(grunt.battle())):
        assert_cached_is_fresh("comets", "dogs", "kings", "organiser")
        change()
        seen.append(owed("dogs"))
    assert_cached_is_fresh("comets", "dogs", "kings", "organiser")
    assert seen[:2] == [[], ["Fight Comets v Dogs"]]
    assert "Fight Comets v Dogs" not in seen[2]


def test_an_organiser_is_not_waited_for_while_the_coaches_pick_and_play(new_grind):
    club = new_grind()
    club.open_round("dogs", "comets", "kings", "anvils")
    assert (owed("dogs"), owed("organiser")) == (["Pick an opponent"], [])
    new_grind("second").pair()
    assert (owed("comets"), owed("organiser")) == (["Play Comets v Dogs"], [])


def test_an_auction_counts_until_they_have_bid_and_again_once_outbid(auction):
    def waited_for():
        return [each for each in ("comets", "dogs") if "Bid for MVPs" in owed(each)]

    opening = auction.lot("Buzzcut").opening
    assert waited_for() == ["comets", "dogs"]
    auction.bid("comets", "Buzzcut", opening)
    assert waited_for() == ["dogs"]
    auction.bid("dogs", "Buzzcut", opening + 1)
    assert waited_for() == ["comets"]
    auction.leave("comets", {"Buzzcut": opening + 2})
    assert waited_for() == []


def test_a_deadline_passes_with_no_action(paired, monkeypatch):
    due = timezone.now() + timedelta(hours=1)
    paired.league.rounds.update(deadline=due)
    assert "The result is due by" in browser("comets").get("/to-do/").text
    monkeypatch.setattr(timezone, "now", lambda: due + timedelta(seconds=1))
    assert "The result was due by" in browser("comets").get("/to-do/").text


def test_an_events_rosters_lock_with_no_action(db, monkeypatch):
    due = timezone.now() + timedelta(hours=1)
    hall = Hall(game="dreadball", roster_deadline=due)
    DreadBallTeamFactory(competition=hall.by().competition, coach=account("comets"), team_type="Humans")
    assert "Spend the budget" in owed("comets")
    monkeypatch.setattr(timezone, "now", lambda: due)
    assert "Spend the budget" not in owed("comets")


def test_a_version_that_comes_round_again_is_not_taken_for_the_last(paired):
    """As after a restore."""

    def report(match):
        with transaction.atomic():
            paired.report(match)
            found = paired.by().competition.version, owed("comets")
            transaction.set_rollback(True)
        return found

    (version, after_theirs), (same, after_another) = report("comets"), report("kings")
    assert version == same
    assert "Play Comets v Dogs" not in after_theirs
    assert after_another == ["Play Comets v Dogs"]


def test_it_costs_one_query_and_a_redraw_none(paired, new_club):
    new_club("second").pair()
    client, url = browser("comets"), paired.url("fixtures/")

    def queries(query=""):
        with CaptureQueriesContext(connection) as asked:
            client.get(url + query)
        return len(asked)

    assert queries() > queries()
    warm = queries()
    cache.clear()
    # A poll asks for the version, but not for the count.
    assert queries("?since=0") == warm


def test_a_poll_of_home_brings_the_new_count(paired):
    version = paired.by().competition.version
    assert count("dogs", paired.url()) == 1
    paired.report(by="comets")
    assert count("dogs", paired.url(f"?since={version}")) == 2


def test_a_finished_season_counts_for_nothing_and_is_folded_away(paired):
    Competition.objects.update(champion=paired.team("comets"))
    running, _, finished = browser("comets").get("/").text.partition("Finished (1)")
    assert (count("comets"), paired.url() in running) == (0, False)
    assert "Comets, the winners" in finished
