from unittest.mock import patch

from campaigns.actions.log import field_of
from rules.grunt.field import Field
from tests.club import browser


def tap(client, battle, do, **more):
    return client.post(battle.url("tap"), {"do": do, **more}, headers={"Touchline-Queue": "1"}).text


def test_one_tile_stands_for_each_fresh_grunt_in_turn_and_another_for_the_last(war):
    battle, phone = war.set_up(), browser("comets")
    tiles = [side["tiles"] for side in phone.get(battle.url("field")).context["sides"]]
    ours, theirs = (next(value for value, _, count in each if count > 1) for each in tiles)
    for _ in range(3):
        assert tap(phone, battle, "melee:11", unit=ours, target=theirs) == ""
    assert len({each["target"] for each in battle.log}) == len({each["attacker"] for each in battle.log}) == 3
    assert tap(phone, battle, "wounds:more", unit="last:away") == ""
    assert battle.log[-1]["unit"] == battle.log[-2]["target"]


def test_a_tap_plays_the_log_once(war):
    battle, phone = war.set_up(), browser("comets")
    with patch("campaigns.actions.log.Field", wraps=Field) as played:
        tap(phone, battle, "melee:11", unit=war.unit("comets", "Grunt 1"), target=war.unit("dogs", "Leader"))
        tap(phone, battle, "wounds:more", unit="last:home")
        phone.post(battle.url("reinforce"), {"side": "away", "is_bought": "False"})
    assert played.call_count == len(battle.log) == 3


def test_one_phone_records_a_battle(war):
    battle, phone, rival = war.set_up(), browser("comets"), browser("dogs")
    assert tap(phone, battle, "next-turn") == ""
    assert "comets is recording on another phone" in tap(rival, battle, "undo")
    assert tap(rival, battle, "take-over") == tap(rival, battle, "next-turn") == ""
    assert field_of(battle).turn == 3


def test_a_refused_attack_says_why(war):
    battle, phone = war.set_up(), browser("comets")
    blow = {"unit": war.unit("comets", "Leader"), "target": war.unit("dogs", "Leader")}
    assert "two dice" in tap(phone, battle, "melee:5", **blow)
    assert "Tap the dice" in tap(phone, battle, "melee:77", **blow)
    assert "whole numbers" in tap(phone, battle, "melee:55", **blow, modifier="x")
    assert "not in this battle" in tap(phone, battle, "melee:55", **blow | {"unit": "fresh:x"})
    assert "has fought yet" in tap(phone, battle, "wounds:more", unit="last:home")
    assert battle.log == []
