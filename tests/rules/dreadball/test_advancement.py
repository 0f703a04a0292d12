import pytest

from rules.dice import Roll
from rules.dreadball import advancement, post_match, sequence
from rules.dreadball.report import Injury
from rules.dreadball.team import Advancement, Gain
from rules.refusal import Refusal
from tests.rules.dreadball.game import TABLES, enter, new_team, play, shirt

GUARD, JACK, STRIKER = 1, 3, 6
FULL_STRIKER = {"abilities": ("roll", "jump", "a-safe-pair-of-hands", "backflip"), "skill": 3}


def ready(number, team_type="Humans", *, xp=2, **has):
    team = new_team(team_type)
    player = shirt(team, number)
    vars(player).update(has, xp=xp)
    play(team, new_team(), winner="home", margin=1)
    return team, player


def roll(team, player, table, face):
    enter(
        team,
        advancement.roll_advancement(team, player=player.id, table=table, roll=Roll((face,)), tables=TABLES),
    )


def choose(team, player, gain):
    enter(team, advancement.choose_advancement(team, player=player.id, gain=gain, tables=TABLES))


def prospect(team, player):
    return advancement.prospect(team, player=player.id, tables=TABLES)


def offered(team, player, table, face):
    return {gain.name for gain in prospect(team, player).outcome(table, face).gains}


@pytest.mark.parametrize(
    ("number", "table", "gains"),
    [
        (STRIKER, "Striker", ["Roll", "Jump", "A Safe Pair of Hands", "Backflip", "Skill"]),
        (JACK, "Jack", ["Running Interference", "Strength", "Speed", "Skill"]),
        (GUARD, "Guard", ["Can't Feel a Thing", "Does This Hurt?", "Keeper", "Steady", "Strength"]),
        (JACK, "Coaching", ["Lucky", "Can't Feel a Thing", "Grizzled", "Backflip"]),
    ],
)
def test_each_face_gives_what_the_table_names(number, table, gains):
    for face, gain in enumerate(gains, start=1):
        team, player = ready(number)
        roll(team, player, table, face)
        assert [each.gain.name for each in player.advancements] == [gain]


def test_a_rank_spends_its_xp_adds_5mc_and_comes_once_a_match():
    team, player = ready(STRIKER, xp=6)
    roll(team, player, "Striker", 5)
    assert (player.rank, player.xp, player.value, player.skill) == (2, 4, 15, 3)
    assert sequence.due(team) == sequence.REVENUE


def test_spare_xp_is_spent_after_a_later_match_even_from_the_bench():
    team, player = ready(STRIKER, xp=5)
    roll(team, player, "Striker", 1)
    enter(team, post_match.bank_revenue(team, roll=2))
    play(team, new_team(), winner="home", margin=1, sat_out=(player.id,))
    roll(team, player, "Striker", 2)
    assert (player.rank, player.xp) == (3, 0)


def test_a_killed_player_loses_their_xp_and_does_not_advance():
    team = new_team()
    player = shirt(team, GUARD)
    player.xp = 4
    play(
        team,
        new_team(),
        winner="home",
        margin=1,
        injuries=(Injury(side="home", victim=player.id, by=None, killed=True),),
    )
    assert (player.xp, sequence.advancing(team)) == (0, [])


def test_a_keeper_has_armour_3_and_is_still_a_guard():
    team, player = ready(GUARD)
    roll(team, player, "Guard", 3)
    assert (player.armour, player.role) == (3, "Guard")


def test_an_ability_held_already_becomes_a_choice_and_is_not_rolled_again():
    team, player = ready(GUARD, "Forge Fathers")
    roll(team, player, "Guard", 4)
    assert offered(team, player, "Guard", 4) == {"Can't Feel a Thing", "Does This Hurt?", "Keeper"}
    with pytest.raises(Refusal, match="not rolled again"):
        roll(team, player, "Guard", 1)
    with pytest.raises(Refusal, match="lets #1 Guard choose"):
        choose(team, player, "strength")
    choose(team, player, "keeper")
    assert player.abilities == ("steady", "keeper")


def test_a_stat_improves_once_and_never_past_3():
    once = (Advancement(rank=2, gain=Gain(name="Strength", stat="strength"), table="Jack", face=2),)
    taker = prospect(*ready(4, "Orx and Goblins", strength=4, advancements=once))
    assert taker.outcome("Jack", 2).invalid == "Strength has improved once already"
    assert taker.outcome("Jack", 3).invalid == "Speed is 3+ already"
    assert {gain.name for gain in taker.outcome("Jack", 2).gains} == {"Running Interference", "Skill"}


def test_only_a_rolled_6_opens_the_other_roles_tables_to_a_jack():
    team, player = ready(JACK)
    own = {"Running Interference", "Strength", "Speed", "Skill"}
    others = {
        "Roll",
        "Jump",
        "A Safe Pair of Hands",
        "Backflip",
        "Can't Feel a Thing",
        "Does This Hurt?",
        "Steady",
    }
    assert offered(team, player, "Jack", 5) == own
    assert offered(team, player, "Jack", 6) == own | others


def test_the_coaching_table_takes_a_die_for_good():
    team, player = ready(STRIKER)
    roll(team, player, "Coaching", 5)
    assert offered(team, player, "Coaching", 5) == {"Strength", "Speed", "Skill"}
    choose(team, player, "speed")
    assert (team.dice, team.ranking, player.speed) == (0, 99, 3)


def test_the_coaching_table_is_closed_with_no_die():
    with pytest.raises(Refusal, match="the team has none"):
        roll(*ready(STRIKER, "Veer-myn"), "Coaching", 1)


def test_a_coaching_5_with_no_stat_left_is_a_choice_from_the_table():
    team, player = ready(JACK, strength=3, speed=3, skill=3)
    assert offered(team, player, "Coaching", 5) == {"Lucky", "Can't Feel a Thing", "Grizzled", "Backflip"}


def test_really_lucky_takes_the_place_of_lucky():
    team, player = ready(JACK, abilities=("lucky",))
    roll(team, player, "Coaching", 1)
    assert player.abilities == ("really-lucky",)


def test_lucky_is_invalid_once_a_player_is_really_lucky():
    outcome = prospect(*ready(JACK, abilities=("really-lucky",))).outcome("Coaching", 1)
    assert outcome.invalid == "the player has Really Lucky already"
    assert not {"Lucky", "Really Lucky"} & {gain.name for gain in outcome.gains}


def test_another_roles_table_opens_only_when_their_own_is_full():
    with pytest.raises(Refusal, match="rolls on that role’s own table"):
        roll(*ready(STRIKER), "Guard", 1)
    team, player = ready(STRIKER, **FULL_STRIKER)
    taker = prospect(team, player)
    assert taker.role_tables() == ["Jack", "Guard"]
    assert taker.outcome("Guard", 3).invalid == "a Striker cannot have it"
    assert offered(team, player, "Guard", 3) == {"Can't Feel a Thing", "Strength"}


def test_a_player_may_pass_only_with_no_roles_table_left():
    team, player = ready(STRIKER)
    with pytest.raises(Refusal, match="must take it"):
        advancement.pass_advancement(team, player=player.id, tables=TABLES)
    team, player = ready(
        STRIKER, abilities=(*FULL_STRIKER["abilities"], "cant-feel-a-thing"), strength=3, speed=3, skill=3
    )
    enter(team, advancement.pass_advancement(team, player=player.id, tables=TABLES))
    assert (player.rank, player.xp, sequence.due(team)) == (1, 2, sequence.REVENUE)


@pytest.mark.parametrize("face", [0, 7])
def test_a_die_shows_1_to_6(face):
    with pytest.raises(Refusal, match=f"1 to 6, not {face}"):
        roll(*ready(STRIKER), "Striker", face)
