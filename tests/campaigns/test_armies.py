from dataclasses import replace

import pytest

from campaigns.actions import armies
from league.core import entrants
from rules.grunt.muster import description_of
from rules.refusal import Refusal
from tests.club import browser


def stats(war, slug):
    return [(unit.attack, unit.defense, unit.hit_points) for unit in war.now(slug).living]


def test_the_apps_muster_keeps_to_its_dice_and_stands(war):
    war.found("late"), war.step("late", armies.muster_army)
    first = stats(war, "late")
    dice = [(8, 8, 8)] + [(6, 6, 8)] * 5 + [(4, 4, 6)] * 15 + [(2, 2, 2)] * 25
    assert all(
        1 <= face <= sides
        for rolled, its in zip(first, dice, strict=True)
        for face, sides in zip(rolled, its, strict=True)
    )
    with pytest.raises(Refusal, match="Only an organiser can disband"):
        entrants.disband(war.by("late"), entrant=war.army("late"))
    war.undo("late")
    with pytest.raises(Refusal, match="that roll stands"):
        war.step("late", armies.muster_army, faces=[4] * 63)
    war.step("late", armies.muster_army)
    assert stats(war, "late") == first


def test_the_grid_checks_each_box_against_its_die_and_keeps_the_rest(war):
    war.found("late")
    url, grid = (
        war.url("armies/late/muster/"),
        {f"u{row}-{column}": 4 for row in range(21) for column in range(3)},
    )
    page = browser("late").post(url, grid | {"u0-0": 8, "u6-1": 5})
    assert "Defense of Soldier 1 is a d4: give 1 to 4." in page.text
    assert 'value="8"' in page.text
    browser("late").post(url, grid)
    assert war.army("late").worth == 21 * 12 + 150


def test_types_are_chosen_singly_or_in_bulk_until_a_unit_has_fought(war):
    url, commander = war.url("armies/comets/units/"), browser("comets")
    form = {field.name: field.value() or "" for field in commander.get(url).context["form"]}
    leader = war.unit("comets", "Leader")
    commander.post(
        url,
        form | {"bulk": "General:Archer", "archers": 11, f"archer-{leader}": "on", f"name-{leader}": "Rook"},
    )
    assert sum(unit.is_archer for unit in war.now("comets").living) == 17
    war.report(war.set_up())
    rook = replace(description_of(war.now("comets").units[leader]), is_archer=False)
    with pytest.raises(Refusal, match="Rook has fought as Archer"):
        war.step("comets", armies.describe_units, units=[rook])


def test_recruits_are_paid_for_and_the_apps_roll_stands(new_war):
    war = new_war(starting_money=20)
    war.step("comets", armies.recruit, rank="Grunt", count=2)
    with pytest.raises(Refusal, match="Attack of Soldier 16 is a d4"):
        war.step("comets", armies.recruit, rank="Soldier", faces=[5, 1, 1])
    told = set()
    for _ in range(4):
        told.add(war.step("comets", armies.recruit, rank="General")[0].summary)
        war.undo("comets")
    war.step("comets", armies.recruit, rank="Soldier", faces=[4, 4, 6])
    with pytest.raises(Refusal, match="costs 12, and the army has 8"):
        war.step("comets", armies.recruit, rank="General")
    assert (len(told), war.army("comets").worth) == (1, 339 + 12 + 14)


def test_a_leader_is_replaced_only_once_he_is_lost(new_war):
    war = new_war(starting_money=40)
    general = war.unit("comets", "General 2")
    for act, what in ((armies.recruit, {"rank": "Leader"}), (armies.promote_general, {"unit": general})):
        with pytest.raises(Refusal, match=r"only to replace one|has a Leader"):
            war.step("comets", act, **what)
    war.report(
        war.set_up(),
        home={"fallen": war.units("comets", "Leader")},
        away={"fallen": war.units("dogs", "Leader")},
    )
    war.step("comets", armies.promote_general, unit=general)
    war.step("dogs", armies.recruit, rank="Leader", faces=[8, 8, 8])
    assert (war.now("comets").leader.movement, war.now("dogs").leader.name) == (3, "Leader 2")


def test_an_adjustment_cannot_be_left_unpaid_by_an_undo(war):
    war.report(war.set_up(), home={"unused_cards": 4})
    war.step("comets", armies.cash_cards)
    war.step("comets", armies.adjust_money, by="organiser", change=-9, reason="A fine")
    with pytest.raises(Refusal, match="4 money short"):
        war.undo("comets")
