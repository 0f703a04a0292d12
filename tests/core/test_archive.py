"""A competition is the same after the move, and its secrets stay behind."""

import gzip
import json
import re
from contextlib import suppress
from datetime import date, timedelta
from io import StringIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone

from campaigns.actions import battles, log
from campaigns.actions.ending import end_campaign
from league.core.accounts import links
from league.core.archive import file
from league.core.archive.loading import load_archive
from league.core.archive.packing import archive_of
from league.core.competitions import demo, entrants, members
from league.core.corrections import undoing
from league.core.journal.verify import verify
from league.core.journal.write import Caller, NotAllowed
from league.core.models import Action, AppRoll, Competition, Link, Scoresheet, User
from league.core.views import archives
from league.dreadball.actions import deadlines, lots, post_match
from league.dreadball.models import SecretBid
from league.season.actions import attendance, friendlies, match_times, rounds, schedule, scoresheets
from league.season.queries.season import Season
from rules.dreadball.scoresheet import Clock
from rules.grunt.taps import Attack
from rules.refusal import Refusal
from tests.club import account, browser, correct, undo_correction
from tests.core.archiving import (
    a_campaign,
    a_league,
    copy_of,
    give_names,
    pages_of,
    two_seasons,
    without_uuids,
)
from tests.dreadball.random_season import next_move

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.postgresql("It writes and reads every table, with its JSON."),
]


def check_the_copy(competition):
    """Loaded beside its original, so that every key and UUID is taken."""
    data, pages = archive_of(Caller(None, competition, is_site=True)), pages_of(competition, of_each=1)
    # An archive holds no accounts, so a copy that the site has loaded has no organiser to name.
    pages = [
        (route, text.replace(" Who to ask Organiser Person, the organiser.", "")) for route, text in pages
    ]
    with transaction.atomic():
        copy = load_archive(None, data)
        assert verify(copy) == verify(competition) == []
        # But for the line that says that it was loaded.
        for arrival in Action.objects.filter(verb="arrive"):
            Competition.objects.filter(pk=arrival.competition_id).update(version=arrival.place - 1)
            arrival.delete()
        assert pages_of(copy, of_each=1) == pages
        again = file.read(archive_of(Caller(None, copy, is_site=True)))
        transaction.set_rollback(True)
    first = file.read(data)
    for season in (*first, *again):
        season["core.competition"][0].pop("slug")
    assert without_uuids(again).splitlines() == without_uuids(first).splitlines()
    return pages


@pytest.mark.slow
def test_each_demo_is_the_same_after_the_move():
    for competition in demo.play(teams=2, rounds=2):
        assert len(check_the_copy(competition)) >= 10


def test_a_league_plays_on_and_its_corrections_can_be_undone(club):
    original = a_league(club)
    check_the_copy(original)
    table, data = club.table(), archive_of(club.by())
    club.league = copy_of(club.by())
    assert club.table() == table
    assert club.close("Buzzcut")[0] == "comets"
    scoresheets.record_tap(club.by(), match=club.match("dogs"), tap=Clock(tap="full-time"))
    scoresheets.finish_scoresheet(club.by(), match=club.match("dogs"))
    assert club.match("dogs").home_score == 2
    undo_correction(club)
    assert club.match("comets", 1).result.home_score == 1
    # The first was undone there, and is redone here.
    correct(club, undoing.undoing_of(club.league.corrections.exclude(undoes=None).first()))
    assert club.match("kings", 1).result.home_score == 3
    assert archive_of(Caller(account("organiser"), original)) == data


def test_a_campaign_fights_on_and_an_undone_roll_still_stands(grunt):
    check_the_copy(a_campaign(grunt))
    rolled = grunt.battle().log[-1]["rolls"]
    grunt.campaign = copy_of(grunt.by())
    log.undo_tap(grunt.by(), battle=grunt.battle())
    attack = Attack(attacker=grunt.unit("dogs", "General 1"), target=grunt.unit("kings", "Grunt 1"))
    rolls = AppRoll.objects.count()
    grunt.tap(attack, by="organiser")
    assert (grunt.battle().log[-1]["rolls"], AppRoll.objects.count()) == (rolled, rolls)
    undo_correction(grunt)
    assert grunt.campaign.battles.first().report.turns == 5


def test_made_up_grunts_are_the_same_ones_when_their_battle_is_corrected(new_grunt):
    grunt = new_grunt(teams=("comets", "dogs"), grunts="made_up")
    grunt.report(grunt.set_up(), away={"fallen": grunt.units("dogs", "Grunt 24", "Grunt 25")})
    grunt.campaign = copy_of(grunt.by())
    units = grunt.now("dogs").units
    correct(grunt, grunt.change(grunt.battle(), turns=9))
    assert grunt.now("dogs").units == units


@pytest.mark.slow
def test_a_random_season_can_move_at_any_moment(new_club):
    club, rng = new_club(starting_cash=40), Random(4)
    for _ in range(3):
        for _ in range(30):
            _, act, arguments = next_move(club, rng)
            with suppress(Refusal):
                act(club.by(), **arguments)
        before = club.table()
        club.league = copy_of(club.by())
        assert club.table() == before
    assert club.league.matches.filter(has_result=True).exists()


def test_no_state_of_a_schedule_is_taken_for_damage(club):
    def moves():
        before, club.league = club.table(), copy_of(club.by())
        return club.table() == before

    club.found("fifth")
    club.found("mistake")
    entrants.disband(club.by(), entrant=club.team("mistake"))
    schedule.plan_round_robin(club.by(), cycles=1, first_day=date(2030, 1, 3))
    club.open_round()
    assert moves()
    rounds.publish_round(club.by(), round=club.round())
    early = club.league.matches.filter(round_number=3).exclude(away=None).first()
    match_times.play_early(club.by(), match=early)
    club.report(early)
    leaver = next(each for each in Season(club.league).teams.values() if each not in early.teams.values())
    attendance.withdraw_team(club.by(), team=leaver, results="struck")
    assert moves()
    rounds.unpublish_round(club.by(), round=club.round())
    rounds.cancel_round(club.by(), round=club.round())
    assert moves()


def test_no_state_of_a_campaign_is_taken_for_damage(grunt):
    grunt.found("unmustered")
    grunt.found("mistake")
    entrants.disband(grunt.by(), entrant=grunt.army("mistake"))
    grunt.report(grunt.set_up())
    correct(grunt, grunt.withdrawal(grunt.battle()))
    battles.challenge(grunt.by("dogs"), home=grunt.army("dogs"), away=grunt.army("kings"))
    grunt.campaign = copy_of(grunt.by())
    assert [each.status for each in grunt.campaign.battles.all()] == ["withdrawn", "challenge"]
    end_campaign(grunt.by(), winner=grunt.army("comets"))
    assert copy_of(grunt.by()).champion.slug == "comets"


def test_a_correction_to_a_match_that_has_gone_stays_beyond_undoing(club):
    club.pair()
    match = club.friendly("comets", "kings")
    club.report(match)
    match.refresh_from_db()
    club.withdraw(match)
    friendlies.call_off_friendly(club.by(), match=match)
    club.league = copy_of(club.by())
    with pytest.raises(Refusal, match="The match has changed since"):
        undo_correction(club)


def test_earlier_seasons_come_along_as_far_as_their_organiser_takes_them(grind):
    second = two_seasons(grind)
    check_the_copy(second)
    copy = copy_of(grind.by(), slug="moved")
    first = copy.previous
    assert (copy.slug, copy.season, first.slug, first.champion.slug) == ("moved", 2, "works-2", "anvils")
    assert first.champion.team.next.competition == copy
    assert Caller(account("organiser"), first).is_organiser
    assert not hasattr(copy_of(Caller(account("organiser"), second.previous)), "next")

    second.memberships.filter(user=account("dogs")).update(is_organiser=True)
    alone = copy_of(grind.by("dogs"))
    assert (alone.previous, alone.season, alone.entrants.first().team.previous) == (None, 2, None)


def test_people_are_names_and_nothing_more(club):
    a_league(club)
    nameless = account("pat@example.org", name="", email="secret@example.org")
    members.issue_link(club.by(key="a-request-key"), purpose="claim", entrant=club.team("kings"))
    link = Link.objects.get()
    token = links.path_of(link).split("/")[2]
    members.join(Caller(nameless, club.league), token=token)
    members.set_organiser(club.by(), member=nameless.memberships.get(), is_organiser=True)
    members.remove_member(club.by(), member=nameless.memberships.get())
    Scoresheet.objects.update(recorder=account("dogs"), phone="0123456789abcdef")
    text = archive_of(club.by()).decode()
    for secret in ("example.org", "md5$", token, link.digest, "a-request-key", "0123456789abcdef"):
        assert secret not in text

    loader, accounts = account("loader", may_create_leagues=True), User.objects.count()
    copy = load_archive(loader, text.encode())
    assert User.objects.count() == accounts
    assert [(each.user, each.is_organiser) for each in copy.memberships.all()] == [(loader, True)]
    assert [each.verb for each in copy.actions.exclude(actor=None)] == ["arrive"]
    assert not copy.entrants.exclude(coach=None).exists()
    assert copy.entrants.get(slug="dogs").coach_name == "Dogs Person"
    history = browser().get(copy.url("history")).text
    for told in ("Member 1 became the coach of Kings.", "Removed Member 1.", "<small>Dogs Person"):
        assert told in history


def test_no_maximum_leaves_the_site(auction):
    def leaks():
        tables = file.read(archive_of(auction.by()))[0]
        return [name for name, rows in tables.items() if re.search(r"(?<![\w.-])737(mc|\b)", str(rows))]

    auction.give("comets", 900)
    auction.leave("comets", {"Buzzcut": 737})
    assert leaks() == []
    auction.close("Buzzcut")
    assert leaks() == []
    lots.reopen_lot(auction.by(), lot=auction.lot("Buzzcut"))
    assert leaks() == []
    assert not SecretBid.objects.filter(team__competition=copy_of(auction.by())).exists()


def test_the_lots_for_a_man_of_the_match_give_away_only_who_won(paired):
    paired.report("comets", fans=(3, 0))
    paired.step("comets", post_match.name_man_of_the_match)
    roll, before = AppRoll.objects.get(), archive_of(paired.by())
    winner, *rest = roll.faces
    AppRoll.objects.update(faces=[winner, *reversed(rest)])
    assert archive_of(paired.by()) == before
    said = paired.last_said()
    paired.league = copy_of(paired.by())
    paired.undo("comets", by="organiser")
    post_match.name_man_of_the_match(paired.by(), team=paired.team("comets"))
    assert paired.last_said() == said


def upload(data, by="organiser", **more):
    return browser(by).post("/load-archive/", {"file": SimpleUploadedFile("club.json", data), **more})


def test_a_download_can_be_uploaded_and_a_double_tap_loads_it_once(club):
    give_names()
    download = browser("organiser").get(club.url("archive/"))
    assert download["Content-Disposition"].startswith('attachment; filename="club-20')
    assert json.loads(download.content)["version"] == 2
    for _ in range(2):
        assert upload(download.content, form_key="once")["Location"] == "/leagues/club-2/organise/"
    assert Competition.objects.count() == 2
    assert upload(download.content, by="comets").status_code == 403
    with pytest.raises(NotAllowed):
        load_archive(account("comets"), download.content)
    with pytest.raises(NotAllowed):
        archive_of(club.by("comets"))


def test_a_download_that_is_too_big_to_upload_comes_gzipped(club, monkeypatch):
    data = archive_of(club.by())
    monkeypatch.setattr(archives, "UPLOAD_LIMIT", len(data) - 1)
    download = browser("organiser").get(club.url("archive/"))
    assert download["Content-Disposition"].endswith('.json.gz"')
    assert gzip.decompress(download.content) == data
    assert upload(download.content).status_code == 302
    refused = upload(data)
    assert (refused.status_code, "touchline load" in refused.text) == (422, True)


def test_the_commands(club, tmp_path):
    def run(*arguments):
        call_command(*arguments, stdout=(out := StringIO()))
        return out.getvalue()

    (path := tmp_path / "club.json").write_text(run("archive", "club"), "utf-16")
    assert run("load", path, "--slug=moved").endswith("/leagues/moved/\n")
    assert not Competition.objects.get(slug="moved").memberships.exists()
    for arguments, refusal in {
        ("load", path, "--slug=moved"): "The slug moved is taken",
        ("load", path, "--slug=No good"): "A slug is up to 50",
        ("load", tmp_path / "missing"): "Cannot read",
        ("archive", "nowhere"): "There is no league or campaign",
    }.items():
        with pytest.raises(CommandError, match=refusal):
            run(*arguments)


def test_a_loaded_auction_is_not_sold_without_its_sealed_bids(auction):
    auction.leave("comets", {"Buzzcut": 20})
    auction.bid("dogs", "Buzzcut", auction.lot("Buzzcut").opening)
    due = timezone.now() + timedelta(hours=1)
    deadlines.set_deadline(auction.by(), round=auction.round(), deadline=due)
    copy = copy_of(auction.by())
    deadlines.run_due(due)
    assert auction.lot("Buzzcut").buyer.slug == "comets"
    auction.league = copy
    assert (auction.lot("Buzzcut").is_open, "no deadline now" in auction.last_said()) == (True, True)
