import re

import pytest

from league.core.competitions.house_rules import change_rules
from league.core.journal.verify import verify
from league.grind.actions.arms import save_arm
from league.grind.actions.teams import build_steamjacks
from league.grind.queries import load_outs, report_of, usual_load_out
from league.season.actions import attendance, rounds
from league.season.models import Match
from rules.grind.report import Goal
from rules.refusal import Refusal
from tests.club import browser, set_rules, undo_correction


def arms(grind, slug="comets"):
    match = grind.match(slug, 1)
    return [each.arms[0].name for each in load_outs(match)[match.side_of(grind.team(slug))]][2:4]


def test_the_table_goes_by_points_difference_goals_and_head_to_head(grind):
    grind.pair()
    grind.report("comets", (3, 2), sudden_death=True)
    grind.report("kings", (4, 1))
    assert grind.table() == [
        ("kings", 0, 3, 3),
        ("comets", 0, 2, 1),
        ("dogs", 0, 1, -1),
        ("anvils", 0, 0, -3),
    ]
    set_rules(grind, points_sudden_death_win=4)
    assert grind.table()[0][0] == "comets"


def test_a_bye_or_a_forfeit_gives_three_points_and_leaves_nothing_to_collect(grind):
    grind.found("late")
    grind.pair("comets", "dogs", "kings", "anvils", "late")
    grind.report()
    attendance.forfeit(grind.by("kings"), match=grind.match("kings"), by=[grind.team("kings")], seen=0)
    assert {("late", 0, 3, 0), ("anvils", 0, 3, 0)} < set(grind.table())
    rounds.open_round(grind.by(), number=2)


def test_an_arm_fits_only_its_own_chassis(grind):
    with pytest.raises(Refusal, match="is a Runner, and the Pulverizer is made for a Crusher"):
        grind.fit("comets", runner="Pulverizer")
    grind.fit("comets")
    assert [each.control for each in usual_load_out(grind.team("comets"))] == [2, 2, 2, 0, 0]


def test_a_match_keeps_the_load_out_and_arm_values_of_its_day(grind):
    grind.fit("comets")
    grind.fit("dogs")
    grind.pair()
    grind.fit("dogs", "Grappler", match=grind.match("dogs"), as_usual=False)
    grind.report()
    grind.fit("comets", "Scrambler")
    save_arm(grind.by(), arm=grind.league.arms.get(name="Fist"), values={"name": "Mitt", "action_dice": 4})
    assert (arms(grind), arms(grind, "dogs")) == (["Fist", "Pulverizer"], ["Grappler", "Pulverizer"])
    assert usual_load_out(grind.team("dogs"))[0].arms[0].action_dice == 4


def test_an_unsourced_value_is_empty_until_the_organiser_gives_it(grind, new_grind):
    other, url = new_grind("other"), grind.url(f"rules/arms/{grind.league.arms.get(name='Scrambler').pk}/")
    form = {"name": "Scrambler", "chassis": "Runner", "type": "melee", "stop_dice": 0, "action_dice": 2}
    form["summary"] = grind.league.arms.get(name="Scrambler").summary
    assert "less than or equal to 4" in browser("organiser").post(url, form | {"boost_dice": 5}).text
    browser("organiser").post(url, form)
    assert grind.last_said() == "Changed the Scrambler: most action dice from unknown to 2."
    assert "The Scrambler has most action dice 2" in browser().get(grind.url("rules/")).text
    assert other.league.arms.get(name="Scrambler").action_dice is None


def test_a_retired_arm_must_be_replaced(grind):
    grind.fit("comets")
    save_arm(grind.by(), arm=grind.league.arms.get(name="Fist"), values={"is_retired": True})
    assert "Choose arms for Comets" in browser("comets").get("/").text
    with pytest.raises(Refusal, match="no longer offered"):
        grind.fit("comets")


def test_a_coach_changes_a_score_only_until_the_round_closes(grind):
    grind.pair()
    grind.report(score=(2, 0), by="comets")
    grind.open_round()
    first = grind.match("comets", 1)
    assert "only an organiser can change the score" in browser("dogs").get(first.url("report")).text
    grind.report(first, (2, 0), by="dogs", goals=(Goal(by="home", steamjack=4),))
    with pytest.raises(Refusal, match="only an organiser"):
        grind.report(first, (5, 3), by="dogs")
    assert "1 goal" in browser().get(grind.url("teams/comets/")).text


def test_a_coach_is_offered_a_matchs_load_out_only_until_the_round_closes(grind):
    grind.pair()
    grind.report()
    url, offer = grind.match("comets").get_absolute_url(), "Change it for this match"
    assert offer in browser("comets").get(url).text
    grind.open_round()
    assert [offer in browser(who).get(url).text for who in ("comets", "organiser")] == [False, True]


def test_a_correction_is_previewed_and_can_be_undone(grind):
    grind.pair()
    grind.report(goals=(Goal(by="home", steamjack=1),))
    before, url, organiser = (
        report_of(grind.match("comets")),
        grind.match("comets").url("report"),
        browser("organiser"),
    )
    form = {"seen": 1, "home_score": 1, "away_score": 2}
    shown = organiser.post(url, form).context["preview"]
    assert {("", "League points", "3–0", "0–3"), ("", "Goal 1", "Comets #1 Runner", "")} < set(shown.changes)
    assert grind.points()["comets"] == 3
    organiser.post(url, form | {"apply": "yes", "previewed": shown.digest, "why": "Wrong way round"})
    assert grind.points()["comets"] == 0
    undo_correction(grind)
    assert (grind.points()["comets"], report_of(grind.match("comets"))) == (3, before)


def test_verify_holds_each_result_against_its_report(grind):
    grind.pair()
    grind.report()
    row = Match.objects.filter(pk=grind.match("comets").pk)
    row.update(home_score=5)
    assert verify(grind.league) == ["Comets v Dogs in round 1: its result is not what its report says"]
    row.update(home_score=1)


def test_a_correction_previews_every_column_of_the_table_that_it_changes(grind):
    grind.pair()
    grind.report(score=(0, 2))
    form = {"seen": 1, "home_score": 3, "away_score": 2}
    shown = browser("organiser").post(grind.match("comets").url("report"), form).context["preview"]
    assert [change[1:] for change in shown.changes if change[0] == "Comets"] == [
        ("points", "0", "3"),
        ("goal difference", "−2", "+1"),
        ("won–drawn–lost", "0–0–1", "1–0–0"),
        ("goals scored", "0", "3"),
        ("place in the table", "4th", "1st"),
    ]


def test_a_finished_fixture_shows_its_score_home_first_and_a_forfeit_shows_none(grind):
    grind.pair()
    grind.report(score=(1, 2))
    attendance.forfeit(grind.by(), match=grind.match("kings"), by=[grind.team("kings")], seen=0)
    page = browser().get(grind.url()).text
    figures = re.findall(r'<span class="grow">(\w+)</span><b>(.*?)</b>', page)
    assert figures == [("Comets", "1"), ("Dogs", "2"), ("Kings", ""), ("Anvils", "Won")]
    assert "Dogs beat Comets 2–1." in page


@pytest.mark.parametrize("path", ["table/", "print/"])
def test_the_table_explains_its_points_and_has_draws_only_where_there_can_be_some(grind, path):
    def page():
        return browser().get(grind.url(path)).text

    grind.pair()
    change_rules(grind.by(), settings={"points_win": "4"})
    assert "A win gives 4 points and a loss 0; in sudden death, 2 and 1." in page()
    assert ">Drawn<" not in page()
    change_rules(grind.by(), settings={"allow_draws": "True"})
    assert ">Drawn<" in page()
    grind.report(score=(1, 1))
    change_rules(grind.by(), settings={"allow_draws": "False"})
    assert ">Drawn<" in page()


def test_a_steamjack_with_no_arms_carries_none_over_whatever_the_arms_are_called(grind):
    save_arm(grind.by(), values={"name": "None", "chassis": "Runner", "type": "control"})
    old, new = grind.team("comets"), grind.team("dogs")
    new.steamjacks.all().delete()
    build_steamjacks(new, like=old)
    assert [each.arms for each in usual_load_out(new)] == [()] * 5
