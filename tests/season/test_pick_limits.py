"""The time limit on a pick."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from league.core.system import clock
from league.season.actions import pairings, rounds
from tests.club import browser, set_rules
from tests.divisions.league import Divided, draft

NOON = datetime(2030, 1, 5, 12, tzinfo=UTC)
SIX = ("a", "b", "c", "d", "e", "f")


@pytest.fixture
def six(new_grind):
    return new_grind(teams=dict.fromkeys(SIX), pick_minutes=60)


@pytest.fixture
def at(monkeypatch):
    """Sets the time, in minutes after noon, and lets the clock look. Ask for the club first."""

    def at(minutes, **how):
        monkeypatch.setattr(timezone, "now", lambda: NOON + timedelta(minutes=minutes))
        clock.run_due(timezone.now(), **how)

    at(0)
    return at


def due(club):
    """Whose pick it is, and how many minutes after noon it runs out."""
    round = club.round()
    deadlines = {team.slug: round.pick_deadline(team) for team in draft(club).pickers}
    return {slug: when and (when - NOON) / timedelta(minutes=1) for slug, when in deadlines.items()}


def pick(club):
    group = draft(club).groups[0]
    pairings.pick_opponent(club.by(), round=club.round(), team=group.picker, opponent=group.choices[0])


def test_there_is_no_limit_unless_one_is_set(grind, at):
    grind.open_round()
    at(100_000)
    assert (list(due(grind).values()), grind.round().matches.count()) == ([None], 0)


@pytest.mark.postgresql("The clock's query compares JSON.")
def test_each_team_in_turn_has_the_whole_limit_and_then_is_drawn_an_opponent(six, at):
    six.open_round()
    first = draft(six).picker
    coach = browser(first.slug)
    assert "Pick by <b>Saturday 5 January, 13:00 UTC" in coach.get(six.url("rounds/1/")).text
    assert "Pick by Saturday 5 January 2030, 13:00 UTC" in coach.get(six.url()).text
    at(59)
    assert due(six) == {first.slug: 60}
    at(60)
    at(60)
    match = six.round().matches.get()
    assert (
        six.last_said()
        == f"{first} ran out of time to pick, and were drawn against {match.away} for round 1."
    )
    assert (match.home, list(due(six).values())) == (first, [120])
    at(120)
    rounds.publish_round(six.by(), round=six.round())
    assert six.round().matches.count() == 3


def test_the_draw_avoids_a_repeat_that_a_coach_could_have_picked(grind, at):
    def meetings():
        return {frozenset((each.home_id, each.away_id)) for each in grind.league.matches.all()}

    set_rules(grind, pick_minutes=1)
    for minute in (1, 2, 3):
        grind.open_round()
        assert len(draft(grind).groups[0].choices) == 3
        at(minute)
        rounds.publish_round(grind.by(), round=grind.round())
    assert len(meetings()) == 6


@pytest.mark.parametrize(("minutes", "was_off"), [(61, True), (5000, False)])
def test_a_site_that_was_off_or_asleep_draws_for_nobody(six, at, minutes, was_off):
    six.open_round()
    picker = draft(six).picker.slug
    at(minutes, was_off=was_off)
    at(minutes)
    assert (due(six), six.round().matches.count()) == ({picker: minutes + 60}, 0)
    assert "ran out while the site was off" in six.last_said()


def test_a_draw_can_be_taken_back_and_the_team_has_its_time_again(six, at):
    six.open_round()
    picker = draft(six).picker.slug
    at(60)
    at(90)
    pairings.take_back_pick(six.by(), match=six.round().matches.get())
    assert due(six) == {picker: 150}


def test_only_a_new_limit_or_a_new_start_moves_a_running_deadline(six, at):
    def after(minutes, change):
        at(minutes)
        change()
        return next(iter(due(six).values()))

    six.open_round()
    assert after(10, lambda: set_rules(six, points_win=5)) == 60
    assert after(20, lambda: set_rules(six, pick_minutes=15)) == 35
    assert after(30, lambda: pairings.choose_method(six.by(), round=six.round(), method="picks")) == 45
    assert after(40, lambda: set_rules(six, pick_minutes=0)) is None
    assert after(900, lambda: set_rules(six, pick_minutes=5)) == 905


def test_each_division_keeps_its_own_time(new_club, at):
    club = new_club(kind=Divided, sizes=(6, 4), pairing="picks", pick_minutes=60)
    club.open_round()
    at(30)
    pick(club)
    assert list(due(club).values()) == [90, 60]
    at(60)
    assert (list(due(club).values()), club.round().matches.count()) == ([90], 2)
