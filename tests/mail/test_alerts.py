"""Who is e-mailed about what, and when."""

from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.actions import battles
from league.core.accounts import erasure
from league.core.competitions import members
from league.core.corrections import correcting
from league.core.mail import choices
from league.core.models import Competition, Mailbox, Notice, User
from league.dreadball.actions import deadlines
from league.events.actions import signing_up
from league.season.actions import disputes, match_times, pairings
from league.season.models import Round
from tests.club import TEAMS, account, preview
from tests.events.hall import Hall
from tests.mail.post import open_picks
from tests.sheets.importing import import_sheet

MVP = "Lucky Logan"


def pick(club, team, opponent):
    pairings.pick_opponent(
        club.by(team), round=club.round(), team=club.team(team), opponent=club.team(opponent)
    )


def test_the_picker_is_told_once_after_five_minutes(club, post):
    post.to(*TEAMS)
    open_picks(club)
    assert post.after(minutes=4) == []
    (mail,) = post.after(minutes=2)
    assert (mail.to, mail.subject) == (["comets@club.test"], "Club: It is your pick")
    assert "https://league.test/leagues/club/rounds/1/\n" in mail.body
    club.give("kings", 1)
    assert post.after(days=3) == []


def test_a_pick_that_has_been_made_is_not_told_and_one_taken_back_is(club, post):
    post.to("comets")
    open_picks(club)
    pick(club, "comets", "dogs")
    assert post.subjects() == {}
    pairings.take_back_pick(club.by(), match=club.round().matches.get())
    assert post.subjects() == {"comets": "Club: It is your pick"}


def test_a_report_is_told_to_the_side_that_has_not_agreed(paired, grind, post):
    grind.pair()
    post.to(*TEAMS)
    paired.report("comets", by="comets")
    grind.report("comets", by="comets")
    paired.report("kings", by="kings")
    match = paired.match("kings")
    disputes.confirm_result(paired.by("anvils"), match=match, team=paired.team("anvils"), seen=match.version)
    (mail,) = post.after(minutes=6)
    assert (mail.to, mail.subject) == (["dogs@club.test"], "Club: Check the result, and 1 more")
    assert all(f"{each.match('dogs').told}. Confirm it" in mail.body for each in (paired, grind))


def test_a_commander_is_told_of_a_challenge_and_of_a_report(grunt, post):
    post.to("comets", "dogs", "kings")
    battles.challenge(grunt.by("comets"), home=grunt.army("comets"), away=grunt.army("dogs"))
    assert post.subjects() == {"dogs": "War: Comets challenge Dogs"}
    battles.accept_challenge(grunt.by("dogs"), battle=grunt.battle())
    grunt.report(grunt.battle(), by="dogs")
    assert post.subjects() == {"comets": "War: Check the report"}
    battles.challenge(grunt.by("kings"), home=grunt.army("kings"), away=grunt.army("comets"))
    battles.call_off(grunt.by("kings"), battle=grunt.battle())
    assert post.subjects() == {}


def test_a_proposed_time_is_told_before_it_comes(paired, post):
    post.to("comets", "dogs")
    soon = timezone.now() + timedelta(minutes=4)
    match_times.propose_time(paired.by("comets"), match=paired.match("comets"), starts_at=soon)
    assert post.subjects(minutes=3) == {"dogs": "Club: Comets propose a time"}


def test_being_outbid_is_told_once_for_each_bid_and_gives_no_sealed_bid_away(auction, post):
    post.to(*TEAMS)
    low = auction.lot(MVP).opening
    auction.leave("dogs", {MVP: 21})
    auction.bid("comets", MVP, low)
    assert post.subjects() == {}
    auction.bid("anvils", MVP, low + 1)
    (mail,) = post.after(minutes=6)
    assert mail.to == ["comets@club.test"]
    assert f"Comets bid {low}mc, and Anvils now lead at {low + 1}mc." in mail.body
    assert "21mc" not in mail.body
    auction.bid("dogs", MVP, low + 2)
    assert post.subjects() == {"anvils": f"Club: You are outbid for {MVP}"}


def test_a_bid_that_the_first_bidder_matches_is_outbid(auction, post):
    post.to("comets", "dogs")
    auction.league.lots.update(first_bidder=auction.team("dogs"))
    for slug in ("comets", "dogs"):
        auction.bid(slug, MVP, auction.lot(MVP).opening)
    assert list(post.subjects()) == ["comets"]


def test_e_mails_are_an_hour_apart_unless_a_deadline_is_nearer(auction, post):
    post.to("comets", topics=["outbid"])
    amounts = iter(range(auction.lot(MVP).opening, 30))

    def outbid():
        for slug in ("comets", "dogs"):
            auction.bid(slug, MVP, next(amounts))

    outbid()
    assert len(post.after(minutes=6)) == 1
    outbid()
    assert [len(post.after(minutes=each)) for each in (59, 2)] == [0, 1]
    deadlines.set_deadline(
        auction.by(), round=auction.round(), deadline=timezone.now() + timedelta(minutes=20)
    )
    outbid()
    assert [len(post.after(minutes=each)) for each in (9, 2)] == [0, 1]


def test_a_deadline_is_told_a_day_ahead_to_those_who_owe_something(paired, post):
    paired.report("kings")
    post.to(*TEAMS, topics=["deadline"])
    Round.objects.update(deadline=timezone.now() + timedelta(hours=30))
    assert post.after(hours=5) == post.after(hours=2) == []
    sent = post.after(minutes=6)
    assert sorted(mail.to[0] for mail in sent) == ["comets@club.test", "dogs@club.test"]
    assert "Comets v Dogs has not been reported." in sent[0].body
    assert post.after(hours=2) == post.after(hours=2) == []


def test_an_auctions_deadline_is_not_told_once_it_has_passed(auction, post):
    post.to("comets")
    for told_within, expected in ((timedelta(minutes=6), 1), (timedelta(hours=4), 0)):
        at = timezone.now() + timedelta(hours=3)
        deadlines.set_deadline(auction.by(), round=auction.round(), deadline=at)
        post.after()
        sent = post.after(seconds=told_within.total_seconds())
        assert ["Comets can still bid, with 22mc" in mail.body for mail in sent] == [True] * expected


def test_a_place_from_the_waiting_list_is_told_and_so_is_the_roster_deadline(post):
    hall = Hall(game="dreadball", cap=2, roster_deadline=timezone.now() + timedelta(hours=30))
    for name in ("ann", "bob", "cat"):
        hall.sign_up(name)
    post.to("ann", "cat")
    signing_up.cancel_sign_up(hall.by("ann"), sign_up=hall.listed.of(hall.by("ann"))[0])
    assert post.subjects() == {"cat": "Open: You have a place"}
    post.after(hours=5)
    (mail,) = post.after(minutes=6)
    assert (mail.to, "are not ready" in mail.body) == (["cat@club.test"], True)


def test_nobody_is_told_of_what_they_did_themself(club, post):
    club.league.memberships.update(is_organiser=True)
    post.to(*TEAMS)
    open_picks(club)
    pick(club, "comets", "dogs")
    pairings.take_back_pick(club.by("comets"), match=club.round().matches.get())
    club.give("kings", 1)
    assert post.subjects() == {}


def test_a_preview_or_a_rollback_leaves_nothing_to_send(paired, post):
    paired.report("comets", by="comets")
    post.to(*TEAMS)
    change = paired.change(paired.match("comets"), margin=2)
    preview(correcting.correct, paired.by(), change=change, reason="A slip", keep={})
    with transaction.atomic():
        paired.report("kings", by="kings")
        assert Notice.objects.exists()
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


def test_an_import_is_news_to_nobody(grind, post):
    post.to(*TEAMS)
    import_sheet(grind.league, "round,home,away,home_score,away_score\n1,Comets,Dogs,2,1\n1,Kings,Anvils,0,1")
    assert grind.match("comets").has_result
    assert post.subjects() == {}


def _remove(club):
    members.remove_member(club.by(), member=club.league.memberships.get(user__username="dogs"))


@pytest.mark.parametrize(
    "change",
    [
        _remove,
        lambda club: erasure.delete_account(account("dogs")),
        lambda club: User.objects.filter(username="dogs").update(is_active=False),
        lambda club: User.objects.filter(username="dogs").update(email="new@club.test"),
        lambda club: choices.choose(account("dogs"), ["pick"]),
        lambda club: Competition.objects.update(is_demo=True),
        lambda club: club.league.matches.update(away_agrees=True),
    ],
)
@pytest.mark.postgresql("The outbox's queries compare JSON.")
def test_what_waits_is_not_sent_after_a_change(paired, post, change):
    post.to("dogs")
    paired.report("comets", by="comets")
    assert Notice.objects.exclude(send_at=None).count() == 1
    change(paired)
    assert post.subjects() == {}


def test_deleting_an_account_removes_its_choices_and_what_waits(paired, post):
    post.to("dogs")
    paired.report("comets", by="comets")
    erasure.delete_account(account("dogs"))
    assert (Mailbox.objects.count(), Notice.objects.count()) == (0, 0)


def test_an_address_alone_asks_for_nothing(club, post):
    User.objects.update(email="coach@club.test")
    open_picks(club)
    assert post.subjects() == {}


def test_a_bid_costs_no_more_queries_as_more_coaches_listen(auction, post):
    def queries(slug, raised):
        with CaptureQueriesContext(connection) as made:
            auction.bid(slug, MVP, opening + raised)
        return len(made)

    opening = auction.lot(MVP).opening
    auction.bid("comets", MVP, opening)
    post.to("comets")
    with_one = queries("dogs", 1)
    post.to(*TEAMS)
    assert queries("anvils", 2) == with_one
