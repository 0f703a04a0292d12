"""The stomp, Distract the Ref and a throw at a player, on the pages and in the API."""

from itertools import product

import pytest

from tests.club import browser
from tests.odds import answer, refusal
from tests.rules.dreadball.test_odds import exactly

pytestmark = pytest.mark.django_db
ODDS = "/odds/dreadball/"
STOMP, THROW, DISTRACT = ({"roll": roll} for roll in ("stomp", "throw-at-a-player", "distract"))


def api(address, **query):
    return browser().get(f"/api/v1/odds/dreadball/{address}", query)


def by_brute_force(blow, dodge, armour, free):
    """Each is its dice and its stat."""
    chances = dict.fromkeys(("win", "double", "draw", "hurt", "killed"), 0.0)
    for ours, theirs, saved in product(range(24), repeat=3):
        is_double = ours > theirs and ours >= 2 * theirs
        hits = ours - theirs - saved - free if is_double else 0
        chance = exactly(ours, *blow) * exactly(theirs, *dodge) * exactly(saved, *armour)
        for name, is_so in zip(
            chances, (ours > theirs, is_double, ours == theirs, hits > 0, hits > 3), strict=True
        ):
            chances[name] += chance * is_so
    return chances


@pytest.mark.parametrize(
    ("query", "blow", "dodge", "armour", "free"),
    [
        (STOMP, (3, 4), (2, 4), (3, 4), 0),
        (STOMP | {"role": "Guard", "strength": 3, "runs_in": "on", "moved": "on"}, (5, 3), (2, 4), (3, 4), 0),
        (
            STOMP | {"their_role": "Guard", "their_grizzled": "on", "their_tough": "on"},
            (2, 4),
            (2, 4),
            (4, 4),
            1,
        ),
        (THROW | {"their_role": "Striker", "their_speed": 3, "their_armour": 5}, (3, 4), (4, 3), (3, 5), 0),
        (THROW | {"role": "Striker", "skill": 3, "hexes": 4, "from_behind": "on"}, (3, 3), (0, 4), (3, 4), 0),
        (THROW | {"moved": "on", "threats": 1, "their_threats": 3}, (1, 4), (1, 4), (3, 4), 0),
    ],
)
def test_a_blow_agrees_with_brute_force_on_the_page_and_in_the_api(query, blow, dodge, armour, free):
    expected = by_brute_force(blow, dodge, armour, free)
    shown = [expected[name] for name in ("win", "double", "hurt", "killed")]
    assert list(answer(ODDS, **query).chances.values()) == pytest.approx(shown)
    names = [f"{side}{part}" for side in ("", "against_", "armour_") for part in ("dice", "stat")]
    asked = dict(zip(names, (*blow, *dodge, *armour), strict=True))
    assert api("injury", **asked, armour_free=free).json() == pytest.approx(expected)


def test_roll_doubles_any_dodge_that_beats_a_stomp():
    dice = {"rolled": "441", "their_rolled": "444", "their_role": "Striker"}
    plain, rolling = answer(ODDS, **STOMP, **dice), answer(ODDS, **STOMP, **dice, their_rolls_away="on")
    assert (plain.outcome, rolling.outcome) == (
        "2 successes to 3: they win.",
        "2 successes to 3: they double it.",
    )
    before, after = plain.charts["How it goes"], rolling.charts["How it goes"]
    assert after["They double"] == pytest.approx(before["They double"] + before["They only win"])
    assert rolling.chances == plain.chances


def test_a_typed_throw_from_behind_needs_no_dodge():
    got = answer(ODDS, **THROW, from_behind="on", rolled="451", armour_rolled="411")
    assert got.outcome == "2 successes to 0: you double it. 1 hit: 1 turn in the Sin Bin."


@pytest.mark.parametrize(
    ("rolled", "referees", "check", "outcome"),
    [
        ("441", "411", "", "the referee is distracted, and there is no check."),
        ("111", "111", "2", "checks your player with 1 die. 2 turns out."),
        ("444", "441", "5", "checks your player with 1 die. Stays on."),
        ("441", "444", "31", "with 2 dice. Out for the match."),
        ("411", "441", "", "your player is out for the match."),
    ],
)
def test_typed_dice_say_what_the_referee_does(rolled, referees, check, outcome):
    got = answer(ODDS, **DISTRACT, rolled=rolled, referee_rolled=referees, check_rolled=check)
    assert got.outcome.endswith(outcome)


def test_distracting_the_ref_agrees_with_a_sum_by_hand():
    # With no dice, you draw when the referee's die misses, and half of the checks tell. Otherwise it doubles.
    assert api("distract", dice=0, against_dice=1).json() == pytest.approx(
        {"distracted": 1 / 2, "double": 0, "sin_bin": 1 / 4, "sent_off": 1 / 2}
    )


def test_a_guard_and_threats_help_to_distract_the_ref():
    page = answer(ODDS, **DISTRACT, role="Keeper", referee_threats=1)
    assert page.working[:2] == [
        "You: 4 dice (3, +1 as a Guard), at 4+.",
        "The referee: 2 dice (3, −1 for threats), at 4+.",
    ]
    told = api("distract", dice=4, against_dice=2).json()
    assert list(page.chances.values()) == pytest.approx(
        [told["distracted"], told["sin_bin"], told["sent_off"]]
    )


@pytest.mark.parametrize(
    ("query", "why"),
    [
        (STOMP | {"role": "Striker"}, "A Striker cannot stomp."),
        (STOMP | {"moved": "on"}, "Only a player with Does This Hurt?"),
        (STOMP | {"pacifist": "on"}, "A Pacifist never stomps."),
        (THROW | {"role": "Guard"}, "A Guard cannot throw."),
        (THROW | {"pacifist": "on"}, "A Pacifist never throws at a player."),
        (DISTRACT | {"rolled": "441", "referee_rolled": "4"}, "3 dice, and you gave 1"),
    ],
)
def test_an_impossible_roll_is_explained(query, why):
    assert why in refusal(ODDS, **query)


def test_a_hired_mvp_fills_in_a_stomp(auction):
    auction.close("Buzzcut", "comets", 11)
    url = auction.url("teams/comets/odds/")
    buzzcut = browser("comets").get(url).context["cast"]["Comets"][-1]
    assert answer(url, "comets", **STOMP, who=buzzcut.id, against=buzzcut.id).working == [
        "You: 3 dice (3, +1 as a Guard, −1 against Grizzled), at 2+.",
        "They: 2 dice (3, −1 for being down), at 4+.",
        "Their armour check: 4 dice at 4+, and a free success.",
    ]
