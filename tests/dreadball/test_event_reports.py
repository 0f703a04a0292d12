"""In a one-day event, a report keeps scorers and kills, and changes nothing else."""

import re

import pytest

from league.core.competitions.house_rules import change_rules
from league.core.models import Entry
from league.dreadball.actions.cards import enter_card
from league.dreadball.queries.matches import facts_of
from league.dreadball.queries.team_state import read_team
from league.season.actions import scoresheets
from league.season.models import Match
from rules.dreadball import scoresheet as taps
from rules.dreadball.report import Injury, Strike
from rules.refusal import Refusal
from tests.dreadball.event import striker
from tests.forms import form_in, opened


def killing(event, match, victim_side="away"):
    ours, theirs = (match.home, match.away) if victim_side == "away" else (match.away, match.home)
    return Injury(
        side=victim_side, victim=striker(event, theirs).id, by=event.roster(ours)[0].id, killed=True
    )


def test_a_full_report_changes_no_roster_and_the_dead_can_be_killed_again(new_event):
    event = new_event(types=["Humans", "Humans"])
    unlucky, entries = event.team(2), Entry.objects.count()
    before = [read_team(event.team(n)) for n in (1, 2)]
    for _ in range(2):
        (match,) = event.pair()
        scorer = Strike("home", 4, striker(event, match.home).id)
        event.report(match, strikes=(scorer,), injuries=(killing(event, match, match.side_of(unlucky)),))
        assert not event.season.is_unfinished
    assert [read_team(event.team(n)) for n in (1, 2)] == before
    assert Entry.objects.count() == entries
    page = event.client().get(event.competition.url("records-section", "players"))
    scorers, dangerous = (each["board"] for each in page.context["boards"])
    assert sum(row.cells[-1].value for row in scorers.rows) == 8
    assert [(row.cells[-1].value) for row in dangerous.rows] == [2]


def test_a_bare_result_and_a_bye_finish_a_round_and_details_can_follow_rounds_later(new_event):
    event = new_event(types=["Humans"] * 3)
    (first,) = event.pair()
    event.report(first, margin=9)
    assert not event.season.is_unfinished
    (second,) = event.pair()
    event.report(second, strikes=(Strike("home", 2, striker(event, second.home).id),))
    event.pair()
    coach = event.client(first.away.coach)
    assert "Add scorers and kills" in coach.get(first.get_absolute_url()).text
    form = opened(coach, first.url("report"))
    assert "fans_home" not in form.boxes
    scorer = striker(event, first.home)
    assert form.type(scorer0=f"h{scorer.id.hex[:8]}", points0=1).save().url == first.get_absolute_url()
    first.refresh_from_db()
    assert facts_of(first).report.strikes == (Strike("home", 1, scorer.id),)
    assert (first.home_score, first.has_details) == (9, True)


def test_a_report_page_with_no_details_saves_a_bare_result(new_event):
    event = new_event()
    match = event.pair()[0]
    opened(event.client(match.home.coach), match.url("report")).type(winner="away", margin=3).save()
    match.refresh_from_db()
    assert (match.is_finished, match.has_details, match.winner) == (True, False, "away")


def test_teams_with_no_type_play_for_results_and_are_given_none(new_event):
    event = new_event(types=["", ""])
    (match,) = event.pair()
    scoresheets.start_scoresheet(event.caller(), match=match)
    for route in ("scoresheet", "card", "report"):
        assert event.client().get(match.url(route)).status_code == 200
    event.report(match)
    event.report(match, injuries=(Injury(side="away", victim=None, by=None, killed=True),))
    assert [(line.points, team.type_name) for team, line in event.season.table] == [(2, ""), (1, "")]
    assert event.roster(match.home) == []


def test_a_team_with_no_type_can_score_on_a_scoresheet(new_event):
    event = new_event(types=["Humans", ""])
    (match,) = event.pair()
    humans, nobodies = match.side_of(event.team(1)), match.side_of(event.team(2))
    caller, scorer = event.caller(), striker(event, event.team(1))
    scoresheets.start_scoresheet(caller, match=match)
    assert (
        re.findall(r"team-strike&amp;side=(\w+)", event.client().get(match.url("scoresheet")).text)
        == [nobodies] * 4
    )
    with pytest.raises(Refusal, match="Tap the player"):
        scoresheets.record_tap(caller, match=match, tap=taps.TeamStrike(side=humans, points=1))
    far = taps.TeamStrike(side=nobodies, points=4)
    for tap in (taps.Strike(player=scorer.id, points=1), far, far):
        scoresheets.record_tap(caller, match=match, tap=tap)
    scoresheets.finish_scoresheet(caller, match=match)
    match.refresh_from_db()
    assert facts_of(match).report.strikes == (Strike(humans, 1, scorer.id), *[Strike(nobodies, 4)] * 2)
    assert [(line.points, line.difference) for _, line in event.season.table] == [(3, 7), (0, -7)]
    assert "As it happened" in event.client().get(match.get_absolute_url()).text


def test_new_pairings_come_first_on_home(new_event):
    event = new_event(types=["", ""])
    event.report(event.pair()[0])
    (match,) = event.pair()
    home = event.client().get(match.competition.get_absolute_url()).text
    assert "Table 1" in home
    assert "Round 1 results" not in home


def test_a_scoresheet_becomes_a_report_without_fans_or_xp(new_event):
    event = new_event()
    match = event.pair()[0]
    coach, scorer = event.caller(match.home.coach), striker(event, match.home)
    scoresheets.start_scoresheet(coach, match=match)
    for tap in (taps.FanCard(side="home", fans=2), *[taps.Strike(player=scorer.id, points=4)] * 2):
        scoresheets.record_tap(coach, match=match, tap=tap)
    assert "XP" not in event.client(match.home.coach).get(match.url("scoresheet")).text
    scoresheets.finish_scoresheet(coach, match=match)
    match.refresh_from_db()
    assert (match.home_score, facts_of(match).report.fans, match.home.due) == (8, None, "")


def test_a_bare_result_does_not_pass_over_a_scoresheet(new_event):
    event = new_event()
    match = event.pair()[0]
    coach, scorer = event.caller(match.home.coach), striker(event, match.home)
    scoresheets.start_scoresheet(coach, match=match)
    scoresheets.record_tap(coach, match=match, tap=taps.Strike(player=scorer.id, points=2))
    with pytest.raises(Refusal, match="has recorded more"):
        event.report(match)


def test_a_score_card_has_no_fans_or_steps_and_can_follow_a_bare_result(new_event):
    event = new_event()
    match = event.pair()[0]
    event.report(match)
    assert not [
        box for box in opened(event.client(), match.url("card")).boxes if re.search("fans|home-", box)
    ]
    scorer = striker(event, match.home)
    boxes = {"winner": "h", "margin": "2", "strike1-who": f"h{scorer.number}", "strike1-points": "2"}
    enter_card(event.caller(), match=match, boxes=boxes, seen=match.version)
    assert facts_of(Match.objects.get(pk=match.pk)).report.strikes == (Strike("home", 2, scorer.id),)


def test_an_organiser_corrects_a_closed_round(new_event):
    event = new_event(types=["Humans"] * 2)
    (match,) = event.pair()
    event.report(match, injuries=(killing(event, match),))
    event.pair()
    preview = opened(event.client(), match.url("report")).type(winner="away", margin=7).save()
    form = form_in(preview).type(why="Misheard")
    assert form.save(apply="yes").status_code == 302
    assert [(team, line.points) for team, line in event.season.table] == [(match.away, 3), (match.home, 0)]


def test_a_leagues_settings_are_not_offered_and_cannot_be_set(new_event):
    event = new_event(types=[])
    form = opened(event.client(), event.competition.url("change-rules"))
    assert {"budget", "extra_dice", "advancements", "points_win"} <= form.boxes
    assert not {"auctions", "xp_strike", "starting_cash", "bye_revenue_dice", "friendlies"} & form.boxes
    with pytest.raises(Refusal, match="no setting “auctions”"):
        change_rules(event.caller(), settings={"auctions": "true"})
    change_rules(event.caller(), settings={"budget": "30", "pairing": "by_hand"})
    opened(event.client(), event.competition.url("change-rules")).save(reset="all")
    settings = event.caller().competition.settings
    assert [settings[key] for key in ("budget", "pairing", "auctions")] == [20, "swiss", False]
