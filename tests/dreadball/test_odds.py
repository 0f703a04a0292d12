import pytest

from tests.club import browser
from tests.dreadball import example
from tests.odds import answer, refusal

pytestmark = pytest.mark.django_db
ODDS = "/odds/dreadball/"


@pytest.mark.parametrize(
    ("query", "dice"),
    [
        ("roll=evade&role=Striker&threats=3&coaching=1", "3 dice"),
        ("roll=pick-up&role=Keeper&sprinted=on", "1 die"),
        ("roll=throw&role=Striker&hexes=5&moved=on&at_goal=on", "1 die"),
        ("roll=throw&hexes=9&moved=on&threats=2", "0 dice"),
        ("roll=catch&thrown=3&loose=on&safe_hands=on", "4 dice"),
        ("roll=catch&thrown=3&safe_hands=on", "3 dice"),
        ("roll=slam&role=Guard&moved=on&their_grizzled=on", "4 dice"),
        ("roll=steal&role=Striker", "4 dice"),
        ("roll=armour&role=Keeper", "4 dice"),
    ],
)
def test_modifiers_change_the_dice(query, dice):
    got = answer(ODDS, **dict(each.split("=") for each in query.split("&")))
    assert f": {dice}" in got.working[0]


@pytest.mark.parametrize(
    ("query", "outcome"),
    [
        ({"rolled": "1 2 3"}, "0 successes: it fails."),
        ({"rolled": "6421"}, "2 successes: a double."),
        ({"rolled": "6421", "need": 2}, "2 successes: it works."),
        ({"roll": "steal", "rolled": "441", "their_rolled": "551"}, "2 successes to 2: a draw."),
        ({"roll": "steal", "rolled": "441", "their_rolled": "555"}, "2 successes to 3: they win."),
        ({"roll": "armour", "hits": 4, "tough": "on", "rolled": "511"}, "2 hits: 2 turns in the Sin Bin."),
        ({"roll": "referee", "is_near": "on", "rolled": "3 5"}, "3 turns out."),
        ({"roll": "referee", "is_near": "on", "rolled": "3 1"}, "Out for the match."),
    ],
)
def test_typed_dice_give_the_outcome(query, outcome):
    assert answer(ODDS, **query).outcome == outcome


def test_a_typed_slam_goes_through_to_a_death():
    slam = {"roll": "slam", "rolled": "66544", "their_rolled": "411"}
    assert answer(ODDS, **slam).outcome.endswith("you double it. Now the armour check: 3 dice at 4+.")
    assert answer(ODDS, **slam, armour_rolled="123").outcome.endswith("4 hits: killed.")


def test_only_a_slamback_can_hurt_the_slammer():
    slam = {"roll": "slam", "rolled": "111", "their_rolled": "441", "armour_rolled": "411"}
    dodged, slammed = answer(ODDS, **slam), answer(ODDS, **slam, reply="slam")
    assert dodged.outcome == "0 successes to 2: they double it."
    assert slammed.outcome.endswith("1 hit: 1 turn in the Sin Bin.")
    assert set(slammed.charts) - set(dodged.charts) == {"What it does to you"}


def test_mind_like_water_slams_back_on_speed_with_the_slammers_dice():
    got = answer(ODDS, roll="slam", role="Guard", moved="on", their_fluid="on", their_speed=2)
    assert got.working[1] == "They: 5 dice, at 2+."


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ({"roll": "slam", "role": "Striker"}, "A Striker cannot slam."),
        ({"rolled": "7"}, "each from 1 to 6"),
        ({"rolled": "4 4"}, "3 dice, and you gave 2"),
        ({"coaching": 30}, "30 dice in one roll"),
        ({"threats": "many"}, "Threats: Enter a whole number."),
    ],
)
def test_an_impossible_roll_is_explained(query, why):
    assert why in refusal(ODDS, **query)


def test_players_fill_in_their_figures_with_their_advancements(club):
    example.round_1(club)
    club.pair("anvils", "comets", "dogs", "kings")
    url, keeper, striker = club.url("teams/comets/odds/"), club.player("anvils", 1), club.player("comets", 6)
    assert answer(url, "comets", roll="throw", who=striker, skill=6).working[0].endswith("Striker), at 3+.")
    slam = answer(url, "comets", roll="slam", who=club.player("comets", 1), against=keeper)
    assert "Their armour check: 4 dice at 3+." in slam.working


def test_a_hired_mvp_is_among_those_to_choose_from(auction):
    auction.close("Buzzcut", "comets", 11)
    url = auction.url("teams/comets/odds/")
    buzzcut = browser("comets").get(url).context["cast"]["Comets"][-1]
    slam = answer(url, "comets", roll="slam", against=buzzcut.id)
    assert "−1 against Grizzled" in slam.working[0]
    assert slam.working[-1].endswith("and a free success.")


def test_an_ability_on_a_roster_explains_itself(club):
    assert "Stays standing" in browser("comets").get(club.url("teams/anvils/")).text
