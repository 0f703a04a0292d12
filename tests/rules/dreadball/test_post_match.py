from uuid import uuid4

import pytest

from rules.dice import Roll
from rules.dreadball import match, post_match, roster, sequence
from rules.dreadball.grants import Award, Revenue
from rules.dreadball.report import Injury, Strike
from rules.refusal import Refusal
from tests.rules.dreadball.game import SETTINGS, enter, new_team, play, shirt


def test_far_strikes_and_injuries_earn_xp():
    home, away = new_team(), new_team()
    jack = shirt(home, 3)
    strikes = tuple(Strike("home", points, jack.id) for points in (1, 2, 3, 4))
    play(
        home,
        away,
        winner="home",
        margin=1,
        strikes=strikes,
        injuries=(Injury(side="away", victim=None, by=jack.id),),
    )
    assert jack.xp == 3


@pytest.mark.parametrize(
    ("winner", "fans", "awarded"),
    [("home", (2, 5), [False, True]), ("home", (3, 3), [True, True]), (None, (5, 2), [False, False])],
)
def test_the_team_with_more_fans_has_a_man_of_the_match_unless_it_is_a_draw(winner, fans, awarded):
    teams = new_team(), new_team()
    play(*teams, winner=winner, margin=winner and 1, fans=fans)
    assert [bool(team.granted(Award)) for team in teams] == awarded


def test_the_man_of_the_match_played_and_is_alive():
    team = new_team()
    dead, benched = shirt(team, 1).id, shirt(team, 2).id
    injuries = (Injury(side="home", victim=dead, by=None, killed=True),)
    play(team, new_team(), winner="home", margin=1, fans=(1, 0), injuries=injuries, sat_out=(benched,))
    for player in (dead, benched):
        with pytest.raises(Refusal, match="must have played and be alive"):
            post_match.name_man_of_the_match(team, player=player)


@pytest.mark.parametrize(("behind", "dice"), [(0, 2), (9, 2), (10, 3), (22, 4)])
def test_a_die_for_each_point_and_each_full_10mc_of_being_outranked(behind, dice):
    home, away = new_team(), new_team(cash=behind)
    play(home, away, winner="home", margin=1)
    assert (home.granted(Revenue).dice, away.granted(Revenue).dice) == (dice, 1)


def test_a_landslide_loss_can_bring_no_dice_at_all():
    team = new_team()
    play(team, new_team(), winner="away", margin=7)
    assert sequence.due(team) is None


@pytest.mark.parametrize(("roll", "reason"), [(13, "2 to 12"), (1, "2 to 12"), (Roll((6,)), "you gave 1")])
def test_revenue_must_be_what_the_dice_could_show(roll, reason):
    team = new_team()
    play(team, new_team(), winner="home", margin=1)
    with pytest.raises(Refusal, match=reason):
        post_match.bank_revenue(team, roll=roll)


def test_no_step_can_be_skipped():
    team = new_team(cash=50)
    play(team, new_team(), winner="home", margin=1, fans=(1, 0))
    with pytest.raises(Refusal, match="Man of the Match first"):
        post_match.bank_revenue(team, roll=2)
    with pytest.raises(Refusal, match="Man of the Match first"):
        roster.buy_card(team, settings=SETTINGS)
    with pytest.raises(Refusal, match="must first finish their last match"):
        match.kick_off(team, name="Home", match=uuid4())


def test_a_revived_player_keeps_their_rank_and_costs_their_position_and_one_die():
    team = new_team(cash=20)
    player = shirt(team, 3)
    player.rank, player.value = 3, 18
    play(
        team,
        new_team(),
        winner="away",
        margin=7,
        injuries=(Injury(side="home", victim=player.id, by=None, killed=True),),
    )
    enter(team, post_match.roll_revival(team, player=player.id, roll=Roll((2,))))
    with pytest.raises(Refusal, match="rolled already"):
        post_match.roll_revival(team, player=player.id, roll=Roll((1,)))
    enter(team, post_match.revive(team, player=player.id))
    assert (team.cash, player.rank, player.value, player.status) == (10, 3, 18, "active")
