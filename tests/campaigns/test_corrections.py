import pytest

from campaigns.actions import armies, battles, log
from rules.grunt.report import Tally
from rules.refusal import Refusal
from tests.club import browser, correct, correct_step, undo_correction


def general(war):
    unit = war.now("comets").units[war.unit("comets", "General 1")]
    return unit.level, unit.points, unit.worth


def two_kills(war, battle):
    return war.change(battle, home={"tallies": {war.unit("comets", "General 1"): Tally(kills=(2, 0, 0, 0))}})


@pytest.mark.parametrize(("keep", "after", "worth"), [(False, (1, 2, 9), 359), (True, (2, 3, 12), 362)])
def test_a_unit_that_levelled_up_on_a_kill_it_never_made(war, keep, after, worth):
    battle = war.false_kill()
    before = war.now("comets"), war.now("dogs")
    (choice,) = correct(war, two_kills(war, battle), keep).choices
    assert (choice.short, choice.if_reversed, choice.if_kept) == (
        "1 victory point",
        "worth 359, money 10",
        "worth 362, money 10, 1 level gained",
    )
    assert (general(war), war.army("comets").worth, war.battle().home_worth) == (after, worth, 352)
    undo_correction(war)
    assert (war.now("comets"), war.now("dogs")) == before


def test_a_kill_that_was_missed_leaves_a_level_to_take(war):
    battle = war.false_kill()
    correct(war, two_kills(war, battle))
    correct(
        war, war.change(battle, home={"tallies": {war.unit("comets", "Leader"): Tally(kills=(3, 0, 0, 0))}})
    )
    war.step("comets", armies.take_level, unit=war.unit("comets", "Leader"), level=2, bonus=1)
    assert war.army("comets").worth == 363


def test_grunts_lost_later_are_still_lost_when_more_fell_earlier(war):
    first = war.set_up()
    war.report(), war.report(war.set_up(), away={"fallen": war.units("dogs", "Grunt 25")})
    correct(war, war.change(first, away={"fallen": war.units("dogs", "Grunt 24", "Grunt 25")}))
    assert sum(unit.is_grunt for unit in war.now("dogs").living) == 22


def test_a_leader_who_did_not_fall_puts_out_his_successor(war):
    battle = war.set_up()
    war.report(away={"fallen": war.units("dogs", "Leader")})
    war.step("dogs", armies.promote_general, unit=war.unit("dogs", "General 1")), war.report(war.set_up())
    (reversed_,) = correct(war, war.change(battle, away={"fallen": ()})).knock_ons
    assert reversed_.why == "the army still had its Leader"
    assert war.now("dogs").leader.battles == 1


def test_money_spent_in_a_later_battle_is_written_off_even_if_it_is_still_being_fought(war):
    first = war.set_up()
    war.report(), war.report(war.set_up(), home={"spent": 4}), war.set_up()
    shown = correct(war, war.change(first, turns=1))
    assert (shown.knock_ons, war.now("comets").money) == ([], 2)
    war.report(turns=1, home={"spent": 7})
    assert war.now("comets").money == 0
    undo_correction(war)
    assert (war.now("comets").money, war.now("dogs").money) == (0, 11)
    assert not war.campaign.actions.filter(is_live=True, summary__contains="Written off").exists()


def test_a_withdrawn_battle_goes_back_in_where_it_was(war):
    battle = war.false_kill()
    correct(war, war.withdrawal(battle))
    assert (general(war), war.table()[-1]) == ((1, 0, 9), (3, "dogs", 0, 339))
    assert "Its report was withdrawn" in browser("dogs").get(battle.get_absolute_url()).text
    with pytest.raises(Refusal, match="Only an organiser"):
        battles.call_off(war.by("dogs"), battle=battle)
    war.set_up("dogs", "kings")
    shown = correct(war, war.change(battle, winner="away"))
    assert "Dogs v Kings is under way" in shown.notes[0]
    assert (war.army("dogs").battles, war.army("dogs").in_battle, general(war)) == (
        1,
        war.battle().uuid,
        (1, 3, 9),
    )
    assert war.army("comets").due == "Choose bonuses for new levels"


def test_leaving_a_withdrawn_battle_out_does_not_stop_its_being_restored(war):
    battle = war.false_kill()
    before = war.now("comets")
    correct(war, war.withdrawal(battle)), battles.call_off(war.by(), battle=battle)
    assert undo_correction(war).notes[0].startswith("Stands again: General 1 reached level 2")
    assert war.now("comets") == before


def test_the_other_commander_confirms_a_report(war):
    battle = war.set_up()
    war.report(by="comets")
    assert "Check the report" in browser("dogs").get("/").text
    browser("dogs").post(battle.url("answer"), {"do": "confirm", "seen": war.battle().version})
    assert "Agreed" in browser().get(battle.get_absolute_url()).text


def dispute(war):
    battle = war.set_up()
    war.report(by="comets")
    url = battle.get_absolute_url()
    asking = war.url(f"history/{browser('dogs').get(url).context['reported'].pk}/?next={url}")
    assert f'href="{asking}"' in browser("dogs").get(url).text
    assert browser("dogs").post(asking, {"reason": "It was a draw"}).url == url
    return url


def test_a_disputed_report_says_so_to_both_commanders(war):
    url = dispute(war)
    for who, task in {"dogs": "You dispute the report", "comets": "Dogs dispute the report"}.items():
        shown, home = browser(who).get(url).text, browser(who).get("/").text
        assert ">Disputed<" in shown
        assert '<p class="typed">It was a draw</p>' in shown
        assert "Is this report right?" not in shown
        assert ("It was right after all" in shown) == (who == "dogs")
        assert (task in home, "Check the report" in home) == (True, False)


def test_a_report_that_is_let_stand_is_not_asked_about_again_until_it_changes(war):
    url = dispute(war)
    browser("organiser").post(war.campaign.url("let-stand"), {"appeal": war.campaign.appeals.get().pk})

    def seen():
        shown = browser("dogs").get(url).text + browser("dogs").get("/").text
        marks = (">Disputed<", "Settled by an organiser", "Is this report right?", "Check the report")
        return [mark in shown for mark in marks]

    assert seen() == [False, True, False, False]
    correct(war, war.change(war.battle(), turns=6))
    assert seen() == [False, False, True, True]


def test_confirming_a_report_drops_ones_own_dispute(war):
    dispute(war)
    battles.confirm_report(war.by("dogs"), battle=war.battle(), seen=war.battle().version)
    assert not war.campaign.appeals.exists()


def test_a_request_for_a_correction_leads_back_only_within_the_campaign(war):
    dispute(war)
    asking = war.url(f"history/{war.campaign.appeals.get().action_id}/")
    assert browser("dogs").post(f"{asking}?next=//elsewhere.test/", {"reason": "A draw"}).url == asking


def test_a_mistyped_muster_is_changed_but_not_withdrawn_once_the_army_has_fought(war):
    war.false_kill()
    muster = war.army("comets").actions.get(verb="muster_army")
    with pytest.raises(Refusal, match="has marched to a battle"):
        correct_step(war, muster)
    fields = browser("organiser").get(war.url(f"history/{muster.pk}/")).context["form"].fields
    correct_step(war, muster, **{name: field.initial for name, field in fields.items()} | {"u0-0": 8})
    correct_step(war, war.army("comets").actions.get(verb="take_level"), bonus=1)
    assert (war.now("comets").leader.attack, general(war)) == (8, (2, 3, 13))


def test_a_commander_asks_for_a_battle_to_be_corrected(war):
    battle = war.false_kill()
    reported = browser("dogs").get(battle.get_absolute_url()).context["reported"]
    browser("dogs").post(war.url(f"history/{reported.pk}/"), {"reason": "Only two"})
    (matter,) = browser("organiser").get(war.url("desk/")).context["piles"]["Disputed"]
    correct_it, let_stand = matter.buttons
    assert correct_it.url == battle.url("correct")
    browser("organiser").post(let_stand.url, let_stand.sends)
    assert not war.campaign.appeals.exists()


def test_an_army_whose_replaced_leader_comes_back_can_still_fight(new_war):
    war = new_war(starting_money=30)
    first = war.set_up()
    war.report(away={"fallen": war.units("dogs", "Leader")})
    second = war.set_up()
    log.reinforce(war.by(), battle=second, side="away", rank="Leader", is_bought=True, afterwards=True)
    war.report(away={"joined": tuple(log.field_of(second).camps["away"].joined), "on_units": 20})
    first.refresh_from_db()
    correct(war, war.withdrawal(first), keep=True)
    assert sum(unit.rank == "Leader" for unit in war.now("dogs").living) == 2
    war.report(war.set_up())
    assert war.battle().is_over


def test_a_later_battle_says_how_a_correction_has_overtaken_it(war, django_assert_max_num_queries):
    first = war.set_up()
    war.report()
    second = war.set_up("comets", "kings")
    war.report(), war.report(bystanders := war.set_up("dogs", "kings"))
    fallen = war.units("comets", "General 1", "Grunt 25")
    correct(war, war.change(first, home={"fallen": fallen, "card_money": 19}))
    made, commander = war.campaign.corrections.get(), browser("comets")

    def overtaken(battle):
        with django_assert_max_num_queries(15):
            return commander.get(battle.get_absolute_url()).context["overtaken"]

    assert overtaken(second).changes == [
        "General 1 of Comets was already dead.",
        "Comets would have had 24 Grunts, not 25.",
        "Comets would have come with 24 money, not 5.",
    ]
    for url in (second.get_absolute_url(), war.army("comets").url("spoils")):
        with django_assert_max_num_queries(15):
            assert f'<a class="go" href="{made.get_absolute_url()}">' in commander.get(url).text
    assert (overtaken(first), overtaken(bystanders)) == (None, None)
    afterwards = war.set_up()
    assert overtaken(afterwards) is None
    undo_correction(war)
    assert overtaken(second) is None
    assert overtaken(afterwards).changes[0] == "Comets would also have had General 1."
    assert overtaken(afterwards).corrections == [war.campaign.corrections.last()]


def test_a_choice_about_money_shows_the_money_and_the_battle_that_used_what_it_bought(new_war):
    war = new_war(marker_price=4)
    first = war.set_up()
    war.report(), war.step("comets", armies.buy_kit, thing="marker")
    second = war.set_up("comets", "kings")
    war.report()
    assert correct(war, war.change(first, turns=3), keep=True).notes == []
    undo_correction(war)
    shown = correct(war, war.change(first, turns=3))
    assert [(each.if_reversed, each.if_kept) for each in shown.choices] == [
        ("worth 359, money 8", "worth 359, money 5")
    ]
    assert shown.notes == [
        "Comets took 1 marker to Comets v Kings. That is refunded, and the battle stays as it was played."
    ]
    assert "Comets would have come without 1 marker." in browser().get(second.get_absolute_url()).text


def test_a_preview_counts_the_handicaps_dead_apart_from_the_armys(war):
    war.set_up(), war.report(away={"fallen": war.units("dogs", "General 1")})
    battle = war.set_up()
    war.report()
    fallen = (*war.units("dogs", "Soldier 1", "Grunt 24", "Grunt 25"), battle.forces["away"].extras[0].id)
    changes = {
        what: now for _, what, _, now in correct(war, war.change(battle, away={"fallen": fallen})).changes
    }
    assert changes["The fallen of Dogs"] == "Soldier 1 and 2 Grunts"
    assert changes["Handicap figures lost by Dogs"] == "1 Grunt"
    assert "<p>Soldier 1 and 2 Grunts." in browser().get(battle.get_absolute_url()).text
