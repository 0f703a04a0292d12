import re

import pytest

from campaigns.actions import armies, battles, ending, handicap, log
from league.core.actions import change_rules, reopen_competition
from league.core.models import Entrant
from rules.grunt import taps
from rules.grunt.report import Tally
from rules.refusal import Refusal
from tests.club import browser

GRUNTS = [f"Grunt {n}" for n in range(1, 26)]


def kills(war, name="General 1", **tally):
    return {"tallies": {war.unit("comets", name): Tally(**tally)}}


def test_a_challenge_is_answered_by_the_other_commander_and_fixes_both_armies(new_war):
    war = new_war(starting_money=5)
    battles.challenge(war.by("comets"), home=war.army("comets"), away=war.army("dogs"))
    war.step("dogs", armies.buy_kit, thing="card")
    with pytest.raises(Refusal, match="Only the commander of Dogs"):
        battles.accept_challenge(war.by("comets"), battle=war.battle())
    battles.accept_challenge(war.by("dogs"), battle=war.battle())
    assert (war.battle().forces["away"].kit, war.now("dogs").kit) == ({"card": 1}, {})
    with pytest.raises(Refusal, match="in a battle"):
        war.step("comets", armies.recruit, rank="Grunt")
    with pytest.raises(Refusal, match="Dogs are in another battle"):
        war.set_up("kings", "dogs")
    battles.call_off(war.by("comets"), battle=war.battle())
    assert (war.now("dogs").kit, war.army("dogs").in_battle) == ({"card": 1}, None)


def test_a_report_brings_points_levels_money_and_worth(war):
    war.set_up()
    ours = kills(war, kills=(3, 0, 0, 1), retreats=1, final_defenders=1) | {
        "markers": 2,
        "card_money": 4,
        "spent": 3,
        "unused_cards": 2,
    }
    war.report(
        ending="surrender",
        home=ours,
        away={"fallen": war.units("dogs", "Leader", *GRUNTS[:3]), "unused_cards": 9},
    )
    general = war.unit("comets", "General 1")
    assert war.now("comets").units[general].points == 3 + 2 + 1 + 2 + 1
    with pytest.raises(Refusal, match="new levels first"):
        war.step("comets", armies.cash_cards)
    war.step("comets", armies.take_level, unit=general, level=2, bonus=0)
    war.step("comets", armies.take_level, unit=general, level=3, bonus=1)
    war.step("comets", armies.cash_cards)
    him = war.now("comets").units[general]
    assert (him.attack, him.defense, him.hit_points, war.army("comets").money) == (4, 4, 8, 5 + 2 + 4 - 3 + 2)
    assert war.table() == [
        (1, "comets", 1, 339 + 10 + 7),
        (2, "kings", 0, 339),
        (3, "dogs", 0, 339 + 10 - 9 - 18),
    ]
    assert (war.army("dogs").money, war.army("dogs").due) == (5, "")


@pytest.mark.parametrize(
    ("home", "reason"),
    [
        (lambda war: kills(war, kills=(0, 1, 0, 0)), "claim 1 Soldier killed, but Dogs lost 0"),
        (lambda war: kills(war, "Soldier 1", retreats=1), "it is dead"),
        (lambda war: {"fallen": war.units("comets", "Soldier 1")}, "it is dead"),
        (lambda war: kills(war, "Grunt 1", retreats=1), "earns no victory points"),
        (lambda war: kills(war, final_defenders=1), "is a kill too"),
        (lambda war: {"spent": 11}, "cannot have spent 11: they came with 5 and earned 5"),
        (lambda war: {"odd_turns": -6}, "fewer than 0 turns"),
    ],
)
def test_a_report_that_cannot_be_is_refused_with_the_reason(war, home, reason):
    war.report(war.set_up(), home={"fallen": war.units("comets", "Soldier 1")})
    with pytest.raises(Refusal, match=reason):
        war.report(war.set_up(), home=home(war))


def test_a_refused_form_keeps_what_was_typed(war):
    battle, key = war.set_up(), war.unit("comets", "General 1").hex[:10]
    form = {
        "seen": battle.version,
        "ending": "castle:home",
        "turns": 7,
        f"{key}-0": 14,
        "away-infantry-grunts": 13,
    }
    page = browser("comets").post(battle.url("report"), form)
    assert "claim 14 Grunts killed, but Dogs lost 13" in page.text
    assert f'name="{key}-0" value="14"' in page.text
    browser("comets").post(battle.url("report"), form | {"away-infantry-grunts": 14})
    assert "reported already" in browser("dogs").post(battle.url("report"), form).text
    assert len(war.now("dogs").living) == 32


@pytest.mark.parametrize(
    ("grunts", "left", "worth"), [("gone", 20, 319), ("made_up", 25, 349), ("uncounted", 25, 199)]
)
def test_the_three_ways_of_counting_grunts(new_war, grunts, left, worth):
    war = new_war(grunts=grunts)
    war.report(war.set_up(), home={"fallen": war.units("comets", *GRUNTS[:5])})
    assert (sum(unit.is_grunt for unit in war.now("comets").living), war.army("comets").worth) == (
        left,
        worth,
    )


def test_the_handicap_is_grunts_or_by_agreement_higher_ranks_and_serves_once(war):
    war.report(war.set_up("comets", "kings"), home={"fallen": war.units("comets", *GRUNTS[:5])})
    battle, commander = war.set_up(), war.by("comets")
    assert (battle.handicap.side, battle.handicap.difference, len(battle.forces["home"].extras)) == (
        "home",
        20,
        3,
    )
    with pytest.raises(Refusal, match="agreement of Dogs"):
        handicap.add_higher_rank(commander, battle=battle, rank="Soldier", faces=[4, 4, 4])
    with pytest.raises(Refusal, match="Only the commander of Dogs"):
        handicap.agree_to_ranks(commander, battle=battle)
    handicap.agree_to_ranks(war.by("dogs"), battle=battle)
    handicap.add_higher_rank(commander, battle=battle, rank="Soldier", faces=[4, 4, 4])
    with pytest.raises(Refusal, match="only 8 of the handicap is left"):
        handicap.add_higher_rank(commander, battle=battle, rank="Soldier", faces=[3, 3, 3])
    handicap.choose_handicap(commander, battle=battle, archers=1, territory="last")
    soldier, grunt = war.battle().forces["home"].extras
    assert (soldier.worth, grunt.is_archer) == (12, True)
    with pytest.raises(Refusal, match="earns no victory points"):
        war.report(home={"tallies": {soldier.id: Tally(retreats=1)}})
    war.report(home={"fallen": (grunt.id,)})
    assert len(war.now("comets").living) == 41


def test_taps_can_be_undone_and_the_log_becomes_the_report(new_war):
    war = new_war(starting_money=6)
    battle, general = war.set_up(), war.unit("comets", "General 1")
    for name in GRUNTS[:3]:
        war.tap(taps.Attack(attacker=general, target=war.unit("dogs", name), rolls=(6, 1)))
    log.undo_tap(war.by("dogs"), battle=battle)
    assert "draw 1 Battle Card" in war.tap(taps.NextTurn())
    log.reinforce(war.by("dogs"), battle=battle, side="away", rank="Soldier", is_bought=True, faces=[1, 2, 3])
    commander = browser("comets")
    form = {field.name: field.value() or "" for field in commander.get(battle.url("report")).context["form"]}
    commander.post(battle.url("report"), form | {"ending": "draw:"})
    assert war.now("comets").units[general].points == 2
    assert (war.army("dogs").money, war.army("dogs").worth) == (6 + 2 - 6, 339 + 10 - 12 + 6)
    assert "killed Grunt" not in browser().get(war.url("history/")).text


def test_a_unit_added_for_a_short_report_is_checked_by_that_report(war):
    battle = war.set_up()
    log.reinforce(war.by(), battle=battle, side="home", rank="Leader", is_bought=True, afterwards=True)
    joined = {"joined": tuple(log.field_of(battle).camps["home"].joined), "on_units": 20}
    with pytest.raises(Refusal, match="cannot end with two"):
        war.report(turns=20, home=joined)
    joined["fallen"] = war.units("comets", "Leader")
    with pytest.raises(Refusal, match="cannot have spent 20"):
        war.report(turns=19, home=joined)
    war.report(turns=20, home=joined)
    assert war.now("comets").leader.name == "Leader 2"


def test_the_apps_dice_in_battle_outlive_an_undo(war):
    battle, told = war.set_up(), set()
    blow = taps.Attack(attacker=war.unit("comets", "Leader"), target=war.unit("dogs", "Leader"))
    for _ in range(4):
        told.add(war.tap(blow))
        log.undo_tap(war.by("comets"), battle=battle)
    assert len(told) == 1
    assert "Undid this: Leader of Comets " in browser("dogs").get(battle.get_absolute_url()).text


def test_a_commander_cannot_erase_a_battle_or_fight_their_own_army(war):
    battle = war.set_up()
    war.report(), battles.reopen_report(war.by("dogs"), battle=battle), war.tap(taps.NextTurn())
    log.undo_tap(war.by("dogs"), battle=battle)
    with pytest.raises(Refusal, match="only an organiser can call it off"):
        battles.call_off(war.by("dogs"), battle=battle)
    assert browser("dogs").get(battle.url("report")).context["form"]["ending"].value() == "agreed:home"
    war.report()
    Entrant.objects.filter(slug="kings").update(coach=war.army("dogs").coach)
    with pytest.raises(Refusal, match="Both armies are yours"):
        battles.challenge(war.by("dogs"), home=war.army("dogs"), away=war.army("kings"), at_once=True)


def test_a_report_opened_before_the_last_tap_is_filled_in_again_and_a_departure_shows(war):
    battle, commander, leader = war.set_up(), browser("dogs"), war.unit("dogs", "Leader")
    war.tap(taps.Attack(attacker=war.unit("comets", "Leader"), target=leader, rolls=(6, 1)))
    page = commander.post(
        battle.url("report"), {"seen": battle.version, "ending": "draw:", "turns": 1}, follow=True
    )
    form, fell = (
        {field.name: field.value() or "" for field in page.context["form"]},
        f"{leader.hex[:10]}-fell",
    )
    assert (war.battle().is_over, form[fell], form["ending"], form["turns"]) == (False, True, "draw:", 1)
    commander.post(battle.url("report"), form | {fell: "", f"{war.unit('comets', 'Leader').hex[:10]}-3": ""})
    assert "In the log, Leader of Dogs fell." in commander.get(battle.get_absolute_url()).text


def test_what_was_typed_outlasts_adding_a_unit(war):
    battle, commander = war.set_up(), browser("comets")
    asked = commander.post(battle.url("report"), {"turns": 17, "away-infantry-grunts": 4, "reinforce": "yes"})
    form = commander.post(
        asked.url, {"side": "away", "is_bought": "True", "is_archer": "on"}, follow=True
    ).context["form"]
    assert (form["turns"].value(), form["away-infantry-grunts"].value()) == ("17", "4")


def test_what_was_typed_is_there_each_time_until_a_report_is_saved(war):
    commander = browser("comets")
    url = add_a_unit_from_the_report(war, commander, {"turns": 17})
    commander.post(url, {"side": "away", "is_bought": "False"}, follow=True)

    def turns():
        return commander.get(war.battle().url("report")).context["form"]["turns"].value()

    assert [turns(), turns()] == ["17", "17"]
    log.undo_tap(war.by("comets"), battle=war.battle())
    assert turns() == "17"
    war.report(turns=5, by="dogs")
    battles.reopen_report(war.by("dogs"), battle=war.battle())
    assert turns() == 5


def add_a_unit_from_the_report(war, commander, typed):
    """The log has General 1 of Comets kill the Leader of Dogs. Gives the address that it leads to."""
    battle = war.set_up()
    general, leader = war.unit("comets", "General 1"), war.unit("dogs", "Leader")
    war.tap(taps.Attack(attacker=general, target=leader, rolls=(6, 1)))
    form = {"seen": war.battle().version, "turns": 1, "reinforce": "yes"}
    return commander.post(battle.url("report"), form | typed).url


def test_typed_kills_and_unticked_deaths_outlast_adding_a_unit(war):
    commander, general = browser("comets"), war.unit("comets", "General 1").hex[:10]
    url = add_a_unit_from_the_report(war, commander, {f"{general}-0": 4})
    page = commander.post(url, {"side": "away", "is_bought": "False"}, follow=True)
    assert f'name="{general}-0" value="4"' in page.text
    assert f'name="{general}-3" inputmode' in page.text
    assert not page.context["form"][f"{war.unit('dogs', 'Leader').hex[:10]}-fell"].value()


def test_a_report_that_was_left_half_typed_gives_way_to_later_taps(war):
    commander = browser("comets")
    add_a_unit_from_the_report(war, commander, {"ending": "draw:"})
    war.tap(taps.NextTurn())
    form = commander.get(war.battle().url("report")).context["form"]
    assert (form["turns"].value(), form["ending"].value()) == (2, "draw:")


def test_reopening_a_report_takes_back_the_aftermath(war):
    battle = war.set_up()
    before = war.now("comets"), war.now("dogs")
    war.report(away={"fallen": war.units("dogs", "Leader")})
    war.step("dogs", armies.recruit, rank="Grunt")
    with pytest.raises(Refusal, match="takes an organiser"):
        battles.reopen_report(war.by("comets"), battle=battle)
    battles.reopen_report(war.by("dogs"), battle=battle)
    assert (war.now("comets"), war.now("dogs")) == before
    war.report(winner="away"), war.set_up("dogs", "kings")
    with pytest.raises(Refusal, match="set up a battle since"):
        battles.reopen_report(war.by(), battle=battle)


def test_a_conquered_army_fights_on_unless_the_campaign_says_it_is_out(war):
    war.report(war.set_up(), ending="castle"), war.report(war.set_up("kings", "dogs"))
    assert [row[:2] for row in war.table()] == [(1, "comets"), (2, "kings"), (3, "dogs")]
    change_rules(war.by(), settings={"conquered_are_out": "true"})
    war.report(war.set_up(), ending="castle")
    with pytest.raises(Refusal, match="Dogs are out"):
        war.set_up()


def test_an_ended_campaign_has_a_winner_and_stands_still(war):
    battle = war.set_up()
    with pytest.raises(Refusal, match="still being fought"):
        ending.end_campaign(war.by(), winner=war.army("comets"))
    war.report()
    ending.end_campaign(war.by(), winner=war.army("comets"))
    battles.write_note(war.by("dogs"), battle=battle, army=war.army("dogs"), note="<b>Next time</b>")
    assert "won the campaign" in browser().get(war.url()).text
    assert "&lt;b&gt;Next time" in browser().get(war.url("chronicle/")).text
    for attempt in (
        war.set_up,
        lambda: war.step("dogs", armies.recruit, rank="Grunt"),
        lambda: war.found("late"),
    ):
        with pytest.raises(Refusal, match="has ended"):
            attempt()
    reopen_competition(war.by())
    war.found("late")


def test_the_books_values_are_typed_in_on_one_page_and_hold_from_the_next_battle(war):
    war.set_up()
    organiser, url = browser("organiser"), war.url("rules/change/")
    form = {
        name: field.value()
        for field in organiser.get(url).context["form"]
        for name in (field.name, field.html_initial_name)
    }
    page = organiser.post(url, form | {"chart_0": "1 1 1", "level_points": "5 5"})
    assert "It takes 6 numbers, and that is 3" in page.text
    assert "each higher than the last" in page.text
    organiser.post(
        url, form | {"chart_0": "2, 2, 2, 2, 2, 9", "grunts": "uncounted", "soldier_dice": "6 6 6"}
    )
    blow = taps.Attack(attacker=war.unit("comets", "Leader"), target=war.unit("dogs", "Leader"), rolls=(1, 1))
    assert "column 0: 0 wounds" in war.tap(blow)
    battles.call_off(war.by(), battle=war.battle()), war.set_up()
    assert "column 0: 2 wounds" in war.tap(blow)
    assert war.army("kings").worth == 189


def next_steps(who):
    return [
        (task.title, task.detail) for task in browser(who).get("/").context["tasks"] if not task.is_optional
    ]


@pytest.mark.parametrize(
    ("turns", "ways"), [(5, "Promote a General"), (20, "Promote a General or buy a Leader for 20")]
)
def test_an_army_with_no_leader_is_told_to_replace_him_and_warned_before_it_fights(war, turns, ways):
    war.set_up(), war.report(turns=turns, away={"fallen": war.units("dogs", "Leader")})
    assert next_steps("dogs") == [
        ("Dogs have no Leader", f"{ways}, before the next battle is set up."),
        ("Challenge an army", "Dogs would fight with no Leader."),
    ]
    battles.challenge(war.by("kings"), home=war.army("kings"), away=war.army("dogs"))
    assert next_steps("dogs")[0][0] == "Dogs have no Leader"

    def warned():
        urls = war.url("challenge/"), war.battle().get_absolute_url()
        return ["Dogs have no Leader." in browser("dogs").get(url).text for url in urls]

    assert warned() == [True, True]
    war.step("dogs", armies.promote_general, unit=war.unit("dogs", "General 1"))
    assert (warned(), next_steps("dogs")[0][0]) == ([False, False], "Kings challenge Dogs")


def test_an_army_that_cannot_replace_its_leader_can_still_fight(war):
    officers = tuple(unit.id for unit in war.now("dogs").living if unit.rank in ("Leader", "General"))
    war.set_up(), war.report(away={"fallen": officers})
    assert next_steps("dogs") == [("Challenge an army", "Dogs would fight with no Leader.")]
    assert war.set_up().status == "set-up"


@pytest.mark.parametrize("is_for_report", [False, True])
def test_choosing_a_joining_units_rank_keeps_the_other_choices(war, is_for_report):
    battle, commander = war.set_up(), browser("comets")
    url = battle.url("reinforce") + "?side=away"
    assert f'href="{url}">A unit joins Dogs' in commander.get(battle.url("field")).text
    assert commander.get(url).context["form"]["side"].value() == "away"
    chosen = {"side": "home", "is_bought": "False", "is_archer": "on"}
    url = commander.post(url + "&to-report" * is_for_report, chosen | {"other_rank": "Soldier"}).url
    shown = commander.get(url).context
    assert (shown["rank"], {each.name: each.value() for each in shown["form"]}) == ("Soldier", chosen)
    assert battle.log == []
    landed = commander.post(url, chosen | {"rank": "Soldier", "by_app": "yes"}, follow=True)
    assert landed.redirect_chain[-1][0] == battle.url("report" if is_for_report else "field")
    assert ("joined Comets" in landed.text, bool(landed.context["messages"])) == (True, is_for_report)


def test_the_fallen_are_listed_under_the_number_and_date_of_the_battles_that_had_any(war):
    war.report(war.set_up())
    war.report(war.set_up(), away={"fallen": war.units("dogs", "Grunt 25")})
    war.report(war.set_up())
    shown = browser().get(war.url("fallen/")).text
    assert re.findall(r"Battle (\d) · \d+ \w+ \d{4}", shown) == ["2"]
    assert ("1 Grunt." in shown, "Nobody" in shown) == (True, False)
