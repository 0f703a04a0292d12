from uuid import uuid4

import pytest

from rules.dreadball import roster
from rules.dreadball.entries import Shirt
from rules.refusal import Refusal
from tests.rules.dreadball.game import SETTINGS, TYPES, enter, new_team, position, shirt


def buy(team, role):
    enter(team, roster.buy_player(team, position=position("Humans", role), id=uuid4(), settings=SETTINGS))


def renumber(team, numbers):
    shirts = [Shirt(player=shirt(team, old).id, number=new, name="Player") for old, new in numbers.items()]
    enter(team, roster.rename(team, shirts=shirts, settings=SETTINGS))


@pytest.mark.parametrize("team_type", TYPES)
def test_a_starter_team_is_worth_100mc(team_type):
    assert new_team(team_type).ranking == 100


def test_buying_never_changes_the_ranking():
    team = new_team(cash=30)
    buy(team, "Jack")
    enter(team, roster.buy_card(team, settings=SETTINGS))
    enter(team, roster.buy_die(team, settings=SETTINGS))
    assert (team.cash, team.ranking) == (6, 130)


def test_a_role_is_limited_to_twice_its_starting_number_and_a_roster_to_14():
    team = new_team(cash=200)
    for role in ("Guard", "Guard", "Jack", "Jack", "Jack"):
        buy(team, role)
    with pytest.raises(Refusal, match="limit is 4 Guards"):
        buy(team, "Guard")
    buy(team, "Striker")
    with pytest.raises(Refusal, match="14 players at most"):
        buy(team, "Striker")


@pytest.mark.parametrize(("buy_one", "held"), [(roster.buy_card, "cards"), (roster.buy_die, "dice")])
def test_one_card_and_one_die_a_match_up_to_seven(buy_one, held):
    team = new_team(cash=50)
    enter(team, buy_one(team, settings=SETTINGS))
    with pytest.raises(Refusal, match="until after the next match"):
        buy_one(team, settings=SETTINGS)
    team = new_team(cash=50)
    setattr(team, held, 7)
    with pytest.raises(Refusal, match="is 7"):
        buy_one(team, settings=SETTINGS)


def test_nothing_is_bought_on_credit():
    with pytest.raises(Refusal, match="costs 8mc, and the team has 7mc"):
        buy(new_team(cash=7), "Jack")


def test_a_released_player_brings_nothing_and_frees_their_number():
    team = new_team(cash=10)
    enter(team, roster.release(team, player=shirt(team, 3).id, settings=SETTINGS))
    buy(team, "Striker")
    assert (team.ranking, shirt(team, 3).role) == (102, "Striker")


def test_players_can_swap_shirts_but_not_share_one():
    team = new_team()
    renumber(team, {1: 8, 8: 1})
    assert shirt(team, 1).role == "Striker"
    with pytest.raises(Refusal, match="2 players would wear number 2"):
        renumber(team, {1: 2})
    with pytest.raises(Refusal, match="1 to 14"):
        renumber(team, {1: 15})
