import pytest

from league.core.corrections.past_steps import withdraw_step
from league.dreadball.actions import adjust, post_match, roster
from rules.dreadball.report import Injury, Strike
from rules.refusal import Refusal
from tests.club import browser


def do(club, act, by="organiser", **what):
    return act(club.by(by), team=club.team("comets"), **{"reason": "Painted"} | what)[0]


def test_everyone_sees_an_adjustment_and_its_reason(club):
    form = {
        "do": "holdings",
        "holdings-cash": 5,
        "holdings-cards": -1,
        "holdings-dice": 1,
        "holdings-reason": "Best painted",
    }
    browser("organiser").post(club.url("teams/comets/adjust/"), form)
    assert club.team("comets").ranking == 101
    for path in ("teams/comets/", "history/"):
        assert (
            "cash by +5, cards by −1 and coaching dice by +1: “Best painted”"
            in browser().get(club.url(path)).text
        )


@pytest.mark.parametrize(
    ("what", "reason"),
    [
        ({"cash": -1}, "below 0"),
        ({"cards": 6}, "over the limit of 7"),
        ({}, "Give a change"),
        ({"cash": 1, "reason": " "}, "reason cannot be empty"),
        ({"cash": 1, "by": "comets"}, "Only an organiser"),
    ],
)
def test_a_bad_adjustment_is_refused(club, what, reason):
    with pytest.raises(Refusal, match=reason):
        do(club, adjust.adjust_holdings, **what)


def test_the_roster_and_xp_can_be_adjusted_within_the_limits(club):
    first = club.player("comets", 1)
    do(club, adjust.adjust_xp, player=first, change=1)
    do(club, adjust.remove_player, player=first)
    do(club, adjust.add_player, position="guard", name="Brick")
    do(club, adjust.restore_player, player=first)
    do(club, adjust.add_player, position="guard")
    with pytest.raises(Refusal, match="limit is 4 Guards"):
        do(club, adjust.add_player, position="guard")
    player = club.now("comets").players[first]
    assert (player.xp, player.number, club.team("comets").ranking) == (1, 9, 120)


def test_an_adjustment_is_undone_unless_something_rests_on_it(club):
    prize = do(club, adjust.adjust_holdings, cash=10)
    roster.buy_card(club.by("comets"), team=club.team("comets"))
    with pytest.raises(Refusal, match=r"10mc short\. Undo this first: Bought a card"):
        withdraw_step(club.by(), step=prize)
    club.undo("comets")
    withdraw_step(club.by(), step=prize)
    assert club.team("comets").ranking == 100


def test_an_undo_cannot_overfill_the_roster(club):
    roster.release_player(club.by(), team=club.team("comets"), player=club.player("comets", 1))
    for _ in range(3):
        do(club, adjust.add_player, position="guard")
    with pytest.raises(Refusal, match="had no room for the player"):
        club.undo("comets")


def test_no_adjustment_strands_a_step(paired):
    scorer, victim = paired.player("comets", 6), paired.player("comets", 1)
    paired.report(
        strikes=(Strike("home", 3, scorer),) * 2,
        injuries=(Injury(side="home", victim=victim, by=None, killed=True),),
    )
    post_match.roll_advancement(
        paired.by(), team=paired.team("comets"), player=scorer, table="Striker", face=6
    )
    for player in (scorer, victim):
        with pytest.raises(Refusal, match="middle of a post-match step"):
            do(paired, adjust.remove_player, player=player)
