"""The pages and charts that every game's records share."""

import re
from itertools import pairwise
from random import Random
from uuid import uuid4

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from league.core.models import Competition, Entrant
from league.core.records.charts import LABEL, TOP, line_chart
from league.grind.models import MatchReport, Steamjack
from league.season.actions import ending
from league.season.models import ClosingRanking, Match, Round, Team
from rules.grunt.report import Tally
from tests.club import MOST_QUERIES, browser, caught_up
from tests.dreadball import example
from tests.season.test_ending import season

pytestmark = pytest.mark.postgresql("Sums, and the order of rows that tie.")


def pages(competition, picked):
    for section in competition.plays.records:
        url = competition.url("records-section", section.key)
        yield from [url, f"{url}?{competition.words.entrant}={picked}"][: 1 + bool(section.picking)]


def queries(competition, picked="comets"):
    """For each page, which must also keep to the limits."""
    client, counts = caught_up(browser("comets")), []
    for url in pages(competition, picked):
        with CaptureQueriesContext(connection) as made:
            response = client.get(url)
        assert (response.status_code, len(made) <= MOST_QUERIES, len(response.content) <= 80_000) == (
            200,
            True,
            True,
        ), url
        counts.append(len(made))
    return counts


def next_season(club):
    ending.end_season(club.by(), champion=ending.contenders(season(club))[0], despite_unfinished=True)
    teams = dict.fromkeys(season(club).teams.values(), True)
    ending.start_next_season(club.by(), name="Next", carried=teams)
    club.league = Competition.objects.get(previous=club.league)


def test_every_empty_board_says_how_it_will_fill(new_club, new_grind, new_grunt):
    for competition in (new_club(teams={}).league, new_grind(teams={}).league, new_grunt(teams=()).campaign):
        assert f'href="{competition.url("records")}"' in browser().get(competition.url("more")).text
        for section in competition.plays.records:
            page = browser().get(competition.url("records-section", section.key))
            for shown in page.context["boards"]:
                assert f'<p class="quiet">{shown["board"].when_empty}</p>' in page.text


def test_what_is_not_there_is_not_found(club, grind):
    for path in ("nothing/", "charts/?team=nobody", "charts/?team=%00", "players/?board=ranking"):
        assert browser().get(club.url(f"records/{path}")).status_code == 404
    assert browser().get(grind.url("records/graveyard/")).status_code == 404


def test_more_rounds_teams_and_seasons_take_no_more_queries(club):
    example.round_1(club)
    example.round_2(club)
    first, few = club.league, queries(club.league)
    club.found("late")
    club.found("later")
    for _ in range(2):
        club.pair("comets", "late", "dogs", "later", "kings", "anvils")
        for slug in ("comets", "dogs", "kings"):
            club.report(slug)
        club.settle(*(team.slug for team in season(club).teams.values()))
    assert queries(first) == few
    next_season(club)
    one_ended = queries(first)
    for _ in range(2):
        club.pair("comets", "late", "dogs", "later", "kings", "anvils")
        next_season(club)
    assert queries(first) == one_ended


def test_more_battles_take_no_more_queries(grunt):
    counts = []
    for number, (home, away) in enumerate([("comets", "dogs"), ("dogs", "kings"), ("kings", "comets")], 1):
        tallies = {grunt.unit(home, "Leader"): Tally(kills=(1, 0, 0, 0))}
        fallen = grunt.units(away, f"Grunt {number}")
        grunt.report(grunt.set_up(home, away), home={"tallies": tallies}, away={"fallen": fallen})
        counts.append(queries(grunt.campaign))
    assert counts[0] == counts[-1]


@pytest.mark.slow
def test_the_biggest_league_keeps_to_the_limits_and_can_be_read_in_full(new_grind):
    """Made as rows, since playing it would take minutes. Twenty teams play, and the others look on."""
    league, rng = new_grind(teams={"comets": None}).league, Random(1)
    teams = [
        Team.objects.create(competition=league, slug=f"{n:x>44}", name=f"{n:W>80}", colour="red")
        for n in range(255)
    ]
    playing = teams[:20]
    Steamjack.objects.bulk_create(Steamjack(team=team, number=1, name="W" * 80) for team in playing)
    rounds = Round.objects.bulk_create(
        Round(competition=league, number=n, status="closed", published_place=n) for n in range(1, 101)
    )
    ClosingRanking.objects.bulk_create(
        ClosingRanking(round=each, team=team, ranking=0)
        for each in rounds
        for team in (teams if each.number > 98 else playing)
    )
    won = {"competition": league, "has_result": True, "home_score": 1, "winner": "home"}
    matches = Match.objects.bulk_create(
        Match(round=each, round_number=each.number, uuid=uuid4(), home=home, away=away, **won)
        for each in rounds
        for drawn in [rng.sample(playing, 8)]
        for home, away in zip(drawn[:4], drawn[4:], strict=True)
    )
    report = {"home_score": 1, "away_score": 0, "goals": [{"by": "home", "steamjack": 1}]}
    MatchReport.objects.bulk_create(MatchReport(match=match, kept=report) for match in matches)
    queries(league, picked=teams[0].slug)

    charts = league.url("records-section", "charts")
    picked = browser().get(charts, {"team": teams[-1].slug}).text
    assert (picked.count("<polyline"), picked.count(' picked"')) == (17, 1)
    assert "See all 255" in picked
    last_page = browser().get(charts, {"board": "position", "page": 11}).text
    assert len(re.findall('<th scope="row"', last_page)) == 5


def entrants(count):
    return [Entrant(pk=n, name=f"Team {n}") for n in range(1, count + 1)]


def test_first_place_is_at_the_top_and_the_highest_figure_too():
    one, other = entrants(2)
    series = {one: [(3, 1), (4, 8)], other: [(4, 1)]}
    positions, figures = line_chart(series, of_positions=True, picked=one), line_chart(series)
    assert [line.points for line in positions.lines] == ["34,10 316,220", "316,10"]
    assert [value for _, value in positions.up] == [1, 2, 3, 4, 5, 6, 7, 8]
    drawn = render_to_string("core/chart.html", {"chart": positions})
    assert drawn.index("picked") > drawn.index(f"<title>{other.name}<")
    assert [line.points for line in figures.lines] == ["34,220 316,10", "316,220"]


def test_labels_never_overlap_or_leave_the_plot():
    rng = Random(1)
    for count in range(1, 18):
        series = {each: [(1, rng.choice([1, 1, 2, 90, 256]))] for each in entrants(count)}
        chart = line_chart(series, of_positions=count % 2 == 0)
        labels = sorted(line.label for line in chart.lines)
        assert TOP <= labels[0] <= labels[-1] <= chart.bottom
        assert all(below - above >= LABEL for above, below in pairwise(labels))
