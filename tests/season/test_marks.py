"""The table's marks. `tests/rules/test_clinching.py` holds the rule itself against brute force."""

import re
from itertools import pairwise
from random import Random

import pytest
from django.utils.html import strip_tags

from league.season.actions import attendance, awards, disputes, play_offs, rounds, schedule
from league.season.actions.divisions import set_odd_teams
from league.season.actions.places import set_places
from league.season.queries.marks import Marks
from tests.club import MOST_QUERIES, browser, caught_up, set_rules
from tests.discord.conftest import discord  # noqa: F401
from tests.season.ladder import divide, open_round, play
from tests.season.test_ending import season, start
from tests.season.test_promotion import marks_on


def statuses(club, kind="qualifying"):
    now = season(club)
    marks = Marks(now)
    return {
        team.slug: each.status for team in now.teams.values() for each in marks.of(team) if each.kind == kind
    }


def is_sure(club):
    return bool({"clinched", "out"} & set(statuses(club).values()))


@pytest.fixture
def four(new_grind):
    """All three rounds are published, and only the last is still to be played."""
    club = new_grind(teams=dict.fromkeys("abcd"))
    set_places(club.by(), places={None: {"qualifying": 2}})
    schedule.plan_round_robin(club.by(), cycles=1)
    for _ in range(2):
        open_round(club)
        play(club)
    open_round(club)
    # So that a has 6 points, two have 3 and one has none.
    assert sorted(club.points().values()) in ([0, 3, 3, 6], [0, 0, 6, 6])
    return club


def test_a_league_with_no_places_has_no_marks(grind):
    grind.pair()
    grind.report()
    assert "tag mark" not in browser().get(grind.url()).text


def test_a_shared_position_across_the_line_is_in_doubt(grind):
    set_places(grind.by(), places={None: {"qualifying": 2, "going_down": 1}})
    assert statuses(grind) == {}
    grind.pair()
    grind.report()
    assert statuses(grind) == {"comets": "in", "kings": "level", "anvils": "level"}
    for path in ("", "table/"):
        page = browser().get(grind.url(path)).text
        assert marks_on(page) == {
            "comets": ["Play-off place"],
            "anvils": ["Play-off place?"],
            "kings": ["Play-off place?"],
            "dogs": ["Relegation place"],
        }
        assert "The top 2 reach the play-offs." in page
    assert "Relegation place" in browser().get(grind.url("print/")).text
    items = browser().get("/api/v1/leagues/works/standings").json()["items"]
    assert [(each["qualifying"], each["going_down"]) for each in items] == [
        *(("in", None), ("level", None), ("level", None), (None, "in"))
    ]


def test_tie_breaks_count_only_once_nothing_is_left(four):
    play(four)
    attendance.rule_on_points(four.by(), team=four.team("c"), points=3, reason="Sporting")
    assert four.points() == {"a": 9, "b": 6, "c": 6, "d": 0}
    assert statuses(four) == {"a": "clinched", "b": "clinched", "c": "out", "d": "out"}
    match = four.match("d", 1)
    disputes.dispute_result(four.by("d"), match=match, team=four.team("d"), seen=match.version, reason="No")
    assert statuses(four).get("c") != "out"
    assert statuses(four)["b"] == "in"


def test_what_stops_it_from_being_sure(four):
    attendance.rule_on_points(four.by(), team=four.team("a"), points=1, reason="Sporting")
    assert statuses(four)["a"] == "clinched"
    set_rules(four, points_forfeit=9)
    assert not is_sure(four)
    set_rules(four, points_forfeit=3, table_order="difference,points")
    assert not is_sure(four)
    set_rules(four, table_order="points")
    assert is_sure(four)
    four.found("late")
    assert not is_sure(four)


def test_discord_hears_who_is_sure_with_the_pairings(four, discord):  # noqa: F811
    attendance.rule_on_points(four.by(), team=four.team("a"), points=1, reason="Sporting")
    rounds.unpublish_round(four.by(), round=four.round())
    assert not is_sure(four)
    rounds.publish_round(discord.connect(four).by(), round=four.round())
    assert "Qualified: A" in discord.heard()[0]


def test_a_round_beyond_the_plan_makes_nothing_sure(four):
    play(four)
    assert is_sure(four)
    four.pair(*"abcd")
    assert not is_sure(four)


def test_a_match_left_in_a_closed_round_is_still_to_come(new_grind):
    club = new_grind(teams=dict.fromkeys("ab"))
    set_places(club.by(), places={None: {"going_up": 1}})
    schedule.plan_round_robin(club.by(), cycles=2)
    open_round(club)
    open_round(club)
    play(club)
    assert statuses(club, "going_up") == {"a": "in"}


def test_once_the_play_offs_begin_the_seeds_are_those_who_qualified(four):
    play(four)
    start(four, "a", "c")
    assert statuses(four) == {"a": "clinched", "b": "out", "c": "clinched", "d": "out"}
    assert "reach the play-offs" not in browser().get(four.league.url("table")).text


def test_a_division_that_has_finished_need_not_wait_for_its_tie_breaks(new_grind):
    club = new_grind(teams=dict.fromkeys("abcdef"))
    divide(club, "abcd", "ef", going_up=1)
    schedule.plan_round_robin(club.by(), cycles=1)
    open_round(club)
    play(club)
    attendance.rule_on_points(club.by(), team=club.team("f"), points=3, reason="Sporting")
    assert club.points()["e"] == club.points()["f"]
    assert statuses(club, "going_up") == {"e": "clinched", "f": "out"}
    set_rules(club, table_order="points,opponents_points,difference")
    assert not {"clinched", "out"} & set(statuses(club, "going_up").values())


def test_a_match_in_place_of_a_bye_is_as_good_as_one(new_grind):
    club = new_grind(teams=dict.fromkeys("abcdefgh"))
    divide(club, "abcde", "fgh", qualifying=1)
    set_odd_teams(club.by(), meet=True)
    schedule.plan_round_robin(club.by(), cycles=1)
    while season(club).planned:
        open_round(club)
    assert sum(match.is_bye for match in season(club).matches) == 2
    assert season(club).unevenness == []


def test_the_big_screen_and_the_print_have_the_marks(four):
    set_places(four.by(), places={None: {"qualifying": 2, "going_up": 1}})
    play(four)
    screen = browser().get(four.url("screen/")).text
    assert re.findall(r'tag mark (\w+ \w+)"', screen) == [
        *("qualifying clinched", "going_up clinched", "qualifying clinched")
    ]
    assert "▲ Promotion place." in screen
    printed = " ".join(strip_tags(browser().get(four.url("print/")).text).split())
    assert "· Out of the play-offs · Can’t go up" in printed


def test_the_main_pages_keep_to_their_queries_in_the_play_offs(new_club, django_assert_max_num_queries):
    club = new_club()
    set_places(club.by(), places={None: {"qualifying": 2}})
    club.pair()
    club.report("comets")
    club.settle("comets", "dogs")
    seeds = [club.team("comets"), club.team("dogs")]
    play_offs.start_play_offs(club.by(), seeds=seeds, third_place=False, number=2, despite_unfinished=True)
    awards.give_award(club.by(), title="Best painted", team=seeds[0])
    coach = caught_up(browser("comets"))
    for path in ("", "teams/comets/"):
        with django_assert_max_num_queries(MOST_QUERIES):
            assert coach.get(club.url(path)).status_code == 200


def test_dreadball_knows_of_landslides(new_club):
    club = new_club(teams=dict.fromkeys("ab", "Humans"), table_order="points,difference,ranking")
    set_places(club.by(), places={None: {"going_up": 1}})
    schedule.plan_round_robin(club.by(), cycles=2)
    open_round(club)
    match = club.match("a", 1)
    club.report(match, winner=match.side_of(club.team("a")), margin=7)
    assert statuses(club, "going_up") == {"a": "in"}
    attendance.rule_on_points(club.by(), team=club.team("b"), points=-1, reason="Late")
    assert statuses(club, "going_up") == {"a": "clinched", "b": "out"}


@pytest.mark.slow
@pytest.mark.parametrize("spare", ["byes", "odd teams meet", "house team"])
def test_nothing_said_in_a_random_season_turns_out_wrong(new_grind, spare):
    rng = Random(spare)
    club = new_grind(teams=dict.fromkeys("abcdefgh"), points_forfeit=4, points_bye=2)
    divide(club, "abcde", "fgh", qualifying=2, going_up=1, going_down=2)
    if spare == "odd teams meet":
        set_odd_teams(club.by(), meet=True)
    if spare == "house team":
        club.found("house")
        attendance.set_house_team(club.by(), team=club.team("house"), is_house=True)
    schedule.plan_round_robin(club.by(), cycles=1)
    said, waiting = [], []

    def listen():
        now = season(club)
        marks = Marks(now)
        sure = ((team, each) for team in now.teams.values() for each in marks.of(team))
        said.append({(team.slug, each) for team, each in sure if each.status in ("clinched", "out")})

    while waiting or season(club).planned:
        if season(club).planned and len(waiting) < 2:
            open_round(club)
            waiting += club.round().matches.filter(has_result=False)
        elif (match := waiting.pop(rng.randrange(len(waiting)))) and rng.random() < 0.25:
            by = rng.sample(list(match.teams.values()), rng.randint(1, 2))
            attendance.forfeit(club.by(), match=match, by=by, seen=match.version)
        else:
            club.report(match, rng.sample(range(5), 2))
        listen()
    assert said[-4], "Something was sure before the end"
    assert all(earlier <= later for earlier, later in pairwise(said))
    positions = {team.slug: line.position for team, line in season(club).table}
    for slug, mark in said[-1]:
        is_in = {"qualifying": positions[slug] <= 2, "going_up": positions[slug] == 1}
        assert is_in.get(mark.kind, positions[slug] >= 4) == (mark.status == "clinched")
