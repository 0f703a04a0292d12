import pytest

from rules.grunt import taps
from rules.grunt.attacks import blows
from rules.grunt.cards import POTION_OF_STRENGTH, Card, mistakes
from rules.refusal import Refusal
from tests.rules.grunt.game import field_of, unit
from tests.rules.grunt.test_field import attack


def play(field, card, on=None, side="home"):
    field.play(taps.CardGained(side=side))
    field.play(taps.CardNoted(side=side, card=card))
    return field.play(taps.CardPlayed(side=side, card=card, unit=on and on.id))


def columns(field, *pair, **how):
    return [blow.column for blow in blows(field, attack(*pair, **how))]


def test_the_potion_of_strength_lasts_for_the_next_combat_in_which_the_unit_strikes():
    ours, theirs = unit(hit_points=99), unit(attack=4, hit_points=99, is_archer=True)
    field = field_of([ours], [theirs])
    assert play(field, POTION_OF_STRENGTH, ours).outcome == "Home played Potion of Strength on Grunt."
    field.play(attack(theirs, ours, 1, is_shot=True))
    field.play(taps.NextTurn())
    assert columns(field, theirs, ours) == [0, 1]
    assert "Attack 2 (+1 from Potion of Strength)" in field.play(attack(ours, theirs, 1, 1)).working
    assert columns(field, ours, theirs) == [0, 0]


def test_bonuses_for_a_turn_add_up_and_last_until_it_ends():
    ours, theirs = unit(hit_points=99), unit(hit_points=99)
    field, shield = field_of([ours], [theirs]), Card(name="A", effect="defense", amount=2, lasts="turn")
    for card in (shield, shield, Card(name="B", effect="movement", amount=1, lasts="turn")):
        play(field, card, ours)
    field.play(attack(ours, theirs, 1, 1))
    assert (columns(field, ours, theirs), columns(field, theirs, ours)) == ([0, -4], [-4, 0])
    field.play(taps.NextTurn())
    assert columns(field, ours, theirs) == [0, 0]


def test_a_card_heals_only_its_own_sides_wounds_and_stays_in_the_hand_if_refused():
    ours, theirs = unit(hit_points=5), unit()
    field, salve = field_of([ours], [theirs]), Card(name="A", effect="heal", amount=3)
    for on, why in ((ours, "no wound"), (theirs, "a unit of Home"), (None, "Tap the unit first")):
        with pytest.raises(Refusal, match=why):
            play(field, salve, on)
    field.play(taps.Wounds(unit=ours.id, change=2))
    assert "healed 2 wounds and has 5 HP" in play(field, salve, ours).outcome
    assert field.camps["home"].hand == [salve] * 3


def test_cards_bring_money_and_units_to_roll():
    field = field_of([unit("Leader")], [unit()])
    play(field, Card(name="A", effect="money", amount=7))
    play(field, Card(name="B", effect="units", amount=2, rank="Soldier"))
    field.play(taps.Arrival(side="home", unit=unit("Soldier"), is_bought=True))
    field.play(taps.Arrival(side="home", unit=unit("Soldier"), is_bought=False))
    assert (field.camps["home"].money, field.camps["home"].awaited) == (1, ["Soldier"])
    assert field.report().accounts["home"].card_money == 7
    with pytest.raises(Refusal, match="only to replace one"):
        play(field, Card(name="C", effect="units", amount=1, rank="Leader"))
    with pytest.raises(Refusal, match="D brings 2 Grunts"):
        play(field, Card(name="D", effect="units", amount=2, rank="Grunt"))


def test_cards_that_were_brought_bought_and_earned_can_be_noted_and_what_is_left_is_reported():
    general, grunts, card = unit("General", 9, 9), [unit(), unit()], Card(name="A", text="Do this.")
    field = field_of([general], grunts, kit={"card": 1}, money=2)
    field.play(taps.Purchase(side="home", thing="card"))
    field.play(attack(general, grunts[0], 6, 1))
    assert field.report().accounts["home"].unused_cards == 0
    for _ in range(3):
        field.play(taps.CardNoted(side="home", card=card))
    field.play(taps.NextTurn())
    with pytest.raises(Refusal, match="no Battle Card to note"):
        field.play(taps.CardNoted(side="home", card=card))
    assert str(field.play(taps.CardPlayed(side="home", card=card))) == "Home played A. Do this."
    field.play(taps.CardLost(side="home", card=card))
    field.play(attack(general, grunts[1], 6, 1))
    # One in hand, and one that is owed for the last turn.
    assert field.report().accounts["home"].unused_cards == 2
    with pytest.raises(Refusal, match="Away do not hold A"):
        field.play(taps.CardPlayed(side="away", card=card))


def test_a_card_that_is_drawn_early_is_not_owed_again_and_costs_no_other_if_its_earner_dies():
    general, grunt = unit("General", 9, 9), unit()
    for dies in (False, True):
        field = field_of([general], [grunt], money=2)
        field.play(attack(general, grunt, 6, 1))
        field.play(taps.CardNoted(side="home", card=POTION_OF_STRENGTH))
        if dies:
            field.play(taps.Wounds(unit=general.id, change=99))
        field.play(taps.Purchase(side="home", thing="card"))
        assert (field.cards_owed("home"), field.cards_to_note("home")) == (0, 1)
        assert "draw" not in field.play(taps.NextTurn()).outcome
        assert field.report().accounts["home"].unused_cards == 2


def test_no_card_brings_two_leaders():
    cards = (Card(name="A", effect="units", amount=amount, rank="Leader") for amount in (1, 2))
    assert [list(dict(mistakes(card))) for card in cards] == [[], ["amount"]]
