"""What a correction, an undo or a new setting must leave as it was."""

import pytest

from campaigns.actions import armies, battle_reports, handicap, log
from campaigns.queries.logs import field_of
from league.core.competitions.house_rules import change_rules
from league.core.corrections.undoing import undoing_of
from rules.grunt.report import Tally
from rules.refusal import Refusal
from tests.campaigns.released import as_first_released
from tests.club import browser, correct, correct_step, undo_correction
from tests.forms import form_in, opened

BIG_DICE = {"general_dice": "99 99 99", "leader_dice": "99 99 99", "soldier_dice": "99 99 99"}


def rich(new_grunt, **settings):
    return new_grunt(starting_money=100, **settings)


def newest(grunt, slug="dogs"):
    *_, unit = grunt.now(slug).units.values()
    return unit.attack, unit.defense, unit.hit_points


def leaders(grunt, slug="dogs"):
    return [unit.name for unit in grunt.now(slug).living if unit.rank == "Leader"]


def join(grunt, battle, rank, **more):
    log.reinforce(grunt.by(), battle=battle, side="away", rank=rank, afterwards=True, **more)


def save_report(battle, **boxes):
    form = opened(browser("organiser"), battle.url("report"))
    assert form.type(**{"ending": "agreed:home", "turns": 5} | boxes).save().status_code == 302


def fell(grunt, name, slug="dogs"):
    return f"{grunt.unit(slug, name).hex[:10]}-fell"


@pytest.mark.parametrize("is_old", [False, True])
def test_kit_that_a_battle_used_is_not_refunded(new_grunt, is_old):
    grunt = new_grunt(marker_price=4)
    first = grunt.fight()
    (bought,) = grunt.step("comets", armies.buy_kit, thing="marker")
    grunt.fight("comets", "kings")
    if is_old:
        as_first_released(grunt)
    with pytest.raises(Refusal, match="Comets took 1 marker to Comets v Kings"):
        correct_step(grunt, bought)
    (kept,) = correct(grunt, grunt.change(first, turns=3), keep=False).knock_ons
    assert (kept.fate, kept.short, kept.is_a_choice) == ("kept", "1 money", False)
    assert grunt.now("comets").money == 5


def test_kit_that_comes_back_after_a_battle_is_kept_for_the_next(new_grunt):
    grunt = rich(new_grunt)
    correct_step(grunt, grunt.step("comets", armies.buy_kit, thing="tower")[0])
    grunt.fight()
    undo_correction(grunt)
    assert (grunt.now("comets").money, grunt.now("comets").kit) == (95, {"tower": 1})
    grunt.fight()
    with pytest.raises(Refusal, match="took 1 siege tower"):
        undo_correction(grunt)


def test_a_general_recruited_after_a_promotion_has_dice_of_its_own(new_grunt):
    grunt = rich(new_grunt, **BIG_DICE)
    grunt.fight(**{fell(grunt, "Leader"): "on"})
    grunt.step("dogs", armies.recruit, rank="General")
    first = newest(grunt)
    grunt.step("dogs", armies.promote_general, unit=grunt.unit("dogs", "General 1"))
    assert "has rolled for this before" not in browser("dogs").get(grunt.army("dogs").url("aftermath")).text
    grunt.step("dogs", armies.recruit, rank="General")
    second = newest(grunt)
    grunt.undo("dogs")
    grunt.step("dogs", armies.recruit, rank="General")
    assert first != second == newest(grunt)


def test_a_recruit_is_no_copy_of_another_after_an_earlier_one_is_withdrawn(new_grunt):
    grunt = rich(new_grunt, **BIG_DICE)
    (first,) = grunt.step("dogs", armies.recruit, rank="Soldier")
    grunt.step("dogs", armies.recruit, rank="Soldier")
    second = newest(grunt)
    correct_step(grunt, first)
    join(grunt, battle := grunt.set_up(), "Soldier", is_bought=False)
    save_report(battle)
    third = newest(grunt)
    grunt.step("dogs", armies.recruit, rank="Soldier")
    assert len({second, third, newest(grunt)}) == 3


def test_a_handicap_is_rolled_afresh_after_an_earlier_battle_is_withdrawn(new_grunt):
    grunt = new_grunt(general_dice="9 9 9")
    grunt.fight("dogs", "kings", home_infantry_grunts=20)

    def extra_general():
        battle = grunt.set_up()
        handicap.agree_to_ranks(grunt.by(), battle=battle)
        handicap.add_higher_rank(grunt.by(), battle=battle, rank="General")
        (unit,) = grunt.battle().handicap.ranks
        grunt.report()
        return unit.attack, unit.defense, unit.hit_points

    first = extra_general()
    correct(grunt, grunt.withdrawal(grunt.battle()))
    assert extra_general() != first


@pytest.mark.parametrize("is_old", [False, True])
def test_a_leader_who_joined_to_replace_one_who_did_not_fall_does_not_stay(new_grunt, is_old):
    grunt = rich(new_grunt)
    first = grunt.fight(**{fell(grunt, "Leader"): "on"})
    join(grunt, second := grunt.set_up(), "Leader", is_bought=True)
    successor = field_of(second).camps["away"].joined[0].id
    save_report(second, **{f"{successor.hex[:10]}-4": 3})
    grunt.step("dogs", armies.take_level, unit=successor, level=2, bonus=0)
    if is_old:
        as_first_released(grunt)
    shown = grunt.correct_on_its_page(first, **{fell(grunt, "Leader"): None})
    assert leaders(grunt) == ["Leader"]
    assert any("Leader 2 joined Dogs" in note for note in shown.notes)
    undo_correction(grunt)
    assert (leaders(grunt), grunt.now("dogs").leader.level) == (["Leader 2"], 2)


def test_undoing_the_withdrawal_of_a_muster_does_not_double_the_army(grunt):
    correct_step(grunt, grunt.army("dogs").actions.get(verb="muster_army"))
    grunt.step("dogs", armies.muster_army, faces=[4] * 63)
    undo_correction(grunt)
    assert (leaders(grunt), grunt.army("dogs").worth) == (["Leader"], 339)


def test_a_correction_adds_a_unit_who_joined_and_drops_one_who_did_not(new_grunt):
    grunt = rich(new_grunt)
    join(grunt, battle := grunt.set_up(), "General", is_bought=True, faces=[1, 1, 1])
    save_report(battle)
    wrong, before = grunt.unit("dogs", "General 6").hex[:10], grunt.now("dogs")
    form = opened(browser("organiser"), battle.url("correct"))
    added = {"rank": "Soldier", "archer": "on", "came": "bought", "0": 4, "1": 2, "2": 6}
    form.type(**{f"{wrong}-came": "no"} | {f"away-added0-{box}": value for box, value in added.items()})
    had, form = form.boxes, form_in(form.save(revise="yes"))
    (retreats,) = (name for name in form.boxes - had if name.endswith("-4"))
    shown = form.type(**{retreats: 2}).save()
    assert ("", "Joined Dogs", "General 6 (1/1/1, Infantry)", "Soldier 16 (4/2/6, Archer)") in shown.context[
        "preview"
    ].changes
    form_in(shown).type(why="It was a Soldier").save(apply="yes")
    *_, added = (now := grunt.now("dogs")).units.values()
    assert (added.name, added.type, added.worth, added.points) == ("Soldier 16", "Archer", 12, 2)
    assert (len(now.living), now.money) == (47, 100 + 5 - 6)
    grunt.correct_on_its_page(battle, **{f"{added.id.hex[:10]}-came": "card"})
    assert grunt.now("dogs").money == 105
    undo_correction(grunt)
    correct(grunt, undoing_of(grunt.campaign.corrections.first()))
    assert grunt.now("dogs") == before


def test_a_unit_that_a_correction_adds_is_held_to_the_dice_of_that_battle(grunt):
    battle = grunt.fight()
    change_rules(grunt.by(), settings=BIG_DICE)
    added = {"rank": "Soldier", "came": "card", "0": 5, "1": 2}
    form = opened(browser("organiser"), battle.url("correct"))
    page = form.type(**{f"away-added0-{box}": value for box, value in added.items()}).save()
    assert "Attack is a d4" in page.text
    assert "Hit Points is a d6" in page.text


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("dice", ["2 2 2", "20 20 20"])
def test_an_old_muster_or_recruit_is_checked_against_the_dice_of_its_day(new_grunt, dice, is_old):
    grunt = rich(new_grunt)
    grunt.step("dogs", armies.recruit, rank="Soldier", faces=[3, 3, 3])
    grunt.fight()
    change_rules(grunt.by(), settings={"leader_dice": dice, "soldier_dice": dice})
    if is_old:
        as_first_released(grunt)
    for verb, sides in (("muster_army", 8), ("recruit", 4)):
        url = grunt.url(f"history/{grunt.army('dogs').actions.get(verb=verb).pk}/")
        form = opened(browser("organiser"), url)
        assert f"is a d{sides}" in form.type(**{"u0-0": sides + 1}).save().text
        assert "preview" in form.type(**{"u0-0": sides}).save().context


def test_a_level_that_was_kept_is_changed_among_the_bonuses_of_its_day(grunt):
    battle, general = grunt.false_kill(), grunt.unit("comets", "General 1")
    correct(grunt, grunt.change(battle, home={"tallies": {general: Tally(kills=(2, 0, 0, 0))}}), keep=True)
    change_rules(grunt.by(), settings={"hit_points_bonus": "9"})
    correct_step(grunt, grunt.army("comets").actions.get(verb="take_level", is_live=True), bonus=1)
    assert grunt.now("comets").units[general].hit_points == 3 + 4


def test_a_level_that_a_correction_brings_is_on_the_terms_of_its_battle(grunt):
    battle, general = grunt.fight(away_infantry_grunts=3), grunt.unit("comets", "General 1")
    change_rules(grunt.by(), settings={"level_points": "5 9", "hit_points_bonus": "9"})
    grunt.fight()
    correct(grunt, grunt.change(battle, home={"tallies": {general: Tally(kills=(3, 0, 0, 0))}}))
    grunt.step("comets", armies.take_level, unit=general, level=2, bonus=1)
    assert grunt.now("comets").units[general].hit_points == 3 + 4


def test_reopening_a_report_keeps_what_was_said_of_units_that_it_brought(new_grunt):
    grunt = rich(new_grunt, grunts="made_up")
    join(grunt, battle := grunt.set_up(), "Soldier", is_bought=True)
    save_report(battle, **{"away-infantry-grunts": 3})
    grunt.name("dogs", "Soldier 16", name="Pike", figure="Red hat")
    grunt.train("dogs", 3)
    before = grunt.now("dogs")
    battle_reports.reopen_report(grunt.by("dogs"), battle=battle)
    save_report(battle)
    assert grunt.now("dogs") == before
    assert (grunt.now("dogs").units[grunt.unit("dogs", "Pike")].figure, grunt.grunts("dogs")) == (
        "Red hat",
        (22, 3),
    )
