"""The page for all of a round's scores, in a DreadBall league. Grind's are in tests/grind/test_event.py."""

from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.dreadball.queries.matches import facts_of
from league.season.actions import attendance, rounds
from tests.club import MOST_QUERIES, browser, caught_up, set_rules
from tests.dreadball.event import Tournament
from tests.forms import form_in, opened
from tests.season.test_scoresheets import started, strike


def typed(club, *, are_margins="on", **lines):
    form = opened(browser("organiser"), club.url("rounds/1/scores/")).type(are_margins=are_margins)
    for slug, values in lines.items():
        names = (f"{club.match(slug).pk}-{box}" for box in ("home_score", "away_score", "ending"))
        form.type(**dict(zip(names, values, strict=False)))
    return form


def points(club):
    return {slug: (points, difference) for slug, _, points, difference in club.table()}


@pytest.mark.parametrize(
    ("line", "told", "home", "away"),
    [
        ((5, 3), "Comets beat Dogs by 2", (2, 2), (1, -2)),
        (("", 4), "Dogs beat Comets by 4", (1, -4), (2, 4)),
        ((9, 2), "Comets beat Dogs by 7, a landslide", (3, 7), (0, -7)),
        ((9, 3), "Comets beat Dogs by 6", (2, 6), (1, -6)),
        ((4, 7, "sudden-death"), "Dogs beat Comets by 3 in sudden death", (1, -3), (2, 3)),
        (("", "", "conceded:home"), "Dogs beat Comets, who conceded", (0, -7), (3, 7)),
        (
            (2, 2, "no-thrower:away"),
            "Comets beat Dogs, who had nobody left to throw in sudden death",
            (2, 0),
            (1, 0),
        ),
    ],
)
def test_a_line_gives_the_result_that_the_rules_do(paired, line, told, home, away):
    assert typed(paired, comets=line).save().status_code == 302
    assert paired.match("comets").told == told
    assert (points(paired)["comets"], points(paired)["dogs"]) == (home, away)
    assert paired.match("comets").awaits_details
    assert not paired.match("kings").has_result


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ((0, ""), "or the margin in the winner’s box"),
        (("", "", "sudden-death"), "or the margin in the winner’s box"),
        ((3, 3, "sudden-death"), "Count the strike that won it"),
        ((6, 1, "sudden-death"), "the margin is 4 at most"),
        ((12, 1), "the widest margin is 10"),
        ((3, 1, "no-thrower:away"), "The scores were level"),
        ((3, 1, "forfeit:away"), "A forfeited match has no score"),
        ((-1, 1), "A score is 0 to 56"),
    ],
)
def test_a_mistake_saves_nothing_and_keeps_every_line(paired, line, why):
    refused = typed(paired, comets=line, kings=(1, 6)).save()
    assert (refused.status_code, why in refused.text) == (422, True)
    assert not paired.league.matches.filter(has_result=True).exists()
    match = paired.match("comets").pk
    form_in(refused).type(
        **{f"{match}-home_score": 2, f"{match}-away_score": 1, f"{match}-ending": ""}
    ).save()
    assert [(each.home_score, each.away_score) for each in paired.league.matches.all()] == [(2, 1), (1, 6)]


def test_a_forgotten_score_is_not_taken_for_a_margin(paired):
    refused = typed(paired, are_margins=None, comets=(3, ""), kings=(1, 6)).save()
    assert "If this is the margin, tick “I am typing margins”" in refused.text
    assert not paired.league.matches.filter(has_result=True).exists()
    form_in(refused).type(**{f"{paired.match('comets').pk}-away_score": 5}).save()
    assert paired.match("comets").told == "Dogs beat Comets by 2"


def test_the_tick_for_margins_stays_as_it_was_last_saved(paired):
    form = typed(paired, comets=(3, ""))
    form.save()
    again = opened(form.client, form.url)
    assert again.values["are_margins"]
    again.type(are_margins=None).save()
    assert not opened(form.client, form.url).values["are_margins"]


def test_level_scores_are_a_draw_where_the_league_has_them(paired):
    typed(paired, comets=(0, 0)).save()
    set_rules(paired, allow_draws=False)
    assert "has no draws" in typed(paired, kings=(3, 3)).save().text
    assert paired.match("comets").told == "Comets drew with Dogs"


def test_a_forfeit_goes_in_with_the_scores_though_its_coach_has_said_the_same(paired):
    form = typed(paired, comets=("", "", "forfeit:away"), kings=("", "", "forfeit:both"))
    attendance.forfeit(paired.by("dogs"), match=paired.match("dogs"), by=[paired.team("dogs")], seen=0)
    assert form.save().status_code == 302
    assert [each.told for each in paired.league.matches.all()] == [
        "Dogs forfeited to Comets",
        "Kings and Anvils both forfeited",
    ]


@pytest.mark.parametrize(
    ("line", "status"), [((1, ""), 302), ((2, ""), 422), (("", "", "forfeit:home"), 422)]
)
def test_a_coachs_report_is_never_overwritten(paired, line, status):
    form = typed(paired, comets=line)
    paired.report(by="comets")
    report = facts_of(paired.match("comets")).report
    assert form.save().status_code == status
    assert facts_of(paired.match("comets")).report == report
    assert paired.match("comets").reported_by.username == "comets"


def test_a_result_that_was_withdrawn_meanwhile_is_told_once(paired):
    form = typed(paired, comets=(4, 0))
    paired.report()
    paired.withdraw(paired.match("comets"))
    refused = form.save()
    assert "withdrew this match’s report" in refused.text
    assert form_in(refused).save().status_code == 302
    assert paired.match("comets").home_score == 4


def test_what_a_result_does_to_the_auction_is_said_first(club):
    club.give("comets", 30)
    club.pair(auction=True)
    form = typed(club, comets=(2, 0))
    lot = club.market().open_lots[0]
    club.bid("comets", lot.mvp.name, lot.opening)
    refused = form.save()
    assert f"Comets lead for {lot} at {lot.opening}mc. Those bids would no longer count." in unescape(
        refused.text
    )
    assert not club.match("comets").has_result
    assert form_in(refused).save().status_code == 302
    assert "Comets and Dogs are out of the auction" in " ".join(
        club.league.actions.values_list("summary", flat=True)
    )


def test_scores_for_a_round_that_was_taken_back_lead_to_its_pairings(paired):
    form = typed(paired, comets=(2, 0))
    rounds.unpublish_round(paired.by(), round=paired.round())
    assert form.save()["Location"] == paired.url("rounds/1/")
    assert not paired.match("comets").has_result


def test_a_score_must_agree_with_a_live_scoresheet_and_keeps_its_strikes(paired):
    started(paired).taps(strike(paired, 3))
    assert "has recorded more" in typed(paired, comets=(0, 1)).save().text
    assert typed(paired, comets=(3, 0)).save().status_code == 302
    assert [each.points for each in facts_of(paired.match("comets")).report.strikes] == [3]


def test_in_an_event_a_score_finishes_its_match_and_the_round_has_the_publishers_length(db):
    event = Tournament()
    one, other = event.pair()
    form = opened(event.client(), "/leagues/open/rounds/1/scores/")
    assert "results only" not in event.client().get("/leagues/open/rounds/1/scores/").text
    form.type(are_margins="on", **{f"{one.pk}-home_score": 5, f"{other.pk}-ending": "forfeit:home"}).save()
    assert [match.is_finished for match in event.competition.matches.all()] == [True, True]
    assert "tournament rules give 60" in event.client().get("/leagues/open/rounds/1/clock/").text


def test_the_page_takes_no_more_queries_for_more_matches(new_club):
    counts = []
    for size in (2, 6):
        club = new_club(f"of-{size}", teams={f"team{n}": "Humans" for n in range(size)})
        club.give("team0", 30)
        club.pair(*(f"team{n}" for n in range(size)), auction=True)
        client = caught_up(browser("organiser"))
        with CaptureQueriesContext(connection) as queries:
            assert "out of the auction" in client.get(club.url("rounds/1/scores/")).text
        counts.append(len(queries))
    assert counts[0] == counts[1] <= MOST_QUERIES
