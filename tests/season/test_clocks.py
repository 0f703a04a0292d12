"""The round clock."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.core.archive.loading import load_archive
from league.core.archive.packing import archive_of
from league.core.journal.write import NotAllowed
from league.season.actions import clocks, rounds
from league.sheets.actions.imports import undo_import
from rules.refusal import Refusal
from tests.api.client import Script
from tests.club import account, browser, correct, undo_correction
from tests.forms import forms_in
from tests.season.hall import Hall
from tests.sheets.importing import import_sheet

NOON = datetime(2030, 1, 5, 12, tzinfo=UTC)


@pytest.fixture
def at(monkeypatch, paired):
    """Sets the time, in minutes after noon. It asks for the club first, which is built by the real clock."""

    def at(minutes):
        monkeypatch.setattr(timezone, "now", lambda: NOON + timedelta(minutes=minutes))

    at(0)
    return at


def press(club, act, by="organiser", **more):
    return act(club.by(by), round=club.round(), **more)


def reads(club):
    clock = club.round().clock
    return clock and (clock.state, clock.reading)


def button(club, do, path=""):
    """Gives a function that presses it, on the page as it is now."""
    client = browser("organiser")
    page = client.get(club.url(path))
    form = next(each for each in forms_in(page) if each.attrs["action"].endswith("/clock/"))
    sent = {name: form[name] for name in ("form_key", "page_version", "minutes", "next")}
    return lambda: client.post(form.attrs["action"], sent | {"do": do}, follow=True).text


def test_a_pause_and_an_extension_both_put_off_the_end(paired, at):
    press(paired, clocks.start_clock, minutes=60)
    at(20.5)
    press(paired, clocks.pause_clock)
    at(27.5)
    assert reads(paired) == ("paused", "39:30")
    press(paired, clocks.extend_clock, minutes=5)
    assert reads(paired) == ("paused", "44:30")
    press(paired, clocks.resume_clock)
    press(paired, clocks.extend_clock, minutes=-2)
    assert paired.round().clock.ends_at == NOON + timedelta(minutes=60 + 7 + 5 - 2)
    assert paired.last_said() == "Took 2 minutes off the clock of round 1. It ends at 13:10 UTC."


def test_time_that_is_up_stops_no_report_and_more_counts_from_now(paired, at):
    press(paired, clocks.start_clock, minutes=60)
    at(70)
    assert ">Time is up<" in browser().get(paired.url()).text
    paired.report()
    with pytest.raises(Refusal, match="nothing to pause"):
        press(paired, clocks.pause_clock)
    press(paired, clocks.extend_clock, minutes=5)
    assert reads(paired) == ("running", "5:00")


@pytest.mark.parametrize(
    ("act", "minutes", "why"),
    [
        (clocks.start_clock, 0, "1 to 600 minutes"),
        (clocks.start_clock, 45, "started already, with 10 minutes"),
        (clocks.extend_clock, -10, "only 10:00 left"),
        (clocks.extend_clock, 591, "600 minutes at most"),
    ],
)
def test_a_length_that_cannot_be_is_refused(paired, at, act, minutes, why):
    press(paired, clocks.start_clock, minutes=10)
    with pytest.raises(Refusal, match=why):
        press(paired, act, minutes=minutes)
    assert reads(paired) == ("running", "10:00")


def test_only_an_organiser_runs_it(paired):
    press(paired, clocks.start_clock, minutes=10)
    for act in (clocks.pause_clock, clocks.resume_clock, clocks.reset_clock):
        with pytest.raises(NotAllowed):
            press(paired, act, by="comets")
    for act in (clocks.start_clock, clocks.extend_clock):
        with pytest.raises(NotAllowed):
            press(paired, act, by="comets", minutes=10)


def test_two_organisers_or_a_double_tap_count_once(paired, at):
    press(paired, clocks.start_clock, minutes=60)
    at(1)
    assert press(paired, clocks.start_clock, minutes=60) == []
    ann, bob, reset = button(paired, "extend"), button(paired, "extend"), button(paired, "reset")
    ann(), ann()
    assert all("while you had the page open: Added 5 minutes" in late() for late in (bob, reset))
    ann, bob = button(paired, "pause"), button(paired, "pause")
    ann()
    at(3)
    assert "had been done already" in bob()
    assert reads(paired) == ("paused", "64:00")


def test_it_is_wherever_a_player_is_and_costs_no_query(paired, at):
    client, match = browser("comets"), paired.match("comets")

    def pages():
        with CaptureQueriesContext(connection) as queries:
            urls = (paired.url(), match.url("match"), match.url("scoresheet"), paired.url("screen/"))
            return [client.get(url).text for url in urls], len(queries)

    pages()  # A browser's first visit reads more.
    without, before = pages()
    press(paired, clocks.start_clock, minutes=75)
    pages()  # So does the first after any change.
    shown, after = pages()
    assert not any('role="timer"' in page for page in without)
    assert all("Until 13:15" in page for page in shown)
    assert after == before
    at(75 + 7 * 60)
    assert not any('role="timer"' in page for page in pages()[0])


def test_an_event_offers_it_and_the_next_round_is_as_long_as_the_last(db):
    hall = Hall(size=4)
    matches = hall.draw()
    assert "Started the clock of round 1, with 60 minutes" in button(hall, "start")()
    press(hall, clocks.reset_clock)
    press(hall, clocks.start_clock, minutes=45)
    hall.play(matches)
    assert 'role="timer"' not in browser().get(hall.url("screen/")).text
    hall.draw()
    assert hall.league.rounds.first().clock is None
    assert "Started the clock of round 2, with 45 minutes" in button(hall, "start")()


def test_pairings_that_are_taken_back_take_the_clock_with_them(paired):
    press(paired, clocks.start_clock, minutes=60)
    press(paired, rounds.unpublish_round)
    with pytest.raises(Refusal, match="Only the round that is being played"):
        press(paired, clocks.pause_clock)
    press(paired, rounds.publish_round)
    assert reads(paired) is None


def test_undoing_a_correction_leaves_it_running(paired, at):
    paired.report()
    correct(paired, paired.change(paired.match("comets"), margin=2))
    press(paired, clocks.start_clock, minutes=60)
    undo_correction(paired)
    assert (paired.match("comets").home_score, reads(paired)) == (1, ("running", "60:00"))


def test_it_does_not_stand_in_the_way_of_undoing_an_import(grind):
    import_sheet(grind, "round,home,away / 1,Comets,Dogs / 1,Kings,Anvils")
    press(grind, clocks.start_clock, minutes=60)
    undo_import(grind.by(), done=grind.league.imports.get())
    assert not grind.league.rounds.exists()


def test_it_is_in_the_api_and_the_archive(paired, at):
    assert Script().read("leagues/club/rounds/1")["clock"] is None
    press(paired, clocks.start_clock, minutes=60)
    at(10)
    told = {"state": "running", "ends_at": "2030-01-05T13:00:00Z", "seconds_left": 3000}
    assert Script().read("leagues/club/rounds/1")["clock"] == told
    load_archive(account("organiser"), archive_of(paired.by()), slug="copy")
    assert Script().read("leagues/copy/rounds/1")["clock"] == told
    assert browser().get("/time/").json() == {"milliseconds": (NOON.timestamp() + 600) * 1000}
