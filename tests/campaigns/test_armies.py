from dataclasses import replace

import pytest

from campaigns.actions import armies
from league.core.competitions import entrants
from rules.grunt.muster import description_of
from rules.refusal import Refusal
from tests.club import browser


def stats(grunt, slug):
    return [(unit.attack, unit.defense, unit.hit_points) for unit in grunt.now(slug).living]


def test_the_apps_muster_keeps_to_its_dice_and_stands(grunt):
    grunt.found("late")
    grunt.step("late", armies.muster_army)
    first = stats(grunt, "late")
    dice = [(8, 8, 8)] + [(6, 6, 8)] * 5 + [(4, 4, 6)] * 15 + [(2, 2, 2)] * 25
    assert all(
        1 <= face <= sides
        for rolled, its in zip(first, dice, strict=True)
        for face, sides in zip(rolled, its, strict=True)
    )
    with pytest.raises(Refusal, match="Only an organiser can disband"):
        entrants.disband(grunt.by("late"), entrant=grunt.army("late"))
    grunt.undo("late")
    with pytest.raises(Refusal, match="that roll stands"):
        grunt.step("late", armies.muster_army, faces=[4] * 63)
    grunt.step("late", armies.muster_army)
    assert stats(grunt, "late") == first


def test_the_grid_checks_each_box_against_its_die_and_keeps_the_rest(grunt):
    grunt.found("late")
    url, grid = (
        grunt.url("armies/late/muster/"),
        {f"u{row}-{column}": 4 for row in range(21) for column in range(3)},
    )
    page = browser("late").post(url, grid | {"u0-0": 8, "u6-1": 5})
    assert "Defense of Soldier 1 is a d4: give 1 to 4." in page.text
    assert 'value="8"' in page.text
    browser("late").post(url, grid)
    assert grunt.army("late").worth == 21 * 12 + 150


def test_types_are_chosen_singly_or_in_bulk_until_a_unit_has_fought(grunt):
    url, commander = grunt.url("armies/comets/units/"), browser("comets")
    form = {field.name: field.value() or "" for field in commander.get(url).context["form"]}
    leader = grunt.unit("comets", "Leader")
    commander.post(
        url,
        form | {"bulk": "General:Archer", "archers": 11, f"archer-{leader}": "on", f"name-{leader}": "Rook"},
    )
    assert sum(unit.is_archer for unit in grunt.now("comets").living) == 17
    grunt.report(grunt.set_up())
    rook = replace(description_of(grunt.now("comets").units[leader]), is_archer=False)
    with pytest.raises(Refusal, match="Rook has fought as Archer"):
        grunt.step("comets", armies.describe_units, units=[rook])


def test_recruits_are_paid_for_and_the_apps_roll_stands(new_grunt):
    grunt = new_grunt(starting_money=20)
    grunt.step("comets", armies.recruit, rank="Grunt", count=2)
    with pytest.raises(Refusal, match="Attack of Soldier 16 is a d4"):
        grunt.step("comets", armies.recruit, rank="Soldier", faces=[5, 1, 1])
    told = set()
    for _ in range(4):
        told.add(grunt.step("comets", armies.recruit, rank="General")[0].summary)
        grunt.undo("comets")
    grunt.step("comets", armies.recruit, rank="Soldier", faces=[4, 4, 6])
    with pytest.raises(Refusal, match="costs 12, and the army has 8"):
        grunt.step("comets", armies.recruit, rank="General")
    assert (len(told), grunt.army("comets").worth) == (1, 339 + 12 + 14)


def test_a_leader_is_replaced_only_once_lost(new_grunt):
    grunt = new_grunt(starting_money=40)
    general = grunt.unit("comets", "General 2")
    for act, what in ((armies.recruit, {"rank": "Leader"}), (armies.promote_general, {"unit": general})):
        with pytest.raises(Refusal, match=r"only to replace one|has a Leader"):
            grunt.step("comets", act, **what)
    grunt.report(
        grunt.set_up(),
        home={"fallen": grunt.units("comets", "Leader")},
        away={"fallen": grunt.units("dogs", "Leader")},
    )
    grunt.step("comets", armies.promote_general, unit=general)
    grunt.step("dogs", armies.recruit, rank="Leader", faces=[8, 8, 8])
    assert (grunt.now("comets").leader.movement, grunt.now("dogs").leader.name) == (3, "Leader 2")


def test_an_adjustment_cannot_be_left_unpaid_by_an_undo(grunt):
    grunt.report(grunt.set_up(), home={"unused_cards": 4})
    grunt.step("comets", armies.cash_cards)
    grunt.step("comets", armies.adjust_money, by="organiser", change=-9, reason="A fine")
    with pytest.raises(Refusal, match="4 money short"):
        grunt.undo("comets")
