"""From the review at theminiaturespage.com/rules/fan/gruntdes.html."""

from uuid import uuid4

from rules.dice import Roll
from rules.grunt import muster
from rules.grunt.army import Army
from rules.grunt.book import apply
from rules.grunt.entries import Description
from rules.grunt.handicap import handicap
from rules.grunt.taps import Attack
from tests.rules.grunt.game import SETTINGS, field_of, unit

# Attack, Defense, Hit Points and type. All but the first Soldier are filled in to the review's total.
ROLLED = {
    "Leader": "633I",
    "General": "514A 356I 464I 614A 338I",
    "Soldier": "425I 431I 234I 321I 115A 441I 213A 211A 411A 226I 241I 233I 334I 426I 112A",
}
GRUNT_ARCHERS = 10


def reviewers_army():
    army, rolled = Army(), " ".join(ROLLED.values()).split()
    roll = Roll(tuple(int(face) for each in rolled for face in each[:3]))
    apply(army, *muster.muster(army, roll=roll, new_id=uuid4, settings=SETTINGS))
    archers = {each.id: told.endswith("A") for each, told in zip(army.living, rolled, strict=False)}
    archers |= muster.with_archers([each for each in army.living if each.is_grunt], GRUNT_ARCHERS)
    wanted = [
        Description(unit=each.id, name=each.name, figure="", is_archer=archers[each.id])
        for each in army.living
    ]
    apply(army, *muster.describe(army, wanted=wanted, may_retrain=False))
    return army


def test_the_army_is_worth_342_and_has_17_archers():
    army = reviewers_army()
    assert (len(army.living), army.worth(grunts_count=True)) == (46, 342)
    assert sum(each.is_archer for each in army.living) == 17


def test_against_one_worth_500_it_gets_26_grunts():
    taken = handicap({"home": reviewers_army().worth(grunts_count=True), "away": 500}, settings=SETTINGS)
    assert (taken.side, taken.difference, taken.grunts) == ("home", 158, 26)


def test_the_generals_turn():
    general, soldier, grunts = unit("General", 3, 3, 8), unit("Soldier", 2, 1, 3), [unit() for _ in range(3)]
    field = field_of([general], [soldier, *grunts])

    def fight(attacker, target, *rolls):
        before = [field.fighters[each.id].wounds for each in (target, attacker)]
        field.play(Attack(attacker=attacker.id, target=target.id, rolls=rolls))
        return [
            field.fighters[each.id].wounds - was for each, was in zip((target, attacker), before, strict=True)
        ]

    assert fight(general, soldier, 3, 5) == [2, 2]
    assert (len(field.living("home")), len(field.living("away"))) == (1, 4)
    assert fight(grunts[0], general, 2, 2) == [0, 1]
    assert fight(grunts[1], general, 6, 5) == [3, 2]
    fighter = field.fighters[general.id]
    assert (field.fighters[grunts[1].id].left, field.points(fighter), field.cards_owed("home")) == (0, 1, 1)
    # The review has the General's 1 on column -1 cause a wound, though its own 2 there causes none.
    assert fight(grunts[2], general, 1, 1) == [1, 0]
    assert fighter.left == 2
