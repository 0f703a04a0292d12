import csv
import io
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.core.competitions.creating import reopen_competition
from league.core.journal.write import NotAllowed
from league.grind.actions.matches import report_match
from league.season.actions import attendance, awards, ending, result_corrections
from league.season.actions.divisions import add_divisions
from league.season.models import Award
from league.season.queries.awards import all_awards
from rules.grind.report import Goal, Report
from rules.refusal import Refusal
from tests.club import browser, correct
from tests.core.archiving import copy_of
from tests.discord.conftest import discord  # noqa: F401
from tests.dreadball import example
from tests.records import board
from tests.season.ladder import divide
from tests.season.test_ending import end, season
from tests.season.test_records import next_season, play_round


def won(club):
    return {
        prize.title: [(each.winner, each.note) for each in prize.winners]
        for prize in all_awards(season(club))
    }


def give(club, title="Best painted", team="dogs", **more):
    awards.give_award(club.by(), title=title, team=club.team(team), **more)
    return Award.objects.last()


def honours(club):
    its = board(club.by(), "honours")
    return [{h: cell.value for h, cell in zip(its.headings, row.cells, strict=True)} for row in its.rows]


def test_the_worked_example(club):
    example.round_1(club)
    example.round_2(club)
    assert won(club)["Top scorer"] == [("#6 Striker of Comets", "14 strike points")]
    assert won(club)["Most violent"] == [("Anvils", "2 kills, 0 injuries")]


def test_bare_results_give_a_team_the_top_scorer_and_nobody_most_violent(paired):
    paired.report("comets", margin=2)
    paired.report("kings", margin=5)
    assert won(paired) == {
        "Top scorer": [("Kings", "5 strike points in winning margins")],
        "Wooden spoon": [("Anvils", "a ranking of 100mc, 1 league point")],
        "Most violent": [],
    }
    page = browser().get(paired.url("awards/")).text
    assert "named in 0 of 2 matches" in page
    assert "No death or serious injury has been reported." in page


@pytest.mark.parametrize(
    ("kings", "winner"),
    [
        ({"margin": 5, "loser_score": 0}, ("Comets", "8 strike points")),
        ({"margin": 5}, ("Kings", "5 strike points in winning margins")),
    ],
)
def test_teams_are_compared_by_margins_only_if_some_result_gives_no_more(paired, kings, winner):
    paired.report("comets", margin=2, loser_score=6)
    paired.report("kings", **kings)
    assert won(paired)["Top scorer"] == [winner]


def test_a_concession_does_not_outscore_a_real_win(paired):
    paired.report("comets", margin=2, loser_score=1)
    paired.report("kings", margin=None, ending="conceded")
    assert won(paired)["Top scorer"] == [("Comets", "3 strike points")]


def test_nothing_is_won_before_anything_is_played(grind):
    assert won(grind) == {"Top scorer": [], "Wooden spoon": []}


def test_scorers_share_and_neither_friendlies_nor_own_goals_count(grind):
    grind.fit("comets")
    grind.fit("kings")
    grind.pair()
    grind.report("comets", (2, 0), goals=(Goal(by="home", steamjack=1), Goal(by="home", steamjack=1)))
    own = Goal(by="home", steamjack=2, is_own_goal=True)
    grind.report("kings", (2, 1), goals=(Goal(by="home", steamjack=2), Goal(by="home", steamjack=2), own))
    grind.report(grind.friendly(), (1, 0), goals=(Goal(by="home", steamjack=1),))
    assert won(grind)["Top scorer"] == [("#1 Jack 1 of Comets", "2 goals"), ("#2 Jack 2 of Kings", "2 goals")]
    attendance.set_house_team(grind.by(), team=grind.team("kings"), is_house=True)
    assert won(grind)["Top scorer"] == [("#1 Jack 1 of Comets", "2 goals")]


def test_one_report_with_names_among_many_crowns_no_player(grind):
    grind.pair()
    grind.report("comets", (1, 0), goals=(Goal(by="home", steamjack=1),))
    grind.report("kings", (4, 0))
    assert won(grind)["Top scorer"][0][0].endswith(" of Comets")
    play_round(grind, scores=((1, 0), (1, 0)))
    assert won(grind)["Top scorer"] == [("Kings", "5 goals")]


def test_they_follow_a_correction_after_the_season_is_reopened(grind):
    play_round(grind)
    give(grind)
    end(grind)
    assert won(grind) == {
        "Top scorer": [("Comets", "3 goals")],
        "Wooden spoon": [("Dogs", "0 league points")],
        "Best painted": [("Dogs", "")],
    }
    reopen_competition(grind.by())
    assert [each.title for each in Award.objects.all()] == ["Best painted"]
    match = grind.match("kings")
    change = partial(report_match, match=match, report=Report(home_score=0, away_score=6), seen=match.version)
    correct(grind, result_corrections.correction_of(match, change))
    end(grind)
    assert [str(each) for each in Award.objects.all()] == [
        "Best painted: Dogs",
        "Top scorer: Anvils",
        "Wooden spoon: Kings",
    ]


def test_an_organiser_gives_changes_and_takes_back_after_the_end(grind):
    play_round(grind)
    organiser = browser("organiser")
    assert grind.url("awards/give/") in organiser.get(grind.url("end/")).text
    end(grind)
    assert grind.url("awards/give/") in organiser.get(grind.url()).text
    sent = {"title": "Best painted", "team": grind.team("dogs").pk, "player": "Rex", "note": "Such rust"}
    assert organiser.post(grind.url("awards/give/"), sent).status_code == 302
    assert grind.last_said() == "Gave the award “Best painted” to Rex of Dogs (“Such rust”)."
    for path in ("", "teams/dogs/", "awards/", "awards/print/", "print/", "records/honours/"):
        page = browser().get(grind.url(path)).text
        assert all(each in page for each in ("Best painted", "Rex", "Wooden spoon")), path
    again = organiser.post(grind.url("awards/give/"), sent | {"title": "best PAINTED"})
    assert "has been given to Rex of Dogs already" in again.text
    address = grind.url(f"awards/{Award.objects.get(how='').pk}/")
    organiser.post(address, sent | {"team": grind.team("kings").pk, "player": ""})
    assert won(grind)["Best painted"] == [("Kings", "Such rust")]
    assert "Best painted" not in browser().get(grind.url("teams/dogs/")).text
    organiser.post(address, {"do": "take-back"})
    assert "Best painted" not in won(grind)


def test_one_given_under_the_same_name_overrules_and_can_be_shared(grind):
    play_round(grind)
    end(grind)
    give(grind, "Top scorer", "kings")
    give(grind, "top scorer", "anvils")
    assert won(grind)["Top scorer"] == [("Kings", ""), ("Anvils", "")]
    assert "Top scorer" not in browser().get(grind.url("teams/comets/")).text
    assert honours(grind)[0]["Top scorer"] == "Kings and Anvils"
    for award in Award.objects.filter(how=""):
        awards.take_back_award(grind.by(), award=award)
    assert won(grind)["Top scorer"] == [("Comets", "3 goals")]


def test_refusals(grind):
    play_round(grind)
    end(grind)
    with pytest.raises(NotAllowed):
        awards.give_award(grind.by("dogs"), title="Best", team=grind.team("dogs"))
    for more, why in [
        ({"title": " "}, "cannot be empty"),
        ({"title": "champions"}, "The results decide"),
        ({"note": "x" * 501}, "500 characters"),
    ]:
        with pytest.raises(Refusal, match=why):
            give(grind, **more)
    with pytest.raises(Refusal, match="is worked out"):
        awards.take_back_award(grind.by(), award=Award.objects.first())


def test_the_honours_list_each_seasons_own(grind):
    play_round(grind)
    give(grind)
    end(grind)
    next_season(grind, "Second")
    play_round(grind, "dogs", "anvils", "kings", "comets")
    end(grind)
    assert [(each["Top scorer"], each["Wooden spoon"], each["Best painted"]) for each in honours(grind)] == [
        ("Dogs", "Anvils", ""),
        ("Comets", "Dogs", "Dogs"),
    ]


def test_a_season_that_ended_with_none_stored_still_has_them(grind):
    play_round(grind)
    end(grind)
    before = won(grind)
    Award.objects.all().delete()
    assert won(grind) == before
    assert honours(grind)[0]["Wooden spoon"] == "Dogs"
    for path in ("", "teams/dogs/"):
        with CaptureQueriesContext(connection) as queries:
            browser().get(grind.url(path))
        assert not [each for each in queries if each["sql"].startswith('SELECT "season_award"')]


def test_an_archive_from_before_awards_is_given_them(grind):
    play_round(grind)
    end(grind)
    handed_out = list(Award.objects.values_list("title", "team__slug", "note"))
    assert list(copy_of(grind.by()).awards.values_list("title", "team__slug", "note")) == handed_out
    Award.objects.all().delete()
    copy = copy_of(grind.by())
    assert list(copy.awards.values_list("title", "team__slug", "note")) == handed_out
    assert "Wooden spoon" in browser().get(f"{copy.get_absolute_url()}teams/dogs/").text


def test_a_division_that_is_only_a_number_is_called_a_division(grind):
    divide(grind, ("anvils", "comets"), ("dogs", "kings"))
    grind.league.divisions.filter(level=1).update(name="1")
    assert {"Winners of Division 1", "Wooden spoon, Division 1", "Winners of Division 2"} <= set(won(grind))
    assert "of 2 in Division 1" in browser().get(grind.url("teams/anvils/")).text
    with pytest.raises(Refusal, match="already"):
        add_divisions(grind.by(), names=["Division 1"])
    for sheet in ("teams", "standings"):
        assert [row["division"] for row in browser().get(grind.url(f"{sheet}.json")).json()][:2] == ["1", "1"]


def test_the_api_and_the_sheet(grind):
    play_round(grind)
    give(grind, player="Rex")

    def read():
        items = browser().get(f"/api/v1/leagues/{grind.league.slug}/awards").json()["items"]
        sheet = browser().get(grind.league.url("export", "awards", "csv")).content.decode("utf-8-sig")
        return (
            [(each["title"], each["team"]["slug"], each["is_final"]) for each in items],
            [row[:3] for row in csv.reader(io.StringIO(sheet))][1:],
        )

    assert read() == (
        [("Top scorer", "comets", False), ("Wooden spoon", "dogs", False), ("Best painted", "dogs", True)],
        [["Best painted", "Dogs", "Rex"]],
    )
    end(grind)
    items, rows = read()
    assert all(is_final for *_, is_final in items)
    assert rows == [
        ["Top scorer", "Comets", ""],
        ["Wooden spoon", "Dogs", ""],
        ["Best painted", "Dogs", "Rex"],
    ]


def test_discord_hears_of_them(grind, discord):  # noqa: F811
    play_round(grind)
    discord.connect(grind)
    ending.end_season(grind.by(), champion=grind.team("comets"))
    give(grind)
    ended, given = discord.heard()
    assert all(each in ended for each in ("Comets won it", "Top scorer: Comets", "Wooden spoon: Dogs"))
    assert "“Best painted” to Dogs" in given
