import pytest

from campaigns.actions import armies, battle_reports, battles, log
from campaigns.queries.logs import field_of
from rules.grunt.report import Tally
from rules.refusal import Refusal
from tests.club import MOST_QUERIES, browser, caught_up, correct, correct_step, undo_correction


def general(grunt):
    unit = grunt.now("comets").units[grunt.unit("comets", "General 1")]
    return unit.level, unit.points, unit.worth


def two_kills(grunt, battle):
    return grunt.change(
        battle, home={"tallies": {grunt.unit("comets", "General 1"): Tally(kills=(2, 0, 0, 0))}}
    )


@pytest.mark.parametrize(("keep", "after", "worth"), [(False, (1, 2, 9), 359), (True, (2, 3, 12), 362)])
def test_a_unit_that_levelled_up_on_a_kill_it_never_made(grunt, keep, after, worth):
    battle = grunt.false_kill()
    before = grunt.now("comets"), grunt.now("dogs")
    (choice,) = correct(grunt, two_kills(grunt, battle), keep).choices
    assert (choice.short, choice.if_reversed, choice.if_kept) == (
        "1 victory point",
        "worth 359, money 10",
        "worth 362, money 10, 1 level gained",
    )
    assert (general(grunt), grunt.army("comets").worth, grunt.battle().home_worth) == (after, worth, 352)
    undo_correction(grunt)
    assert (grunt.now("comets"), grunt.now("dogs")) == before


def test_a_kill_that_was_missed_leaves_a_level_to_take(grunt):
    battle = grunt.false_kill()
    correct(grunt, two_kills(grunt, battle))
    correct(
        grunt,
        grunt.change(battle, home={"tallies": {grunt.unit("comets", "Leader"): Tally(kills=(3, 0, 0, 0))}}),
    )
    grunt.step("comets", armies.take_level, unit=grunt.unit("comets", "Leader"), level=2, bonus=1)
    assert grunt.army("comets").worth == 363


def test_grunts_lost_later_are_still_lost_when_more_fell_earlier(grunt):
    first = grunt.set_up()
    grunt.report()
    grunt.report(grunt.set_up(), away={"fallen": grunt.units("dogs", "Grunt 25")})
    correct(grunt, grunt.change(first, away={"fallen": grunt.units("dogs", "Grunt 24", "Grunt 25")}))
    assert sum(unit.is_grunt for unit in grunt.now("dogs").living) == 22


def test_a_leader_who_did_not_fall_puts_out_the_successor(grunt):
    battle = grunt.set_up()
    grunt.report(away={"fallen": grunt.units("dogs", "Leader")})
    grunt.step("dogs", armies.promote_general, unit=grunt.unit("dogs", "General 1"))
    grunt.report(grunt.set_up())
    (reversed_,) = correct(grunt, grunt.change(battle, away={"fallen": ()})).knock_ons
    assert reversed_.why == "the army still had its Leader"
    assert grunt.now("dogs").leader.battles == 1


def test_money_spent_in_a_later_battle_is_written_off_even_if_it_is_still_being_fought(grunt):
    first = grunt.set_up()
    grunt.report()
    grunt.report(grunt.set_up(), home={"spent": 4})
    grunt.set_up()
    shown = correct(grunt, grunt.change(first, turns=1))
    assert (shown.knock_ons, grunt.now("comets").money) == ([], 2)
    grunt.report(turns=1, home={"spent": 7})
    assert grunt.now("comets").money == 0
    undo_correction(grunt)
    assert (grunt.now("comets").money, grunt.now("dogs").money) == (0, 11)
    assert not grunt.campaign.actions.filter(is_live=True, summary__contains="Written off").exists()


def test_a_withdrawn_battle_goes_back_in_where_it_was(grunt):
    battle = grunt.false_kill()
    correct(grunt, grunt.withdrawal(battle))
    assert (general(grunt), grunt.table()[-1]) == ((1, 0, 9), (3, "dogs", 0, 339))
    assert "Its report was withdrawn" in browser("dogs").get(battle.get_absolute_url()).text
    with pytest.raises(Refusal, match="Only an organiser"):
        battles.call_off(grunt.by("dogs"), battle=battle)
    grunt.set_up("dogs", "kings")
    shown = correct(grunt, grunt.change(battle, winner="away"))
    assert "Dogs v Kings is under way" in shown.notes[0]
    assert (grunt.army("dogs").battles, grunt.army("dogs").in_battle, general(grunt)) == (
        1,
        grunt.battle().uuid,
        (1, 3, 9),
    )
    assert grunt.army("comets").due == "Choose bonuses for new levels"


def test_leaving_a_withdrawn_battle_out_does_not_stop_its_being_restored(grunt):
    battle = grunt.false_kill()
    before = grunt.now("comets")
    correct(grunt, grunt.withdrawal(battle))
    battles.call_off(grunt.by(), battle=battle)
    assert undo_correction(grunt).notes[0].startswith("Stands again: General 1 reached level 2")
    assert grunt.now("comets") == before


def test_the_other_commander_confirms_a_report(grunt):
    battle = grunt.set_up()
    grunt.report(by="comets")
    assert "Check the report" in browser("dogs").get("/").text
    browser("dogs").post(battle.url("answer"), {"do": "confirm", "seen": grunt.battle().version})
    assert "Agreed" in browser().get(battle.get_absolute_url()).text


def dispute(grunt):
    battle = grunt.set_up()
    grunt.report(by="comets")
    url = battle.get_absolute_url()
    asking = grunt.url(f"history/{browser('dogs').get(url).context['reported'].pk}/?next={url}")
    assert f'href="{asking}"' in browser("dogs").get(url).text
    assert browser("dogs").post(asking, {"reason": "It was a draw"}).url == url
    return url


def test_a_disputed_report_says_so_to_both_commanders(grunt):
    url = dispute(grunt)
    for who, task in {"dogs": "You dispute the report", "comets": "Dogs dispute the report"}.items():
        shown, home = browser(who).get(url).text, browser(who).get("/").text
        assert ">Disputed<" in shown
        assert '<p class="typed">It was a draw</p>' in shown
        assert "Is this report right?" not in shown
        assert ("It was right after all" in shown) == (who == "dogs")
        assert (task in home, "Check the report" in home) == (True, False)
        # It waits for an organiser.
        assert task not in browser(who).get("/to-do/").text


def test_a_report_that_is_let_stand_is_not_asked_about_again_until_it_changes(grunt):
    url = dispute(grunt)
    browser("organiser").post(grunt.campaign.url("let-stand"), {"appeal": grunt.campaign.appeals.get().pk})

    def seen():
        shown = browser("dogs").get(url).text + browser("dogs").get("/").text
        marks = (">Disputed<", "Settled by an organiser", "Is this report right?", "Check the report")
        return [mark in shown for mark in marks]

    assert seen() == [False, True, False, False]
    correct(grunt, grunt.change(grunt.battle(), turns=6))
    assert seen() == [False, False, True, True]


def test_confirming_a_report_drops_ones_own_dispute(grunt):
    dispute(grunt)
    battle_reports.confirm_report(grunt.by("dogs"), battle=grunt.battle(), seen=grunt.battle().version)
    assert not grunt.campaign.appeals.exists()


def test_a_request_for_a_correction_leads_back_only_within_the_campaign(grunt):
    dispute(grunt)
    asking = grunt.url(f"history/{grunt.campaign.appeals.get().action_id}/")
    assert browser("dogs").post(f"{asking}?next=//elsewhere.test/", {"reason": "A draw"}).url == asking


def test_a_mistyped_muster_is_changed_but_not_withdrawn_once_the_army_has_fought(grunt):
    grunt.false_kill()
    muster = grunt.army("comets").actions.get(verb="muster_army")
    with pytest.raises(Refusal, match="has marched to a battle"):
        correct_step(grunt, muster)
    fields = browser("organiser").get(grunt.url(f"history/{muster.pk}/")).context["form"].fields
    correct_step(grunt, muster, **{name: field.initial for name, field in fields.items()} | {"u0-0": 8})
    correct_step(grunt, grunt.army("comets").actions.get(verb="take_level"), bonus=1)
    assert (grunt.now("comets").leader.attack, general(grunt)) == (8, (2, 3, 13))


def test_a_commander_asks_for_a_battle_to_be_corrected(grunt):
    battle = grunt.false_kill()
    reported = browser("dogs").get(battle.get_absolute_url()).context["reported"]
    browser("dogs").post(grunt.url(f"history/{reported.pk}/"), {"reason": "Only two"})
    (matter,) = browser("organiser").get(grunt.url("desk/")).context["piles"]["Disputed"]
    correct_it, let_stand = matter.buttons
    assert correct_it.url == battle.url("correct")
    browser("organiser").post(let_stand.url, let_stand.sends)
    assert not grunt.campaign.appeals.exists()


def test_an_army_whose_replaced_leader_comes_back_can_still_fight(new_grunt):
    grunt = new_grunt(starting_money=30)
    first = grunt.set_up()
    grunt.report(away={"fallen": grunt.units("dogs", "Leader")})
    second = grunt.set_up()
    log.reinforce(grunt.by(), battle=second, side="away", rank="Leader", is_bought=True, afterwards=True)
    grunt.report(away={"joined": tuple(field_of(second).camps["away"].joined), "on_units": 20})
    first.refresh_from_db()
    correct(grunt, grunt.withdrawal(first), keep=True)
    assert [unit.name for unit in grunt.now("dogs").living if unit.rank == "Leader"] == ["Leader"]
    grunt.report(grunt.set_up())
    assert grunt.battle().is_over


def test_a_later_battle_says_what_a_correction_has_changed_since(grunt, django_assert_max_num_queries):
    first = grunt.set_up()
    grunt.report()
    second = grunt.set_up("comets", "kings")
    grunt.report()
    grunt.report(bystanders := grunt.set_up("dogs", "kings"))
    fallen = grunt.units("comets", "General 1", "Grunt 25")
    correct(grunt, grunt.change(first, home={"fallen": fallen, "card_money": 19}))
    made, commander = grunt.campaign.corrections.get(), caught_up(browser("comets"))

    def changed_since(battle):
        caught_up(commander)
        with django_assert_max_num_queries(MOST_QUERIES):
            return commander.get(battle.get_absolute_url()).context["changed_since"]

    assert changed_since(second).changes == [
        "General 1 of Comets was already dead.",
        "Comets would have had 24 Infantry Grunts, not 25 Infantry Grunts.",
        "Comets would have come with 24 money, not 5.",
    ]
    for url in (second.get_absolute_url(), grunt.army("comets").url("spoils")):
        with django_assert_max_num_queries(MOST_QUERIES):
            assert f'<a class="go" href="{made.get_absolute_url()}">' in commander.get(url).text
    assert (changed_since(first), changed_since(bystanders)) == (None, None)
    afterwards = grunt.set_up()
    assert changed_since(afterwards) is None
    undo_correction(grunt)
    assert changed_since(second) is None
    assert changed_since(afterwards).changes[0] == "Comets would also have had General 1."
    assert changed_since(afterwards).corrections == [grunt.campaign.corrections.last()]


def test_a_correction_that_also_reverses_a_step_is_linked_once(grunt):
    first = grunt.false_kill()
    correct(grunt, grunt.change(first, home={"tallies": {}}), keep=False)
    page = browser("comets").get(grunt.battle().get_absolute_url())
    assert page.context["changed_since"].corrections == [grunt.campaign.corrections.get()]


def test_a_choice_about_money_shows_the_money_and_what_it_bought(new_grunt):
    grunt = new_grunt(marker_price=4)
    first = grunt.set_up()
    grunt.report()
    grunt.step("comets", armies.buy_kit, thing="marker")
    shown = correct(grunt, grunt.change(first, turns=3))
    assert [(each.if_reversed, each.if_kept) for each in shown.choices] == [
        ("worth 349, money 3", "worth 349, money 0, 1 marker")
    ]
    assert (grunt.now("comets").money, grunt.now("comets").kit) == (3, {})


def test_a_preview_counts_the_handicaps_dead_apart_from_the_armys(grunt):
    grunt.set_up()
    grunt.report(away={"fallen": grunt.units("dogs", "General 1")})
    battle = grunt.set_up()
    grunt.report()
    fallen = (*grunt.units("dogs", "Soldier 1", "Grunt 24", "Grunt 25"), battle.forces["away"].extras[0].id)
    changes = {
        what: now for _, what, _, now in correct(grunt, grunt.change(battle, away={"fallen": fallen})).changes
    }
    assert changes["The fallen of Dogs"] == "Soldier 1 and 2 Infantry Grunts"
    assert changes["Handicap figures lost by Dogs"] == "1 Infantry Grunt"
    assert "<p>Soldier 1 and 2 Grunts." in browser().get(battle.get_absolute_url()).text
