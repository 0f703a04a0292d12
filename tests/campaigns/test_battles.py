import re

import pytest

from campaigns.actions import armies, battle_reports, battles, ending, handicap, log
from campaigns.queries.logs import field_of
from league.core.competitions.creating import reopen_competition
from league.core.competitions.house_rules import change_rules
from league.core.models import Entrant
from rules.grunt import taps
from rules.grunt.report import Tally
from rules.refusal import Refusal
from tests.club import browser, set_rules, tasks_of
from tests.forms import form_in, opened

GRUNTS = [f"Grunt {n}" for n in range(1, 26)]


def kills(grunt, name="General 1", **tally):
    return {"tallies": {grunt.unit("comets", name): Tally(**tally)}}


def test_a_challenge_is_answered_by_the_other_commander_and_fixes_both_armies(new_grunt):
    grunt = new_grunt(starting_money=5)
    battles.challenge(grunt.by("comets"), home=grunt.army("comets"), away=grunt.army("dogs"))
    grunt.step("dogs", armies.buy_kit, thing="card")
    with pytest.raises(Refusal, match="Only the commander of Dogs"):
        battles.accept_challenge(grunt.by("comets"), battle=grunt.battle())
    battles.accept_challenge(grunt.by("dogs"), battle=grunt.battle())
    assert (grunt.battle().forces["away"].kit, grunt.now("dogs").kit) == ({"card": 1}, {})
    with pytest.raises(Refusal, match="in a battle"):
        grunt.step("comets", armies.recruit, rank="Grunt")
    with pytest.raises(Refusal, match="Dogs are in another battle"):
        grunt.set_up("kings", "dogs")
    battles.call_off(grunt.by("comets"), battle=grunt.battle())
    assert (grunt.now("dogs").kit, grunt.army("dogs").in_battle) == ({"card": 1}, None)


def test_a_report_brings_points_levels_money_and_worth(grunt):
    grunt.set_up()
    ours = kills(grunt, kills=(3, 0, 0, 1), retreats=1, final_defenders=1) | {
        "markers": 2,
        "card_money": 4,
        "spent": 3,
        "unused_cards": 2,
    }
    grunt.report(
        ending="surrender",
        home=ours,
        away={"fallen": grunt.units("dogs", "Leader", *GRUNTS[:3]), "unused_cards": 9},
    )
    general = grunt.unit("comets", "General 1")
    assert grunt.now("comets").units[general].points == 3 + 2 + 1 + 2 + 1
    with pytest.raises(Refusal, match="new levels first"):
        grunt.step("comets", armies.cash_cards)
    grunt.step("comets", armies.take_level, unit=general, level=2, bonus=0)
    grunt.step("comets", armies.take_level, unit=general, level=3, bonus=1)
    grunt.step("comets", armies.cash_cards)
    risen = grunt.now("comets").units[general]
    assert (risen.attack, risen.defense, risen.hit_points, grunt.army("comets").money) == (
        4,
        4,
        8,
        5 + 2 + 4 - 3 + 2,
    )
    assert grunt.table() == [
        (1, "comets", 1, 339 + 10 + 7),
        (2, "kings", 0, 339),
        (3, "dogs", 0, 339 + 10 - 9 - 18),
    ]
    assert (grunt.army("dogs").money, grunt.army("dogs").due) == (5, "")


@pytest.mark.parametrize(
    ("home", "reason"),
    [
        (lambda grunt: kills(grunt, kills=(0, 1, 0, 0)), "claim 1 Soldier killed, but Dogs lost 0"),
        (lambda grunt: kills(grunt, "Soldier 1", retreats=1), "it is dead"),
        (lambda grunt: {"fallen": grunt.units("comets", "Soldier 1")}, "it is dead"),
        (lambda grunt: kills(grunt, "Grunt 1", retreats=1), "earns no victory points"),
        (lambda grunt: kills(grunt, final_defenders=1), "is a kill too"),
        (lambda grunt: {"spent": 11}, "cannot have spent 11: they came with 5 and earned 5"),
        (lambda grunt: {"odd_turns": -6}, "fewer than 0 turns"),
    ],
)
def test_a_report_that_cannot_be_is_refused_with_the_reason(grunt, home, reason):
    grunt.report(grunt.set_up(), home={"fallen": grunt.units("comets", "Soldier 1")})
    with pytest.raises(Refusal, match=reason):
        grunt.report(grunt.set_up(), home=home(grunt))


def test_a_refused_form_keeps_what_was_typed(grunt):
    battle, key = grunt.set_up(), grunt.unit("comets", "General 1").hex[:10]
    form = {
        "seen": battle.version,
        "ending": "castle:home",
        "turns": 7,
        f"{key}-0": 14,
        "away-infantry-grunts": 13,
    }
    page = browser("comets").post(battle.url("report"), form)
    assert "claim 14 Grunts killed, but Dogs lost 13" in page.text
    assert form_in(page)[f"{key}-0"] == "14"
    browser("comets").post(battle.url("report"), form | {"away-infantry-grunts": 14})
    assert "reported already" in browser("dogs").post(battle.url("report"), form).text
    assert len(grunt.now("dogs").living) == 32


@pytest.mark.parametrize(
    ("grunts", "left", "worth"), [("gone", 20, 319), ("made_up", 25, 349), ("uncounted", 25, 199)]
)
def test_the_three_ways_of_counting_grunts(new_grunt, grunts, left, worth):
    grunt = new_grunt(grunts=grunts)
    grunt.report(grunt.set_up(), home={"fallen": grunt.units("comets", *GRUNTS[:5])})
    assert (sum(unit.is_grunt for unit in grunt.now("comets").living), grunt.army("comets").worth) == (
        left,
        worth,
    )


def test_the_handicap_is_grunts_or_by_agreement_higher_ranks_and_serves_once(grunt):
    grunt.report(grunt.set_up("comets", "kings"), home={"fallen": grunt.units("comets", *GRUNTS[:5])})
    battle, commander = grunt.set_up(), grunt.by("comets")
    assert (battle.handicap.side, battle.handicap.difference, len(battle.forces["home"].extras)) == (
        "home",
        20,
        3,
    )
    with pytest.raises(Refusal, match="agreement of Dogs"):
        handicap.add_higher_rank(commander, battle=battle, rank="Soldier", faces=[4, 4, 4])
    with pytest.raises(Refusal, match="Only the commander of Dogs"):
        handicap.agree_to_ranks(commander, battle=battle)
    handicap.agree_to_ranks(grunt.by("dogs"), battle=battle)
    handicap.add_higher_rank(commander, battle=battle, rank="Soldier", faces=[4, 4, 4])
    with pytest.raises(Refusal, match="only 8 of the handicap is left"):
        handicap.add_higher_rank(commander, battle=battle, rank="Soldier", faces=[3, 3, 3])
    handicap.choose_handicap(commander, battle=battle, archers=1, territory="last")
    soldier, archer = grunt.battle().forces["home"].extras
    assert (soldier.worth, archer.is_archer) == (12, True)
    with pytest.raises(Refusal, match="earns no victory points"):
        grunt.report(home={"tallies": {soldier.id: Tally(retreats=1)}})
    grunt.report(home={"fallen": (archer.id,)})
    assert len(grunt.now("comets").living) == 41


def test_taps_can_be_undone_and_the_log_becomes_the_report(new_grunt):
    grunt = new_grunt(starting_money=6)
    battle, general = grunt.set_up(), grunt.unit("comets", "General 1")
    for name in GRUNTS[:3]:
        grunt.tap(taps.Attack(attacker=general, target=grunt.unit("dogs", name), rolls=(6, 1)))
    log.undo_tap(grunt.by("dogs"), battle=battle)
    assert "draw 1 Battle Card" in grunt.tap(taps.NextTurn())
    log.reinforce(
        grunt.by("dogs"), battle=battle, side="away", rank="Soldier", is_bought=True, faces=[1, 2, 3]
    )
    commander = browser("comets")
    form = {field.name: field.value() or "" for field in commander.get(battle.url("report")).context["form"]}
    commander.post(battle.url("report"), form | {"ending": "draw:"})
    assert grunt.now("comets").units[general].points == 2
    assert (grunt.army("dogs").money, grunt.army("dogs").worth) == (6 + 2 - 6, 339 + 10 - 12 + 6)
    assert "killed Grunt" not in browser().get(grunt.url("history/")).text


def test_a_unit_added_for_a_short_report_is_checked_by_that_report(grunt):
    battle = grunt.set_up()
    log.reinforce(grunt.by(), battle=battle, side="home", rank="Leader", is_bought=True, afterwards=True)
    joined = {"joined": tuple(field_of(battle).camps["home"].joined), "on_units": 20}
    with pytest.raises(Refusal, match="cannot end with two"):
        grunt.report(turns=20, home=joined)
    joined["fallen"] = grunt.units("comets", "Leader")
    with pytest.raises(Refusal, match="cannot have spent 20"):
        grunt.report(turns=19, home=joined)
    grunt.report(turns=20, home=joined)
    assert grunt.now("comets").leader.name == "Leader 2"


def test_the_apps_dice_in_battle_outlive_an_undo(grunt):
    battle, told = grunt.set_up(), set()
    blow = taps.Attack(attacker=grunt.unit("comets", "Leader"), target=grunt.unit("dogs", "Leader"))
    for _ in range(4):
        told.add(grunt.tap(blow))
        log.undo_tap(grunt.by("comets"), battle=battle)
    assert len(told) == 1
    assert "Undid this: Leader of Comets " in browser("dogs").get(battle.get_absolute_url()).text


def test_a_commander_cannot_erase_a_battle_or_fight_their_own_army(grunt):
    battle = grunt.set_up()
    grunt.report()
    battle_reports.reopen_report(grunt.by("dogs"), battle=battle)
    grunt.tap(taps.NextTurn())
    log.undo_tap(grunt.by("dogs"), battle=battle)
    with pytest.raises(Refusal, match="only an organiser can call it off"):
        battles.call_off(grunt.by("dogs"), battle=battle)
    assert browser("dogs").get(battle.url("report")).context["form"]["ending"].value() == "agreed:home"
    grunt.report()
    Entrant.objects.filter(slug="kings").update(coach=grunt.army("dogs").coach)
    with pytest.raises(Refusal, match="Both armies are yours"):
        battles.challenge(grunt.by("dogs"), home=grunt.army("dogs"), away=grunt.army("kings"), at_once=True)


def test_what_was_typed_outlasts_adding_a_unit(grunt):
    battle, commander = grunt.set_up(), browser("comets")
    asked = commander.post(battle.url("report"), {"turns": 17, "away-infantry-grunts": 4, "reinforce": "yes"})
    form = commander.post(
        asked.url, {"side": "away", "is_bought": "True", "is_archer": "on"}, follow=True
    ).context["form"]
    assert (form["turns"].value(), form["away-infantry-grunts"].value()) == ("17", "4")


def test_what_was_typed_is_there_each_time_until_a_report_is_saved(grunt):
    commander = browser("comets")
    url = add_a_unit_from_the_report(grunt, commander, {"turns": 17})
    commander.post(url, {"side": "away", "is_bought": "False"}, follow=True)

    def turns():
        return commander.get(grunt.battle().url("report")).context["form"]["turns"].value()

    assert [turns(), turns()] == ["17", "17"]
    log.undo_tap(grunt.by("comets"), battle=grunt.battle())
    assert turns() == "17"
    grunt.report(turns=5, by="dogs")
    battle_reports.reopen_report(grunt.by("dogs"), battle=grunt.battle())
    assert turns() == 5


def add_a_unit_from_the_report(grunt, commander, typed):
    """The log has General 1 of Comets kill the Leader of Dogs. Gives the address that it leads to."""
    battle = grunt.set_up()
    general, leader = grunt.unit("comets", "General 1"), grunt.unit("dogs", "Leader")
    grunt.tap(taps.Attack(attacker=general, target=leader, rolls=(6, 1)))
    form = {"seen": grunt.battle().version, "turns": 1, "reinforce": "yes"}
    return commander.post(battle.url("report"), form | typed).url


def test_latest_calls_an_unnamed_leader_their_leader(grunt):
    grunt.report(grunt.set_up(), away={"fallen": grunt.units("dogs", "Leader", "General 1")})
    told = [each.told for each in browser().get(grunt.url()).context["latest"].happenings]
    assert "Dogs lost their Leader and General 1." in told


def test_typed_kills_and_unticked_deaths_outlast_adding_a_unit(grunt):
    commander, general = browser("comets"), grunt.unit("comets", "General 1").hex[:10]
    url = add_a_unit_from_the_report(grunt, commander, {f"{general}-0": 4})
    page = commander.post(url, {"side": "away", "is_bought": "False"}, follow=True)
    assert form_in(page)[f"{general}-0"] == "4"
    assert form_in(page).values[f"{general}-3"] == []
    assert not page.context["form"][f"{grunt.unit('dogs', 'Leader').hex[:10]}-fell"].value()


def test_a_report_that_was_left_half_typed_gives_way_to_later_taps(grunt):
    commander = browser("comets")
    add_a_unit_from_the_report(grunt, commander, {"ending": "draw:"})
    grunt.tap(taps.NextTurn())
    form = commander.get(grunt.battle().url("report")).context["form"]
    assert (form["turns"].value(), form["ending"].value()) == (2, "draw:")


def test_reopening_a_report_takes_back_the_aftermath(grunt):
    battle = grunt.set_up()
    before = grunt.now("comets"), grunt.now("dogs")
    grunt.report(away={"fallen": grunt.units("dogs", "Leader")})
    grunt.step("dogs", armies.recruit, rank="Grunt")
    with pytest.raises(Refusal, match="takes an organiser"):
        battle_reports.reopen_report(grunt.by("comets"), battle=battle)
    battle_reports.reopen_report(grunt.by("dogs"), battle=battle)
    assert (grunt.now("comets"), grunt.now("dogs")) == before
    grunt.report(winner="away")
    grunt.set_up("dogs", "kings")
    with pytest.raises(Refusal, match="set up a battle since"):
        battle_reports.reopen_report(grunt.by(), battle=battle)


def test_a_conquered_army_fights_on_unless_the_campaign_says_it_is_out(grunt):
    grunt.report(grunt.set_up(), ending="castle")
    grunt.report(grunt.set_up("kings", "dogs"))
    assert [row[:2] for row in grunt.table()] == [(1, "comets"), (2, "kings"), (3, "dogs")]
    change_rules(grunt.by(), settings={"conquered_are_out": "true"})
    grunt.report(grunt.set_up(), ending="castle")
    with pytest.raises(Refusal, match="Dogs are out"):
        grunt.set_up()


def test_an_ended_campaign_has_a_winner_and_stands_still(grunt):
    battle = grunt.set_up()
    with pytest.raises(Refusal, match="still being fought"):
        ending.end_campaign(grunt.by(), winner=grunt.army("comets"))
    grunt.report()
    ending.end_campaign(grunt.by(), winner=grunt.army("comets"))
    battle_reports.write_note(
        grunt.by("dogs"), battle=battle, army=grunt.army("dogs"), note="<b>Next time</b>"
    )
    assert "won the campaign" in browser().get(grunt.url()).text
    assert "&lt;b&gt;Next time" in browser().get(grunt.url("chronicle/")).text
    for attempt in (
        grunt.set_up,
        lambda: grunt.step("dogs", armies.recruit, rank="Grunt"),
        lambda: grunt.found("late"),
    ):
        with pytest.raises(Refusal, match="has ended"):
            attempt()
    reopen_competition(grunt.by())
    grunt.found("late")


def test_the_books_values_are_typed_in_on_one_page_and_hold_from_the_next_battle(grunt):
    grunt.set_up()
    organiser, url = browser("organiser"), grunt.url("rules/change/")
    form = opened(organiser, url)
    page = form.type(chart_0="1 1 1").save(level_points="5 5")
    assert "It takes 6 numbers, and that is 3" in page.text
    assert "each higher than the last" in page.text
    shown = form.type(chart_0="2, 2, 2, 2, 2, 9", grunts="uncounted", soldier_dice="6 6 6").save()
    assert ("Kings", "worth", "339", "189") in shown.context["preview"].changes
    form_in(shown).save()
    blow = taps.Attack(
        attacker=grunt.unit("comets", "Leader"), target=grunt.unit("dogs", "Leader"), rolls=(1, 1)
    )
    assert "column 0: 0 wounds" in grunt.tap(blow)
    battles.call_off(grunt.by(), battle=grunt.battle())
    grunt.set_up()
    assert "column 0: 2 wounds" in grunt.tap(blow)
    assert grunt.army("kings").worth == 189


def next_steps(who):
    """Besides checking the report."""
    return [
        (task.title, task.detail) for task in tasks_of(who) if not (task.is_optional or task.confirmation)
    ]


@pytest.mark.parametrize(
    ("turns", "ways"), [(5, "Promote a General"), (20, "Promote a General or buy a Leader for 20")]
)
def test_an_army_with_no_leader_is_told_to_replace_it_and_warned_before_it_fights(grunt, turns, ways):
    set_rules(grunt, battles_by="challenges")
    grunt.set_up()
    grunt.report(turns=turns, away={"fallen": grunt.units("dogs", "Leader")})
    assert next_steps("dogs") == [
        ("Dogs have no Leader", f"{ways}, before the next battle is set up."),
        ("Challenge an army", "Dogs would fight with no Leader."),
    ]
    battles.challenge(grunt.by("kings"), home=grunt.army("kings"), away=grunt.army("dogs"))
    assert next_steps("dogs")[0][0] == "Dogs have no Leader"

    def warned():
        urls = grunt.url("challenge/"), grunt.battle().get_absolute_url()
        return ["Dogs have no Leader." in browser("dogs").get(url).text for url in urls]

    assert warned() == [True, True]
    grunt.step("dogs", armies.promote_general, unit=grunt.unit("dogs", "General 1"))
    assert (warned(), next_steps("dogs")[0][0]) == ([False, False], "Kings challenge Dogs")


def test_an_army_that_cannot_replace_its_leader_can_still_fight(grunt):
    set_rules(grunt, battles_by="challenges")
    officers = tuple(unit.id for unit in grunt.now("dogs").living if unit.rank in ("Leader", "General"))
    grunt.set_up()
    grunt.report(away={"fallen": officers})
    assert next_steps("dogs") == [("Challenge an army", "Dogs would fight with no Leader.")]
    assert grunt.set_up().status == "set-up"


@pytest.mark.parametrize("is_for_report", [False, True])
def test_choosing_a_joining_units_rank_keeps_the_other_choices(grunt, is_for_report):
    battle, commander = grunt.set_up(), browser("comets")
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


def test_the_fallen_are_listed_under_the_number_and_date_of_the_battles_that_had_any(grunt):
    grunt.report(grunt.set_up())
    grunt.report(grunt.set_up(), away={"fallen": grunt.units("dogs", "Grunt 25")})
    grunt.report(grunt.set_up())
    shown = browser().get(grunt.url("fallen/")).text
    assert re.findall(r"Battle (\d) · \d+ \w+ \d{4}", shown) == ["2"]
    assert ("1 Grunt." in shown, "Nobody" in shown) == (True, False)
