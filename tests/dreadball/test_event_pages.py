"""Every page of a DreadBall event, its sheets, its API and its archive."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.core.archive.loading import load_archive
from league.core.archive.packing import archive_of
from league.core.journal.verify import verify
from league.dreadball.actions import builds
from league.dreadball.queries.team_state import read_team
from league.season.actions import attendance, ending, scoresheets
from league.season.models import Team
from rules.dreadball import scoresheet as taps
from rules.dreadball.report import Injury, Strike
from tests.api.client import Script
from tests.club import MOST_QUERIES, caught_up
from tests.core.test_crawl import crawl, is_a_page
from tests.dreadball.event import striker

OF_A_LEAGUE = re.compile(
    r"\bXP\b|revenue|auction|underdog|Man of the Match|post-match|free agent|graveyard", re.I
)


@pytest.fixture
def event(new_event):
    """Round 1 has a full report, a bare result and a bye. Round 2 has a scoresheet under way."""
    event = new_event(
        types=["Humans", "Humans", "Nameless", "Asterians", "", "Zees", "Humans"], advancements="true"
    )
    event.build(event.team(1), jack=1, rolls={0: 1, 1: 1})
    event.build(event.team(2), rolls={3: 1})
    matches = event.pair()
    builds.roll_bought_advancements(event.caller(), team=event.team(1))
    event.full = next(
        each for each in matches if {each.home.type_name, each.away.type_name}.isdisjoint({"", "Zees"})
    )
    event.scorer, victim = striker(event, event.full.home), striker(event, event.full.away)
    killing = Injury(side="away", victim=victim.id, by=event.scorer.id, killed=True)
    event.report(event.full, strikes=(Strike("home", 3, event.scorer.id),), injuries=(killing,))
    for match in set(matches) - {event.full}:
        event.report(match)
    first, *others = sorted(event.pair(), key=lambda each: each.home.type_name in ("", "Zees"))
    scoresheets.start_scoresheet(event.caller(), match=first)
    scoresheets.record_tap(
        event.caller(), match=first, tap=taps.Strike(player=striker(event, first.home).id, points=4)
    )
    attendance.forfeit(event.caller(), match=others[0], by=[others[0].home], seen=others[0].version)
    return event


@pytest.mark.slow
def test_no_page_of_an_event_fails_or_talks_of_a_leagues_aftermath(event):
    home, talk = event.competition.get_absolute_url(), {}
    teams = [
        team.url(route)
        for team in (event.team(5), event.team(2))
        for route in ("team", "build", "print-entrant", "odds-of", "rename-players")
    ]
    for person in (event.organiser, event.full.home.coach):
        for url, response in crawl(
            event.client(person), [home, *teams], of_a_kind=2 if person == event.organiser else 1
        ):
            # The form for a team type is a league's too, which can copy it.
            if url.startswith(home) and "/team-types/" not in url:
                assert response.status_code in (200, 204, 302, 403), url
                text = re.sub(r"<[^>]*>", " ", response.text) if is_a_page(response) else ""
                if found := re.search(rf".{{0,50}}({OF_A_LEAGUE.pattern}).{{0,30}}", text, re.I):
                    talk[url] = found[0]
    assert not talk, "\n".join(map(str, talk.items()))


def test_the_api_counts_what_a_player_did_and_takes_a_report_without_fans(event):
    script, root = Script(event.full.home.coach.username), f"leagues/{event.competition.slug}"
    player = script.read(f"{root}/players/{event.scorer.id}")
    assert (player["strikes"], player["kills"], player["xp"], player["status"]) == (1, 1, 0, "active")
    assert player["career"][0] == {"id": event.full.pk, "lines": ["Scored 3 and killed 1 opponent."]}
    assert script.read(f"{root}/teams/{event.team(5).slug}/roster")["players"] == []
    strikes = [{"side": "home", "points": 2, "player": str(event.scorer.id)}]
    sent = script.send(
        f"{root}/matches/{event.full.pk}/report/dreadball",
        seen=event.full.version,
        winner="home",
        margin=2,
        strikes=strikes,
    )
    assert (sent.status_code, sent.json()["match"]["awaits_details"]) == (200, False)
    player = script.read(f"{root}/players/{event.scorer.id}")
    assert (player["strikes"], player["kills"]) == (1, 0)
    assert not OF_A_LEAGUE.search(str(script.items(f"{root}/rules")))


def test_an_archive_keeps_the_rosters_the_rolls_and_the_rules(event):
    copy = load_archive(event.organiser, archive_of(event.caller()), slug="copy")
    assert (copy.is_event, copy.settings) == (True, event.competition.settings)
    assert list(verify(copy)) == []
    for team in Team.objects.filter(competition=copy):
        ours, theirs = (
            read_team(team),
            read_team(Team.objects.get(competition=event.competition, slug=team.slug)),
        )
        assert [(str(each), each.advancements) for each in ours.roster] == [
            (str(each), each.advancements) for each in theirs.roster
        ]
        assert (ours.ranking, len(ours.grants)) == (theirs.ranking, len(theirs.grants))


def test_pages_read_no_more_as_teams_of_other_types_come(new_event):
    event, counts = new_event(types=["Humans", "Asterians"]), []
    team = event.team(1)
    urls = [event.competition.url(route) for route in ("league", "desk", "door")] + [
        team.url("team"),
        team.url("build"),
    ]
    for types in ([], ["Zees", "Koris", "Nameless", ""]):
        for each in types:
            event.enter(f"The {each or 'undecided'}", each)
        counts.append({})
        for url in urls:
            client = caught_up(event.client(None if url.endswith(("desk/", "door/")) else team.coach))
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[-1][url] = len(queries)
    assert counts[0] == counts[1]
    assert max(counts[0].values()) <= MOST_QUERIES, counts[0]


def test_the_next_event_keeps_the_rules_and_the_rosters_that_are_carried(new_event):
    event = new_event(types=["Humans", "", "Zees"], budget=30)
    event.build(event.team(1), dice=2, cards=1)
    event.build(event.team(3), jack=1)
    for match in event.pair():
        event.report(match)
    ending.end_season(event.caller(), champion=ending.contenders(event.season)[0])
    ending.start_next_season(event.caller(), name="Again", carried={event.team(n): n < 3 for n in (1, 2, 3)})
    again = event.caller().competition.next
    assert (again.is_event, again.settings["budget"], list(verify(again))) == (True, 30, [])
    teams = Team.objects.filter(competition=again).order_by("name")
    assert [(each.type_name, each.ranking) for each in teams] == [("Humans", 122), ("", 0), ("Zees", 100)]
