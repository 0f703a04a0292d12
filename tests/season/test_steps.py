import pytest

from league.core.models import Competition, Entrant
from league.dreadball.actions import post_match, roster
from league.season.actions import steps
from rules.dreadball.entries import Shirt
from rules.dreadball.report import Strike
from rules.refusal import Refusal


def bank(club, by="comets", **roll):
    return post_match.bank_revenue(club.by(by), team=club.team("comets"), **roll)[0]


def test_undoing_every_step_restores_the_team(paired):
    scorer = paired.player("comets", 6)
    paired.report(fans=(1, 0), strikes=(Strike("home", 3, scorer),) * 2)
    before = paired.now("comets")
    paired.settle("comets")
    assert paired.now("comets") != before
    while steps.steps_since(paired.team("comets"), paired.match("comets")):
        paired.undo("comets")
    assert paired.now("comets") == before


def test_the_latest_step_is_undone_first(paired):
    paired.report()
    banked = bank(paired, total=12)
    roster.buy_card(paired.by("comets"), team=paired.team("comets"))
    with pytest.raises(Refusal, match="later step must be undone first"):
        steps.undo_step(paired.by("comets"), team=paired.team("comets"), step=banked)


def test_a_coachs_undo_ends_with_the_next_pairings_and_an_organisers_at_kick_off(paired):
    paired.report()
    paired.settle()
    paired.pair()
    with pytest.raises(Refusal, match="only an organiser"):
        paired.undo("comets")
    paired.undo("comets", by="organiser")
    bank(paired, by="organiser", total=2)
    paired.report()
    with pytest.raises(Refusal, match="kicked off since"):
        paired.undo("comets", by="organiser")


def test_the_apps_roll_outlives_an_undo_and_only_an_organiser_types_over_it(paired):
    paired.report()
    rolls = set()
    for _ in range(6):
        rolls.add(bank(paired).summary)
        paired.undo("comets")
    assert len(rolls) == 1
    for typed in ({"total": 12}, {"faces": [6, 6]}):
        with pytest.raises(Refusal, match="that roll stands"):
            bank(paired, **typed)
    bank(paired, by="organiser", total=12)
    assert paired.now("comets").cash == 12


def test_the_apps_roll_fixes_the_table_chosen(paired):
    scorer = paired.player("comets", 6)
    paired.report(strikes=(Strike("home", 3, scorer),) * 2)
    who = {"team": paired.team("comets"), "player": scorer}
    post_match.roll_advancement(paired.by("comets"), **who, table="Coaching")
    paired.undo("comets")
    with pytest.raises(Refusal, match="rolled on the Coaching table"):
        post_match.roll_advancement(paired.by("comets"), **who, table="Striker")


def test_the_apps_draw_outlives_an_undo(paired):
    paired.report(fans=(1, 0))
    drawn = set()
    for _ in range(6):
        drawn.add(
            post_match.name_man_of_the_match(paired.by("comets"), team=paired.team("comets"))[0].summary
        )
        paired.undo("comets")
    assert len(drawn) == 1


def test_a_coach_cannot_force_a_new_draw_by_benching_the_drawn_player(paired):
    paired.report(fans=(1, 0))
    post_match.name_man_of_the_match(paired.by("comets"), team=paired.team("comets"))
    drawn = tuple(player.id for player in paired.now("comets").roster if player.awards)
    with pytest.raises(Refusal, match="takes an organiser"):
        paired.report(by="comets", fans=(1, 0), sat_out=drawn, options={"take_back": True})


@pytest.mark.parametrize(
    "allow",
    [
        lambda: Entrant.objects.filter(slug="comets").update(opponent_may_act=True),
        lambda: Competition.objects.update(opponents_may_act=True),
    ],
)
def test_where_allowed_the_opponent_takes_the_steps_until_the_next_pairings(paired, allow):
    paired.report()
    with pytest.raises(Refusal, match="an opponent whom they allow"):
        bank(paired, by="dogs")
    allow()
    with pytest.raises(Refusal, match="an opponent whom they allow"):
        bank(paired, by="kings")
    assert bank(paired, by="dogs").on_behalf_of.slug == "comets"
    paired.settle()
    paired.pair()
    assert not steps.may_take_steps(paired.by("dogs"), paired.team("comets"))


def test_a_player_who_comes_back_takes_a_free_number(club):
    team, first, second = club.team("comets"), club.player("comets", 1), club.player("comets", 2)
    roster.release_player(club.by("comets"), team=team, player=first)
    roster.rename_players(club.by("comets"), team=team, shirts=[Shirt(player=second, number=1, name="Brick")])
    club.undo("comets")
    assert (club.player("comets", 1), club.player("comets", 2)) == (second, first)
