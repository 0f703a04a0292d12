"""No form saves over what its sender has not seen, and none loses what was typed."""

import pytest

from campaigns.actions import armies, battle_reports, handicap, log
from campaigns.queries import disputes
from league.core.competitions.house_rules import change_rules
from league.core.corrections import appeals
from league.core.models import Entrant
from rules.grunt import taps
from rules.refusal import Refusal
from tests.club import browser, correct, tasks_of, undo_correction
from tests.forms import form_in, opened
from tests.snapshots import built_once

WON = {"ending": "agreed:home", "turns": 5}
GRID = {f"u{row}-{column}": 4 for row in range(21) for column in range(3)}


def box(grunt, slug, name, part):
    return f"{grunt.unit(slug, name).hex[:10]}-{part}"


def differences(page):
    assert page.status_code == 409
    return {each.label: each.now for each in page.context["filled"].differences}


def titles(who):
    return [task.title for task in tasks_of(who)]


@pytest.fixture
@built_once
def uneven(grunt):
    """Comets get a handicap of 50, and may take higher ranks."""
    grunt.fight("comets", "kings", home_infantry_grunts=10)
    handicap.agree_to_ranks(grunt.by(), battle=grunt.set_up())
    return grunt.battle()


@pytest.fixture
@built_once
def late(grunt):
    grunt.found("late")
    return grunt.army("late").url("muster")


def test_a_battle_is_arranged_for_the_army_that_is_chosen(grunt):
    form = opened(browser("organiser"), grunt.url("challenge/"))
    form.type(home=grunt.army("dogs").pk, away=grunt.army("kings").pk).save(at_once="yes")
    assert str(grunt.battle()) == "Dogs v Kings"


def test_choosing_the_challenger_arranges_nothing_and_keeps_the_opponent(grunt):
    form = opened(browser("organiser"), grunt.url("challenge/"))
    form = form_in(form.type(home=grunt.army("dogs").pk, away=grunt.army("kings").pk).save(choose="yes"))
    assert (form["home"], form["away"]) == (str(grunt.army("dogs").pk), str(grunt.army("kings").pk))
    assert not grunt.campaign.battles.exists()


def test_a_newly_chosen_army_with_no_leader_is_warned_of_first(grunt):
    grunt.fight(**{box(grunt, "dogs", "Leader", "fell"): "on"})
    form = opened(browser("organiser"), grunt.url("challenge/"))
    page = form.type(home=grunt.army("dogs").pk, away=grunt.army("kings").pk).save(at_once="yes")
    assert ("Dogs have no Leader." in page.text, grunt.campaign.battles.count()) == (True, 1)
    form_in(page).save(at_once="yes")
    assert str(grunt.battle()) == "Dogs v Kings"


def test_no_other_army_stands_in_for_a_challenger_that_is_out(new_grunt):
    grunt = new_grunt(conquered_are_out="true")
    form = opened(browser("organiser"), grunt.url(f"challenge/?home={grunt.army('dogs').pk}"))
    grunt.fight(ending="castle:home")
    assert "can no longer fight" in form.type(away=grunt.army("kings").pk).save(at_once="yes").text
    assert grunt.campaign.battles.count() == 1


def test_a_report_takes_in_later_taps_and_keeps_what_was_typed(grunt):
    battle = grunt.set_up()
    form = opened(browser("dogs"), battle.url("report"))
    form.type(**WON, **{box(grunt, "comets", "Soldier 1", "fell"): "on", "away-markers": 2})
    grunt.tap(
        taps.Attack(
            attacker=grunt.unit("comets", "Leader"), target=grunt.unit("dogs", "Leader"), rolls=(6, 1)
        )
    )
    page = form.save()
    told = differences(page)
    assert (told["Leader of Dogs"], told["Leader of Comets"]) == ("fell", "1 Leader")
    assert ("The log" in told, grunt.battle().is_over) == (True, False)
    form_in(page).save()
    assert (grunt.now("dogs").leader, grunt.now("dogs").money) == (None, 7)
    assert (grunt.now("comets").leader.points, len(grunt.now("comets").living)) == (2, 45)


def test_a_report_is_not_saved_over_a_handicap_that_has_changed(grunt, uneven):
    form = opened(browser("dogs"), uneven.url("report")).type(**WON)
    handicap.choose_handicap(grunt.by("comets"), battle=uneven, archers=3, territory="last")
    assert differences(form.save()) == {"The handicap of Comets": "5 Infantry Grunts and 3 Archer Grunts"}


def test_a_report_that_agrees_confirms_and_one_that_does_not_says_where(grunt):
    battle, boxes = grunt.set_up(), WON | {"away-infantry-grunts": 2}
    first, second = (opened(browser(who), battle.url("report")).type(**boxes) for who in ("comets", "dogs"))
    first.save()
    page = second.type(turns=6).save()
    assert "Turns: 5 in that report, and 6 in yours." in page.text
    assert (form_in(page)["turns"], grunt.battle().away_agrees) == ("6", False)
    assert form_in(page).type(turns=5).save().status_code == 302
    assert (grunt.battle().home_agrees, grunt.battle().away_agrees, grunt.army("dogs").battles) == (
        True,
        True,
        1,
    )


def test_a_refused_report_lists_every_mistake_at_once(grunt):
    form = opened(browser("comets"), grunt.set_up().url("report"))
    wrong = {
        box(grunt, "comets", "General 1", 0): 3,
        box(grunt, "comets", "General 2", 5): 1,
        box(grunt, "dogs", "Leader", 1): 1,
        "home-spent": 9,
        "away-markers": "many",
    }
    shown = form.type(turns=5, **wrong).save().context["form"]
    assert set(shown.errors) == {"__all__", "ending", "away-markers"}
    assert list(shown.non_field_errors()) == [
        "A final defender is a kill too, so add it to the kills of General 2.",
        "Comets claim 3 Grunts killed, but Dogs lost 0.",
        "Comets cannot have spent 9: they came with 0 and earned 5.",
        "Dogs claim 1 Soldier killed, but Comets lost 0.",
    ]


def test_a_correction_does_not_undo_another_that_it_never_showed(grunt):
    battle = grunt.fight()
    form = opened(browser("organiser"), battle.url("correct")).type(turns=7)
    grunt.correct_on_its_page(battle, away_infantry_grunts=3)
    page = form.save()
    assert differences(page) == {"Dogs, Infantry Grunts lost, of 25": "3"}
    form_in(form_in(page).save()).type(why="Seven turns").save(apply="yes")
    assert (grunt.battle().report.turns, grunt.grunts("dogs")) == (7, (22, 0))


def test_reopening_lists_the_steps_that_it_takes_back_and_takes_no_other(grunt):
    battle = grunt.fight()
    grunt.step("dogs", armies.recruit, rank="Grunt")
    page = browser("organiser").get(battle.get_absolute_url())
    assert "<b>Dogs:</b> Recruited 1 Grunt for 3." in page.text
    grunt.step("comets", armies.buy_kit, thing="card")
    form = form_in(page, "reopen")
    assert "Bought a Battle Card" in form.client.get(form.save(do="reopen").url).text
    assert grunt.battle().is_over


def test_calling_off_drops_no_tap_that_came_after_the_page(grunt):
    form = opened(browser("organiser"), grunt.set_up().get_absolute_url(), "call-off")
    grunt.tap(taps.NextTurn())
    form.save(do="call-off")
    assert len(grunt.battle().log) == 1


def test_nothing_is_bought_at_a_price_that_was_not_shown(new_grunt):
    grunt = new_grunt(starting_money=20)
    form = opened(browser("dogs"), grunt.army("dogs").url("aftermath"), "kit:card")
    change_rules(grunt.by(), settings={"card_price": "15"})
    assert "Price of a Battle Card” from 2 to 15" in form.save(do="kit:card").text
    assert grunt.army("dogs").money == 20


def test_two_people_naming_units_lose_no_name(grunt):
    url = grunt.army("dogs").url("describe")
    mine, theirs = opened(browser("dogs"), url), opened(browser("organiser"), url)
    theirs.type(archers=4, **{f"name-{grunt.unit('dogs', 'General 1')}": "Rook"}).save()
    page = mine.type(**{f"name-{grunt.unit('dogs', 'Leader')}": "Queen"}).save()
    assert sorted(differences(page).values()) == ["4", "Rook"]
    form_in(page).save()
    assert ([unit.name for unit in grunt.now("dogs").living[:2]], grunt.grunts("dogs")) == (
        ["Queen", "Rook"],
        (21, 4),
    )


def test_money_is_not_adjusted_twice_for_one_slip(grunt):
    first, second = (opened(browser("organiser"), grunt.army("dogs").url("adjust")) for _ in range(2))
    first.type(change=5, reason="A lost card").save()
    assert differences(second.type(change=5, reason="The card").save()) == {"The money of Dogs": "5"}
    assert grunt.army("dogs").money == 5


def test_an_account_of_a_battle_is_not_written_over_unseen(grunt):
    battle = grunt.fight()
    form = opened(browser("dogs"), battle.url("note"))
    battle_reports.write_note(grunt.by(), battle=battle, army=grunt.army("dogs"), note="We ran.")
    assert list(differences(form.type(note="We stood.").save()).values()) == ["We ran."]


def test_adding_a_soldier_to_the_handicap_keeps_the_other_choices(grunt, uneven):
    def soldier(form, **choices):
        form.type(**choices, **{f"soldier-u0-{n}": 2 for n in range(3)}).save(rank="Soldier")
        return opened(form.client, uneven.url("handicap"))

    form = soldier(opened(browser("comets"), uneven.url("handicap")), archers=3, territory="last")
    (first,) = form.options["archer"]
    form = soldier(form, archer=first)
    assert (form["archers"], form["territory"], form.values["archer"]) == ("3", "last", [first])
    form = form_in(form.type(archers=2, **{"general-u0-0": 7}).save(rank="General"))
    assert (form["archers"], form["general-u0-0"], len(grunt.battle().handicap.ranks)) == ("2", "7", 2)
    form.save(do="drop")
    assert [unit.is_archer for unit in grunt.battle().forces["home"].extras[:4]] == [True, True, True, False]


def test_a_handicap_is_not_taken_or_dropped_unseen(grunt, uneven):
    form = opened(browser("comets"), uneven.url("handicap")).type(territory="first")
    handicap.add_higher_rank(grunt.by(), battle=uneven, rank="Soldier", faces=[1, 1, 1])
    for button in ("choose", "drop"):
        assert differences(form.save(do=button)) == {"Higher ranks": "Extra Soldier 1, worth 3"}
    assert (len(grunt.battle().handicap.ranks), grunt.battle().territory) == (1, "")


def test_one_die_of_a_muster_is_fixed_and_nothing_else_is_lost(new_grunt):
    grunt = new_grunt(starting_money=3)
    grunt.name("dogs", "General 1", name="Rook", figure="Red")
    grunt.train("dogs", 10)
    grunt.step("dogs", armies.recruit, rank="Grunt")
    change_rules(grunt.by(), settings={"general_dice": "2 2 2"})
    commander, url = browser("dogs"), grunt.army("dogs").url("muster")
    assert f'href="{url}"' in commander.get(grunt.army("dogs").get_absolute_url()).text
    opened(commander, url).type(**{"u1-0": 6}).save()
    rook = grunt.now("dogs").units[grunt.unit("dogs", "Rook")]
    assert (rook.attack, rook.figure, grunt.grunts("dogs"), grunt.army("dogs").worth) == (
        6,
        "Red",
        (16, 10),
        348,
    )
    assert grunt.campaign.actions.last().summary.endswith("Changed the Attack of Rook from 3 to 6.")


def test_a_commander_fixes_no_muster_that_the_app_rolled_or_that_has_fought(grunt, late):
    grunt.step("late", armies.muster_army)
    grunt.fight()
    for slug, reason in (("late", "that roll stands"), ("dogs", "have gone into battle")):
        with pytest.raises(Refusal, match=reason):
            grunt.step(slug, armies.fix_muster, faces=[4] * 63)
    with pytest.raises(Refusal, match="Only the commander of Kings"):
        grunt.step("kings", armies.fix_muster, by="dogs", faces=[4] * 63)


def test_undoing_a_muster_keeps_its_grid_and_its_names(grunt):
    grunt.name("dogs", "General 1", name="Rook")
    grunt.train("dogs", 10)
    grunt.undo("dogs")
    form = opened(browser("dogs"), grunt.army("dogs").url("muster"))
    assert {form[name] for name in GRID} == {"3"}
    form.type(**{"u1-0": 6}).save()
    assert (grunt.now("dogs").units[grunt.unit("dogs", "Rook")].attack, grunt.grunts("dogs")) == (6, (15, 10))


def test_a_muster_typed_on_two_phones_keeps_the_second_grid(grunt, late):
    form = opened(browser("late"), late).type(**GRID)
    grunt.step("late", armies.muster_army, by="organiser", faces=[3] + [4] * 62)
    page = form.save()
    assert (differences(page), grunt.now("late").leader.attack) == ({"Leader": "3/4/4"}, 3)
    assert {form_in(page)[name] for name in GRID} == {"4"}


def test_a_muster_is_not_typed_into_an_army_of_another_shape(grunt, late):
    form = opened(browser("late"), late).type(**GRID)
    change_rules(grunt.by(), settings={"new_army": "6 14 25"})
    assert "6 Generals" in differences(form.save())["A new army"]


def dispute(grunt, battle, slug="dogs"):
    report = grunt.campaign.actions.get(subject=battle.uuid, verb=disputes.REPORT, is_live=True)
    appeals.ask_for_correction(grunt.by(slug), entrant=grunt.army(slug), step=report, reason="Not so")


@pytest.mark.parametrize("how", ["reopened", "corrected"])
def test_whoever_disputed_a_report_is_asked_to_check_it_once_it_changes(grunt, how):
    battle = grunt.set_up()
    grunt.report(by="comets")
    dispute(grunt, battle)
    if how == "reopened":
        battle_reports.reopen_report(grunt.by("comets"), battle=battle)
        grunt.report(grunt.battle(), turns=6, by="comets")
    grunt.fight("dogs", "kings")
    if how == "corrected":
        correct(grunt, grunt.change(battle, turns=6))
    assert "Check the changed report" in titles("dogs")
    assert "Dogs dispute the report" not in titles("comets")
    page = browser("dogs").get(battle.get_absolute_url())
    assert "changed since you disputed it" in page.text
    form_in(page, "confirm").save(do="confirm")
    assert "Check the changed report" not in titles("dogs")


def test_a_correction_to_an_older_battle_asks_both_commanders_to_check_it(grunt):
    battle = grunt.fight()
    grunt.fight()
    correct(grunt, grunt.change(battle, turns=6))
    for who in ("comets", "dogs"):
        assert battle.get_absolute_url() in [task.url for task in tasks_of(who)]


def test_undoing_a_correction_brings_back_the_confirmation_and_the_dispute(grunt):
    battle = grunt.set_up()
    grunt.report(by="comets")
    dispute(grunt, battle)
    correct(grunt, grunt.change(battle, turns=6))
    undo_correction(grunt)
    assert (grunt.battle().home_agrees, "You dispute the report" in titles("dogs")) == (True, True)


def test_a_ruling_outlasts_a_correction_to_an_earlier_battle(grunt):
    first, second = grunt.fight(), grunt.fight(home_spent=10)
    dispute(grunt, second)
    appeals.let_stand(grunt.by(), appeal=grunt.campaign.appeals.get())
    assert correct(grunt, grunt.change(first, turns=1)).knock_ons
    assert "Settled by an organiser" in browser("dogs").get(second.get_absolute_url()).text


def test_the_log_of_a_changed_report_says_that_they_differ(grunt):
    battle = grunt.set_up()
    log.record_tap(grunt.by(), battle=battle, tap=taps.Wounds(unit=grunt.unit("dogs", "Leader"), change=3))
    opened(browser("comets"), battle.url("report")).type(ending="draw:").save()
    assert "differs from the log" not in browser().get(battle.url("field")).text
    grunt.correct_on_its_page(battle, **{box(grunt, "dogs", "Leader", "fell"): None})
    for url in (battle.url("field"), battle.get_absolute_url()):
        assert "Leader of Dogs: alive in the report, and dead in the log." in browser().get(url).text


def test_an_opponent_who_stands_in_can_use_the_handicap_page(grunt, uneven):
    Entrant.objects.filter(slug="comets").update(opponent_may_act=True)
    opened(browser("dogs"), uneven.url("handicap")).type(territory="first").save(by_app="General")
    assert (len(grunt.battle().handicap.ranks), grunt.battle().territory) == (1, "first")
