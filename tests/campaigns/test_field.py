import pytest

from campaigns.actions.log import reinforce
from campaigns.queries.logs import field_of
from league.core.competitions.house_rules import change_rules
from league.core.models import AppRoll
from rules.grunt import taps
from rules.grunt.cards import Card
from tests.club import browser
from tests.forms import opened


def tap(client, battle, do, **more):
    return client.post(battle.url("tap"), {"do": do, **more}, headers={"Touchline-Queue": "1"}).text


def test_one_tile_stands_for_each_fresh_grunt_in_turn_and_another_for_the_last(grunt):
    battle, phone = grunt.set_up(), browser("comets")
    tiles = [side["tiles"] for side in phone.get(battle.url("field")).context["sides"]]
    ours, theirs = (next(value for value, _, count in each if count > 1) for each in tiles)
    for _ in range(3):
        assert tap(phone, battle, "melee:11", unit=ours, target=theirs) == ""
    assert len({each["target"] for each in battle.log}) == len({each["attacker"] for each in battle.log}) == 3
    assert tap(phone, battle, "wounds:more", unit="last:away") == ""
    assert battle.log[-1]["unit"] == battle.log[-2]["target"]


def test_one_phone_records_a_battle(grunt):
    battle, phone, rival = grunt.set_up(), browser("comets"), browser("dogs")
    assert tap(phone, battle, "next-turn") == ""
    assert "comets is recording on another phone" in tap(rival, battle, "undo")
    assert tap(rival, battle, "take-over") == tap(rival, battle, "next-turn") == ""
    assert field_of(battle).turn == 3


def test_a_refused_attack_says_why(grunt):
    battle, phone = grunt.set_up(), browser("comets")
    blow = {"unit": grunt.unit("comets", "Leader"), "target": grunt.unit("dogs", "Leader")}
    assert "two dice" in tap(phone, battle, "melee:5", **blow)
    assert "Tap the dice" in tap(phone, battle, "melee:77", **blow)
    assert "whole numbers" in tap(phone, battle, "melee:55", **blow, modifier="x")
    assert "not in this battle" in tap(phone, battle, "melee:55", **blow | {"unit": "fresh:x"})
    assert "has fought yet" in tap(phone, battle, "wounds:more", unit="last:home")
    assert battle.log == []


def test_a_unit_ticked_twice_heals_once(grunt):
    battle, phone, leader = grunt.set_up(), browser("comets"), grunt.unit("comets", "Leader")
    for _ in range(2):
        tap(phone, battle, "wounds:more", unit=leader)
    assert tap(phone, battle, "next-turn", in_city=[leader, leader, leader.hex.upper()]) == ""
    assert battle.log[-1]["in_cities"] == [str(leader)]
    assert field_of(battle).fighters[leader].wounds == 1


@pytest.mark.parametrize("afterwards", [False, True])
def test_a_log_of_nothing_but_arrivals_says_where_the_report_differs(new_grunt, afterwards):
    grunt = new_grunt(starting_money=30)
    joining = {"side": "home", "rank": "General", "is_bought": True, "faces": [1, 2, 3]}
    reinforce(grunt.by(), battle=grunt.set_up(), afterwards=afterwards, **joining)
    battle = grunt.battle()
    opened(browser("organiser"), battle.url("report")).type(ending="agreed:home", turns=5).save()

    def said():
        return [browser().get(battle.url(page)).context["departures"] for page in ("battle", "field")]

    assert said() == [[], []]
    grunt.correct_on_its_page(battle, **{f"{grunt.unit('comets', 'General 6').hex[:10]}-came": "no"})
    assert said() == 2 * [
        [
            "Spent on units by Comets: 0 in the report, and 12 in the log.",
            "Joined Comets: none in the report, and General 6 (1/2/3, Infantry) in the log.",
        ]
    ]


def test_the_switches_use_the_sizes_that_the_battle_was_set_up_with(new_grunt):
    grunt = new_grunt(city_defense=3, cover_defense=0)
    battle, phone = grunt.set_up(), browser("comets")
    change_rules(grunt.by(), settings={"city_defense": "1"})
    blow = {"unit": grunt.unit("comets", "Leader"), "target": grunt.unit("dogs", "Leader")}
    assert tap(phone, battle, "melee:61", **blow, city="on", high_ground="on") == ""
    page = phone.get(battle.url("field")).text
    assert "column −2, from Attack 3 (+1 on high ground) against Defense 3 (+3 in a city): 2 wounds" in page
    assert "City +3" in page
    assert 'name="cover"' not in page


def test_the_apps_roll_for_range_outlives_an_undo(grunt):
    grunt.train("comets", 25)
    battle, phone, archer = grunt.set_up(), browser("comets"), f"fresh:{grunt.unit('comets', 'Grunt 1')}"
    for _ in range(6):
        assert tap(phone, battle, "range:app", unit=archer) == tap(phone, battle, "undo") == ""
    assert "that roll stands" in tap(phone, battle, "range:6", unit=archer)
    assert tap(phone, battle, "range:app", unit=archer) == tap(phone, battle, "range:2", unit=archer) == ""
    first, second = battle.log
    assert ([first["roll"]], first["by_app"]) == (AppRoll.objects.get(purpose="range").faces, True)
    assert (second["roll"], second["by_app"], second["unit"] != first["unit"]) == (2, False, True)
    assert "Range 2″" in phone.get(battle.url("field")).text


def test_a_hand_keeps_its_own_copy_of_a_card_and_what_is_left_is_cashed_in(grunt):
    battle, phone = grunt.set_up(), browser("comets")
    assert "Battle Cards: Comets" not in phone.get(battle.url("field")).text
    levy = grunt.campaign.battle_cards.create(
        name="A: levy", copies=2, effect="units", amount=3, rank="Grunt"
    )
    for do in ("gain-card", "gain-card", "gain-card", "note-card:A: levy", "note-card:A: levy"):
        assert tap(phone, battle, do, side="home") == ""
    assert "Every copy" in tap(phone, battle, "note-card:A: levy", side="home")
    levy.delete()
    assert "no longer in the deck" in tap(phone, battle, "note-card:A: levy", side="home")
    assert "Brings 3 Grunts" in phone.get(battle.url("field")).text
    assert "Dogs hold no such card" in tap(phone, battle, "play-card", side="away")
    assert tap(phone, battle, "play-for-archers:A: levy", side="home") == ""
    opened(phone, battle.url("report")).type(ending="agreed:home").save()
    assert grunt.grunts("comets") == (25, 3)
    assert [grant.count for grant in grunt.now("comets").grants] == [2]


def test_in_a_crowd_the_grunts_with_the_same_wounds_share_a_tile(grunt, monkeypatch):
    monkeypatch.setattr("campaigns.queries.tiles.CROWD", 2)
    battle, phone = grunt.set_up(), browser("comets")

    def wounded_after_wounding(name):
        tap(phone, battle, "wounds:more", unit=grunt.unit("dogs", name))
        shown = phone.get(battle.url("field")).context["sides"][1]["tiles"]
        return {value: count for value, each, count in shown if each.wounds}

    wounded_after_wounding("Grunt 1")
    assert list(wounded_after_wounding("Grunt 2").values()) == [1, 1]
    ((shared, count),) = wounded_after_wounding("Grunt 3").items()
    for _ in range(count):
        assert tap(phone, battle, "wounds:more", unit=shared) == ""
    fallen = field_of(battle).report().accounts["away"].fallen
    assert fallen == grunt.units("dogs", "Grunt 1", "Grunt 2", "Grunt 3")


def test_a_tile_gives_a_rank_that_the_name_does_not(grunt):
    grunt.name("comets", "General 1", name="Rook")
    assert "<b>Rook</b>\n<small>General</small>" in browser().get(grunt.set_up().url("field")).text


def note(grunt, card):
    grunt.tap(taps.CardGained(side="away"))
    grunt.tap(taps.CardNoted(side="away", card=card))


def test_the_report_offers_to_roll_a_unit_that_a_card_brought(grunt):
    battle, phone = grunt.set_up(), browser("comets")
    note(grunt, card := Card(name="A", effect="units", amount=1, rank="General"))
    grunt.tap(taps.CardPlayed(side="away", card=card))
    assert "Roll the General for Dogs" in phone.get(battle.url("report")).text
    asked = opened(phone, battle.url("report")).type(ending="draw:").save(reinforce="away")
    page = phone.get(opened(phone, asked.url).save(by_app="General").url)
    assert (page.context["form"]["ending"].value(), page.context["awaiting"]) == ("draw:", {})
    (joined,) = field_of(battle).camps["away"].joined
    assert (joined.rank, field_of(battle).camps["away"].on_units) == ("General", 0)


def test_a_hand_tells_apart_copies_from_before_and_after_the_deck_changed(grunt):
    battle = grunt.set_up()
    for amount in (5, 9):
        note(grunt, Card(name="A", effect="money", amount=amount))
    page = browser("comets").get(battle.url("field")).text
    assert "Gives 5 money. A later copy: Gives 9 money." in " ".join(page.split())


@pytest.mark.parametrize("winner", ["home", "away"])
def test_cashing_more_cards_than_were_noted_departs_from_the_log(grunt, winner):
    battle = grunt.set_up()
    note(grunt, Card(name="A"))
    grunt.report(grunt.battle(), winner=winner, turns=1, **{winner: {"unused_cards": 3}})
    told = ["Unused Battle Cards, for Dogs: 3 in the report, and 1 in the log."] if winner == "away" else []
    assert browser().get(battle.url("battle")).context["departures"] == told
