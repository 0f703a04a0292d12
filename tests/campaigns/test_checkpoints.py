"""A position that starts from a checkpoint is the one that the whole log gives, whatever has happened."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from campaigns.actions import armies, battle_reports, battles, handicap, log
from campaigns.journal import checkpoints
from campaigns.journal.checkpoints import position_of
from campaigns.models import Checkpoint
from campaigns.queries.logs import field_of
from league.core.journal.stored_json import to_json
from league.core.journal.verify import verify
from league.core.models import Tap
from rules.grunt import field, taps
from rules.grunt.cards import POTION_OF_STRENGTH, Card
from rules.grunt.ground import Ground
from rules.grunt.position import Position
from rules.refusal import Refusal
from rules.results import SIDES, other
from tests.club import browser, correct, undo_correction
from tests.core.archiving import copy_of

CARDS = (
    POTION_OF_STRENGTH,
    Card(name="A", effect="defense", amount=1, lasts="turn"),
    Card(name="B", effect="units", amount=2, rank="Grunt"),
    Card(name="C", effect="units", amount=1, rank="Soldier"),
)


@pytest.fixture(autouse=True)
def often(monkeypatch):
    monkeypatch.setattr(checkpoints, "EVERY", 3)
    monkeypatch.setattr(checkpoints, "KEPT", 2)


def check(grunt):
    battle = grunt.battle()
    now = position_of(battle)
    assert to_json(now, Position) == to_json(field_of(battle), Position)
    return now


def any_tap(now, rng):
    side = rng.choice(SIDES)
    ours, theirs = (rng.choice(now.living(each)[::4]).unit for each in (side, other(side)))
    ground = Ground(**{rng.choice(["castle", "city", "high_ground"]): True})
    hand = now.camps[side].hand
    return rng.choice(
        [
            *[taps.Attack(attacker=ours.id, target=theirs.id, ground=ground, is_shot=ours.is_archer)] * 3,
            taps.Range(unit=now.living("home")[-1].unit.id),
            taps.NextTurn(in_cities=(ours.id,)),
            taps.Drawbridge(side=side, is_down=not now.camps[side].is_drawbridge_down),
            taps.Tower(side=side, how="arrived")
            if now.camps[side].towers
            else taps.Purchase(side=side, thing="tower"),
            *[
                taps.CardPlayed(side=side, card=hand[0], unit=ours.id)
                if hand
                else taps.CardNoted(side=side, card=rng.choice(CARDS))
                if now.cards_to_note(side)
                else taps.CardGained(side=side)
            ]
            * 4,
        ]
    )


def wander(grunt, rng, steps):
    for _ in range(steps):
        now = check(grunt)
        with suppress(Refusal):
            if rng.random() < 0.15:
                log.undo_tap(grunt.by(), battle=grunt.battle())
            else:
                grunt.tap(any_tap(now, rng), by="organiser")


def report(grunt):
    battle = grunt.battle()
    battle_reports.report_battle(grunt.by(), battle=battle, report=check(grunt).report(), seen=battle.version)


@pytest.mark.slow
@pytest.mark.postgresql("it stores bytes, and deletes by a subquery with a limit")
def test_through_undoing_reopening_corrections_and_archives(new_grunt):
    grunt, rng = new_grunt(teams=("comets", "dogs"), starting_money=20), Random(3)
    grunt.train("comets", 25)
    grunt.set_up()
    wander(grunt, rng, 70)
    for _ in range(10):
        log.undo_tap(grunt.by(), battle=grunt.battle())
        assert Checkpoint.objects.count() <= 2
        check(grunt)
    report(grunt)
    correct(grunt, grunt.change(grunt.battle(), turns=99))
    check(grunt)
    undo_correction(grunt)
    battle_reports.reopen_report(grunt.by(), battle=grunt.battle())
    wander(grunt, rng, 10)
    assert verify(grunt.campaign) == []
    grunt.campaign = copy_of(grunt.by())
    wander(grunt, rng, 10)
    assert len({each["tap"] for each in grunt.battle().log}) == 9, "each kind that `any_tap` makes"
    battles.call_off(grunt.by(), battle=grunt.battle())
    assert not Checkpoint.objects.filter(scoresheet__competition=grunt.campaign).exists()


def turns(grunt, count):
    for _ in range(count):
        grunt.tap(taps.NextTurn())


def test_a_tap_an_undo_and_the_page_play_only_the_taps_since_the_last(grunt, monkeypatch):
    monkeypatch.setattr(field, "LATEST", 4)
    battle, phone = grunt.set_up(), browser("comets")
    turns(grunt, 14)
    with patch.object(field.camps, "end_turn", wraps=field.camps.end_turn) as played:
        phone.post(battle.url("tap"), {"do": "undo"})
        phone.post(battle.url("tap"), {"do": "next-turn"})
        page = phone.get(battle.url("field"))
    # Each of the three goes from tap 12 to tap 14.
    assert played.call_count == 6
    assert [turn for turn, _ in page.context["log"]] == [14, 13, 12, 11]
    assert battle.url("whole-log") in page.text
    assert len(phone.get(battle.url("whole-log")).context["log"]) == 14


@pytest.mark.parametrize("changed", ["code", "settings", "forces"])
def test_a_checkpoint_is_passed_over_once_what_it_came_from_has_changed(grunt, monkeypatch, changed):
    battle = grunt.set_up()
    turns(grunt, 4)
    if changed == "code":
        monkeypatch.setattr(checkpoints, "_code", lambda: "the next release")
        monkeypatch.setattr(field.Camp, "of", lambda force: field.Camp(force.name, 4, cities=1))
    elif changed == "settings":
        battle.kept_settings["city_income"] = 2
    else:
        battle.kept_forces["home"]["money"] = 4
    battle.save()
    assert check(grunt).camps["home"].money == 8
    basis = Checkpoint.objects.get().basis
    turns(grunt, 1)
    assert Checkpoint.objects.get().basis != basis


def test_no_checkpoint_outlasts_its_taps_to_meet_another_handicap(new_grunt):
    grunt = new_grunt(teams=("comets",))
    grunt.found("dogs")
    grunt.step("dogs", armies.muster_army, faces=[3, 3, 2] * 21)
    grunt.set_up()
    turns(grunt, 4)
    for _ in range(4):
        log.undo_tap(grunt.by(), battle=grunt.battle())
    assert not Checkpoint.objects.exists()
    handicap.choose_handicap(grunt.by("dogs"), battle=grunt.battle(), archers=2, territory="")
    turns(grunt, 4)
    assert sum(each.unit.is_archer for each in check(grunt).living("away")) == 2


def test_verify_holds_a_checkpoint_against_the_log(grunt):
    grunt.set_up()
    turns(grunt, 4)
    first = Tap.objects.filter(number=1)
    first.update(data=to_json(taps.MarkerDestroyed(side="home")))
    assert verify(grunt.campaign) == ["Comets v Dogs: the checkpoint at tap 3 differs from the log"]
    first.update(data=to_json(taps.NextTurn()))
