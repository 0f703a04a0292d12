import re
from itertools import product

import pytest

from rules.grunt import taps
from rules.grunt.cards import POTION_OF_STRENGTH
from tests.club import browser, set_rules
from tests.odds import answer, refusal

pytestmark = pytest.mark.django_db
ODDS = "/odds/grunt/"
GENERAL_ON_SOLDIER = {"attack": 3, "defense": 3, "left": 8, "their_attack": 2, "their_defense": 1}


def wounds(column):
    return [max(0, (face + max(-5, min(5, column))) // 2) for face in range(1, 7)]


def share(column, least):
    return pytest.approx(sum(each >= least for each in wounds(column)) / 6)


def test_a_melee_agrees_with_every_face_each_way():
    for attack, gang, retreats in product((1, 4, 12), (0, 2), ("", "on")):
        query = GENERAL_ON_SOLDIER | {"attack": attack, "left": 2, "their_left": 3}
        got = answer(ODDS, **query, gang=gang, retreats=retreats)
        ours, theirs = attack + gang - 1 - 3 * bool(retreats), 2 - 3 - gang
        assert got.chances == {
            "wounds them": share(ours, 1),
            "kills them": share(ours, 3),
            "wounds you": share(theirs, 1),
            "kills you": share(theirs, 2),
        }
        for chart, column in zip(got.charts.values(), (ours, theirs), strict=True):
            faces = wounds(column)
            assert chart == pytest.approx({str(n): faces.count(n) / 6 for n in range(max(faces) + 1)})


def test_a_shot_has_no_reply_and_no_penalty():
    got = answer(ODDS, roll="shot", attack=4, their_defense=2, modifier=-1, their_left=3, rolled=5)
    assert got.chances == {"wounds them": share(1, 1), "kills them": share(1, 3)}
    assert got.outcome == "They take 3 wounds, and die."


def test_typed_dice_give_the_wounds_each_way():
    got = answer(ODDS, **GENERAL_ON_SOLDIER, their_left=3, rolled="3 5")
    assert got.outcome == "They take 2 wounds, and have 1 left. You take 2 wounds, and have 6 left."
    assert "2 dice, and you gave 1" in refusal(ODDS, rolled="3")


def test_in_a_battle_both_armies_fill_in_their_figures(grunt):
    grunt.set_up()
    chosen = {"who": grunt.unit("comets", "General 1"), "against": grunt.unit("dogs", "Grunt 1")}
    got = answer(grunt.url("armies/comets/odds/"), "comets", attack=9, **chosen)
    assert got.working[0] == "Your blow: Attack 3 against Defense 2: column +1."


def test_the_odds_follow_the_campaigns_own_values(new_grunt):
    grunt = new_grunt(teams=["comets"], retreat_defense=5)
    assert "+5 retreating" in answer(grunt.url("armies/comets/odds/"), "comets", retreats="on").working[0]


def test_the_ground_is_named_and_sized_by_the_campaign(new_grunt):
    grunt = new_grunt(teams=["comets"], castle_defense=3, cover_defense=2)
    url, both = grunt.url("armies/comets/odds/"), {"attack": 6, "their_defense": 2, "walls": "castle"}
    melee = answer(url, "comets", **both, heights="target_high_ground", cover="on")
    assert melee.working == [
        "Your blow: Attack 6 against Defense 2 (+3 in a castle): column +1.",
        "Their blow: Attack 2 (+1 on high ground) against Defense 3: column 0.",
    ]
    shot = answer(url, "comets", roll="shot", **both, cover="on", heights="high_ground", modifier=1)
    assert shot.chances["kills them"] == share(6 + 1 + 1 - 2 - 3 - 2, 2)
    assert "(+1 in a city): column +3" in answer(url, "comets", **both | {"walls": "city"}).working[0]


def test_ground_that_adds_nothing_is_not_offered(new_grunt):
    grunt = new_grunt(teams=["comets"], city_defense=0, cover_defense=0, high_ground_attack=0)
    boxes = browser().get(grunt.url("armies/comets/odds/?roll=shot")).context["odds"].fields
    assert boxes["walls"].choices == [("", "Neither"), ("castle", "Castle +2")]
    assert not {"cover", "heights"} & set(boxes)


def test_a_card_in_play_counts_in_the_odds(grunt):
    grunt.set_up()
    general = grunt.unit("comets", "General 1")
    grunt.tap(taps.CardGained(side="home"))
    grunt.tap(taps.CardNoted(side="home", card=POTION_OF_STRENGTH))
    grunt.tap(taps.CardPlayed(side="home", card=POTION_OF_STRENGTH, unit=general))
    got = answer(grunt.url("armies/dogs/odds/"), who=grunt.unit("dogs", "Grunt 1"), against=general)
    assert got.working[1] == "Their blow: Attack 3 (+1 from Potion of Strength) against Defense 2: column +2."


def test_the_odds_gang_up_as_the_scoresheet_will(grunt):
    grunt.set_up()
    (first, second), target = grunt.units("comets", "Soldier 1", "Soldier 2"), grunt.unit("dogs", "Leader")
    grunt.tap(taps.Attack(attacker=first, target=target, rolls=(1, 1)))
    url = grunt.url("armies/dogs/odds/")
    assert [answer(url, who=who, against=target, gang=0).working[0] for who in (first, second)] == [
        "Your blow: Attack 3 against Defense 3: column 0.",
        "Your blow: Attack 3 (+1 ganging up) against Defense 3: column +1.",
    ]


def test_the_odds_that_the_reference_links_to_use_the_campaigns_own_values(grunt):
    set_rules(grunt, castle_defense=4)
    reference = browser("comets").get(grunt.url("rules/reference/")).text
    (url,) = re.findall(r'href="([^"]+)">Work out the odds', reference)
    got = answer(url, "comets", roll="shot", attack=6, their_defense=1, their_left=3, walls="castle")
    assert got.chances["kills them"] == share(6 - 1 - 4, 3)
