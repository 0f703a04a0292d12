from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from uuid import uuid4

import pytest
from django.db import connection

from campaigns.actions import battle_reports, battles
from league.core.models import Action
from league.dreadball.actions.post_match import bank_revenue
from league.dreadball.queries.matches import facts_of
from league.season.actions import ending
from rules.dreadball.report import Injury, Report, Strike
from rules.grunt.taps import NextTurn
from tests.api.client import ROOT, Script, error_of

WIN = {"seen": 0, "winner": "home", "margin": 2}
FANS = {"fans": {"home": 0, "away": 1}}


def report_path(club):
    return f"leagues/{club.league.slug}/matches/{club.match('comets').pk}/report/{club.game}"


def test_a_bare_result_counts_at_once_and_details_follow(paired):
    script, path = Script("comets"), report_path(paired)
    saved = script.send(path, **WIN).json()
    assert (saved["done"], saved["match"]["awaits_details"]) == (["Comets beat Dogs by 2."], True)
    assert (Action.objects.last().actor.username, ("comets", 100, 2, 2) in paired.table()) == ("comets", True)

    line_ups = script.read(path.replace("report/dreadball", "line-ups"))
    striker, victim = line_ups["home"]["players"][-1]["id"], line_ups["away"]["players"][0]["id"]
    details = {
        "strikes": [{"side": "home", "points": 3, "player": striker}],
        "injuries": [{"side": "away", "victim": victim, "by": striker, "killed": True}],
    }
    saved = script.send(path, **WIN | FANS | details | {"seen": 1}).json()
    assert (saved["match"]["awaits_details"], saved["match"]["version"]) == (False, 2)
    scorer, dead = paired.player("comets", 8), paired.player("dogs", 1)
    assert facts_of(paired.match("comets")).report == Report(
        winner="home",
        margin=2,
        strikes=(Strike("home", 3, scorer),),
        injuries=(Injury(side="away", victim=dead, by=scorer, killed=True),),
        fans=(0, 1),
    )
    assert (paired.now("comets").players[scorer].xp, paired.now("dogs").players[dead].status) == (2, "dead")

    theirs = Script("dogs").send(path, seen=0, **script.read(path)).json()
    assert (theirs["match"]["result"]["away_agrees"], theirs["match"]["version"]) == (True, 2)


def test_strikes_with_their_result_spelt_out_are_the_same_report_as_the_pages(paired):
    paired.report(by="dogs", every_strike=True, strikes=(Strike("home", 2),))
    strikes = {"every_strike": True, "strikes": [{"side": "home", "points": 2}]}
    saved = Script("comets").send(report_path(paired), **WIN | FANS | strikes).json()
    assert saved["done"] == ["Comets confirmed the report of Comets v Dogs."]


@pytest.mark.parametrize("person", ["comets", "organiser"])
def test_a_repeated_key_counts_once_and_cannot_be_used_for_something_else(paired, person):
    script, path = Script(person), report_path(paired)
    first = script.send(path, "k1", **WIN).json()
    assert Script("dogs").send(path, "k1", seen=1, winner="away", margin=1).status_code == 200
    recorded = Action.objects.count()
    again = script.send(path, "k1", **WIN).json()
    assert (first["is_repeat"], again["is_repeat"], again["done"]) == (False, True, first["done"])
    assert error_of(script.send(path, "k1", **WIN | {"seen": 2})) == (422, "key_reused")
    assert (Action.objects.count(), paired.match("comets").winner) == (recorded, "away")


def test_what_a_key_is_stored_as_rests_on_no_field_that_was_left_out(paired):
    Script("comets").send(path := report_path(paired), "k1", **WIN)
    halves = ("k1", ROOT + path + '{"seen":0,"winner":"home","margin":2}')
    assert Action.objects.filter(request_key="".join(sha256(it.encode()).hexdigest()[:32] for it in halves))


@pytest.mark.postgresql("Threads meet at a row's lock.")
@pytest.mark.django_db(transaction=True)
def test_of_four_at_once_with_one_key_only_one_is_the_first(grind):
    grind.pair()
    scripts, path = [Script("organiser") for _ in range(4)], report_path(grind)

    def send(script):
        with closing(connection):
            return script.send(path, "k", seen=0, home_score=1, away_score=0).json()["is_repeat"]

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(send, scripts)) == [False, True, True, True]
    assert grind.match("comets").version == 1


def test_nobody_overwrites_a_report_unseen(paired, grind):
    paired.report(by="dogs")
    grind.pair()
    grind.report(by="dogs")
    for person in ("comets", "organiser"):
        script = Script(person)
        assert error_of(script.send(report_path(paired), **WIN | FANS)) == (409, "out_of_date")
        response = script.send(report_path(grind), seen=0, home_score=3, away_score=0)
        assert error_of(response) == (409, "out_of_date")
    assert Script("comets").send(report_path(paired), **WIN | FANS | {"seen": 1}).status_code == 200


def test_an_organiser_may_add_details_but_changes_a_report_only_by_a_correction(paired, grind):
    script, path = Script("organiser"), report_path(paired)
    script.send(path, **WIN)
    grind.pair()
    grind.report()
    assert error_of(script.send(path, **WIN | {"seen": 1, "margin": 3})) == (409, "needs_correction")
    assert script.send(path, **WIN | {"seen": 1, "fans_not_counted": True}).status_code == 200
    assert error_of(script.send(path, **WIN | FANS | {"seen": 2})) == (409, "needs_correction")
    response = script.send(report_path(grind), seen=1, home_score=3, away_score=0)
    assert error_of(response) == (409, "needs_correction")


def test_steps_are_taken_back_only_when_that_is_asked_for(paired):
    paired.report(by="comets")
    paired.step("comets", bank_revenue, faces=[3, 3])
    script, change = Script("comets"), WIN | FANS | {"seen": 1, "winner": "away"}
    assert error_of(script.send(report_path(paired), **change)) == (409, "steps_in_the_way")
    assert "took back 1 step" in script.send(report_path(paired), **change, take_back=True).json()["done"][0]


def test_a_coach_cannot_change_a_closed_round_nor_anyone_an_ended_season(grind):
    grind.pair()
    grind.report()
    grind.report("kings")
    script, old = Script("comets"), report_path(grind)
    grind.pair()
    assert error_of(script.send(old, seen=1, home_score=2, away_score=0)) == (403, "not_allowed")
    ending.end_season(grind.by(), champion=grind.team(grind.table()[0][0]), despite_unfinished=True)
    assert "has ended" in script.send(report_path(grind), seen=0, home_score=2, away_score=0).text


def test_what_the_form_could_not_send_is_refused_with_its_cause(paired):
    script, path, recorded = Script("comets"), report_path(paired), Action.objects.count()
    guard, rival, nobody = str(paired.player("comets", 1)), str(paired.player("dogs", 8)), str(uuid4())
    one = {"side": "home", "points": 1}
    for wrong, cause in [
        ({"winner": None}, "Say who won"),
        ({"winner": "draw"}, "scores were level"),
        ({"margin": 11}, "widest margin"),
        ({"ending": "conceded"}, "no margin"),
        ({"magrin": 1}, "magrin"),
        ({"strikes": [one] * 16}, "15 strikes"),
        ({"strikes": [one | {"player": guard}]}, "Guard"),
        ({"strikes": [one | {"player": rival}]}, "line-up of Comets"),
        ({"strikes": [one], "every_strike": True}, "not the result given"),
        ({"strikes": [one], "every_strike": True, "winner": "draw", "margin": None}, "do not add up"),
        ({"injuries": [{"side": "home", "by": guard}], "with_details": False}, "line-up of Dogs"),
        ({"sat_out": [nobody]}, "neither line-up"),
        ({"fans": {"home": 201, "away": 0}}, "200"),
        ({"fans_not_counted": True}, "fans"),
    ]:
        response = script.send(path, **WIN | wrong)
        assert (response.status_code, cause in response.text) == (422, True), (wrong, response.text)
    for body, error in (
        ("{", (400, "not_json")),
        (" " * 6_000_000, (413, "too_big")),
        ("", (422, "missing")),
    ):
        assert error_of(script.post(ROOT + path, body, content_type="application/json")) == error
    assert Action.objects.count() == recorded


def test_a_grind_report_comes_back_as_it_went(grind):
    grind.pair()
    goal = {"by": "away", "steamjack": 4, "period": 3, "is_own_goal": True}
    sent = {"home_score": 2, "away_score": 1, "sudden_death": True, "goals": [goal]}
    saved = Script("dogs").send(report_path(grind), seen=0, **sent).json()
    assert saved["done"] == ["Comets beat Dogs 2–1 in sudden death."]
    assert Script().read(report_path(grind)) == sent


def test_a_battle_is_reported_once_with_its_dead_and_their_killers(grunt):
    script, battle = Script("comets"), grunt.set_up()
    path = f"campaigns/war/battles/{battle.pk}"
    ids = {
        (each["side"], each["name"]): each["id"] for each in script.items(f"{path}/fighters", page_size=200)
    }
    tally = {"unit": ids["home", "General 1"], "soldiers_killed": 1}
    sent = {"seen": battle.version, "ending": "castle", "winner": "home", "turns": 4}
    sent |= {"home": {"tallies": [tally]}, "away": {"fallen": [ids["away", "Soldier 1"]], "cities": 0}}
    assert "only one tally" in script.send(f"{path}/report", **sent | {"home": {"tallies": [tally] * 2}}).text
    assert "Dogs lost 0" in script.send(f"{path}/report", **sent | {"away": {}}).text
    first, again = (script.send(f"{path}/report", "k", **sent).json() for _ in range(2))
    assert first["done"] == again["done"] == ["Comets took the castle of Dogs, in 4 turns."]
    assert [each["name"] for each in script.items("campaigns/war/fallen")] == ["Soldier 1"]
    assert (grunt.army("comets").money > 0, grunt.army("dogs").money) == (True, 0)
    assert script.read(f"{path}/report")["home"]["tallies"][0]["soldiers_killed"] == 1
    sent["turns"] = 5
    assert error_of(script.send(f"{path}/report", **sent)) == (409, "out_of_date")
    assert "reported already" in script.send(f"{path}/report", **sent | {"seen": battle.version + 1}).text

    battle_reports.reopen_report(grunt.by(), battle=battle)
    short = {"seen": grunt.battle().version, "ending": "draw", "turns": 4}
    assert script.send(f"{path}/report", **short).status_code == 200
    assert script.read("campaigns/war/fallen")["count"] == 1


def test_a_battle_report_that_agrees_with_the_saved_one_confirms_it(grunt):
    battle, dead = grunt.set_up(), grunt.units("dogs", "Grunt 25")
    grunt.report(away={"fallen": dead}, by="comets")
    script, path = Script("dogs"), f"campaigns/war/battles/{battle.pk}/report"
    sent = {"seen": battle.version, "ending": "agreed", "winner": "home", "turns": 5}
    assert error_of(script.send(path, **sent)) == (409, "out_of_date")
    answer = script.send(path, **sent, away={"fallen": [str(grunt.unit("dogs", "Grunt 1"))]}).json()
    assert (answer["battle"]["result"]["away_agrees"], grunt.grunts("dogs")) == (True, (24, 0))


def test_a_tap_in_the_log_must_be_seen_before_reporting(grunt):
    script, battle = Script("dogs"), grunt.set_up()
    path = f"campaigns/war/battles/{battle.pk}"
    told = grunt.tap(NextTurn())
    assert error_of(script.send(f"{path}/report", seen=battle.version, ending="draw", turns=1)) == (
        409,
        "out_of_date",
    )
    assert [each["summary"] for each in script.items(f"{path}/log")] == [told]
    assert script.read(f"{path}/report")["ending"] is None


def test_a_challenge_cannot_be_reported(grunt):
    battles.challenge(grunt.by("comets"), home=grunt.army("comets"), away=grunt.army("dogs"))
    script, path = Script("comets"), f"campaigns/war/battles/{grunt.battle().pk}"
    assert "not been accepted" in script.send(f"{path}/report", seen=0, ending="draw", turns=1).text
    assert script.items(f"{path}/fighters") == script.items(f"{path}/log") == []
