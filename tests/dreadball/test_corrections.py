from dataclasses import replace

import pytest

from league.core.corrections import correcting, undoing
from league.core.corrections.previews import Unseen
from league.dreadball.actions import lots, roster
from league.dreadball.actions import post_match as take
from league.dreadball.queries.matches import facts_of
from league.season.actions import disputes
from rules.dreadball.grants import Revenue
from rules.dreadball.report import Injury, Strike
from rules.refusal import Refusal
from tests.club import TEAMS, browser, correct, correct_step, preview, undo_correction
from tests.dreadball import example, scenes
from tests.snapshots import built_once


@pytest.fixture
@built_once
def season(club):
    example.round_1(club)
    example.round_2(club)
    return club


def everything(club):
    return club.table(), [club.now(slug) for slug in TEAMS]


def by_six(club):
    match = club.match("comets", 1)
    *earlier, last = facts_of(match).report.strikes
    return club.change(match, strikes=(*earlier, replace(last, points=3)))


def figures(club, slug):
    return club.now(slug).cash, club.team(slug).ranking


def killed(club, number):
    return (Injury(side="home", victim=club.player("comets", number), by=None, killed=True),)


def step_of(club, slug, verb):
    return club.team(slug).actions.filter(verb=verb, is_live=True).order_by("place").first()


def test_the_example_with_the_purchase_reversed(season):
    before = everything(season)
    shown = correct(season, by_six(season))
    assert {("", "League points", "3–0", "2–1"), ("Comets", "revenue", "17mc", "11mc")} < set(shown.changes)
    (choice,) = shown.choices
    assert (choice.short, choice.if_reversed, choice.if_kept) == ("5mc", "ranking 115", "ranking 120")
    season.step("dogs", take.bank_revenue, faces=[3])
    assert (figures(season, "comets"), figures(season, "dogs")) == ((5, 115), (3, 118))
    assert season.table() == [
        ("dogs", 118, 2, -6),
        ("anvils", 117, 3, 2),
        ("comets", 115, 3, 5),
        ("kings", 108, 3, -1),
    ]
    assert facts_of(season.match("comets", 2)).line_ups["away"].ranking == 112
    undo_correction(season)
    assert everything(season) == before


def test_the_example_with_the_purchase_kept(season):
    correct(season, by_six(season), keep=True)
    assert figures(season, "comets") == (4, 120)
    assert "Written off: 5mc" in browser().get(season.url("history/")).text


def test_correcting_it_back_returns_the_die_and_ends_the_write_off(season):
    before, strikes = everything(season), facts_of(season.match("comets", 1)).report.strikes
    correct(season, by_six(season), keep=True)
    correct(season, season.change(season.match("comets", 1), strikes=strikes))
    assert everything(season) == before


def test_an_undoing_can_be_undone(season):
    correct(season, by_six(season), keep=True)
    corrected = everything(season)
    undo_correction(season)
    undo_correction(season)
    assert everything(season) == corrected


def test_a_preview_changes_nothing_and_a_stale_one_is_not_applied(season):
    before, arguments = everything(season), {"change": by_six(season), "reason": "A slip", "keep": {0: True}}
    shown = preview(correcting.correct, season.by(), **arguments)
    assert (everything(season), season.league.corrections.count()) == (before, 0)
    season.give("comets", 1)
    with pytest.raises(Unseen):
        correcting.correct(season.by(), previewed=shown.digest, **arguments)


def test_a_choice_must_be_made_before_it_is_applied(season):
    arguments = {"change": by_six(season), "reason": "A slip", "keep": {}}
    shown = preview(correcting.correct, season.by(), **arguments)
    with pytest.raises(Unseen):
        correcting.correct(season.by(), previewed=shown.digest, **arguments)
    with pytest.raises(Refusal, match="Only an organiser"):
        correcting.correct(season.by("comets"), previewed="", **arguments)


def test_a_coach_cannot_change_back_what_an_organiser_corrected(paired):
    paired.report()
    correct(paired, paired.change(paired.match("comets"), fans=(3, 3)))
    with pytest.raises(Refusal, match="has ruled on this result"):
        paired.report(by="dogs")


def test_a_coach_cannot_undo_a_step_that_an_organiser_corrected(season):
    shown = correct_step(season, season.team("anvils").actions.filter(verb="bank_revenue").last(), faces="1")
    assert shown.changes[0][2:] == ("Banked 6mc of revenue: rolled 6.", "Banked 1mc of revenue: rolled 1.")
    with pytest.raises(Refusal, match="An organiser has corrected that step"):
        season.undo("anvils")


def test_a_dispute_does_not_outlast_the_version_that_it_was_about(paired):
    paired.report()
    correct(paired, paired.change(paired.match("comets"), margin=2))
    disputes.dispute_result(
        paired.by("dogs"), match=paired.match("dogs"), team=paired.team("dogs"), seen=2, reason="By 1"
    )
    undo_correction(paired)
    assert (paired.match("dogs").home_score, paired.match("dogs").dispute) == (1, "")


def test_where_only_a_total_was_typed_every_die_is_owed_and_makes_good_the_write_off(paired):
    paired.report(margin=7)
    paired.step("comets", take.bank_revenue, total=17)
    paired.settle("dogs")
    paired.step("comets", roster.buy_card)
    paired.step("comets", roster.buy_die)
    correct(paired, paired.change(paired.match("comets"), margin=6), keep=True)
    assert (paired.now("comets").granted(Revenue).dice, paired.now("comets").cash) == (2, 0)
    paired.step("comets", take.bank_revenue, faces=[6, 5])
    assert figures(paired, "comets") == (0, 116)


def test_a_die_that_is_added_is_rolled_on_its_own_and_holds_up_the_next_kick_off(paired):
    paired.report()
    paired.settle()
    paired.pair()
    had = paired.now("comets").cash
    correct(paired, paired.change(paired.match("comets", 1), margin=7))
    with pytest.raises(Refusal, match="roll for revenue"):
        paired.report()
    assert "less the 2 rolled before" in browser("comets").get(paired.team("comets").steps_url).text
    paired.step("comets", take.bank_revenue, faces=[4])
    assert paired.now("comets").cash == had + 4


def test_the_wrong_player_marked_dead_and_then_sold(paired):
    three, five = paired.player("comets", 3), paired.player("comets", 5)
    paired.report(injuries=killed(paired, 3))
    paired.step("comets", take.bank_revenue, faces=[2, 3])
    paired.step("comets", take.sell_player, 3)
    paired.step("comets", roster.buy_player, position="guard")
    paired.settle("dogs")
    paired.pair()
    paired.report()
    paired.settle()
    shown = correct(paired, paired.change(paired.match("comets", 1), injuries=killed(paired, 5)), keep=True)
    assert [(each.fate, each.why or each.short) for each in shown.knock_ons] == [
        ("reversed", "the player did not die in that match"),
        ("kept", "5mc"),
    ]
    now = paired.now("comets")
    assert (now.players[three].status, now.players[three].number, now.players[five].status) == (
        "active",
        9,
        "dead",
    )
    assert "owing from an earlier match" in browser("comets").get(paired.team("comets").steps_url).text
    paired.step("comets", take.sell_player, 5)
    assert not paired.team("comets").due


def test_a_player_who_comes_back_puts_out_one_bought_in_their_place_if_there_is_no_room(new_club):
    club = new_club(max_players=8)
    club.pair()
    club.report(injuries=killed(club, 3))
    club.step("comets", take.bank_revenue, faces=[6, 6])
    club.step("comets", take.sell_player, 3)
    club.step("comets", roster.buy_player, position="jack")
    shown = correct(club, club.change(club.match("comets"), injuries=()), keep=True)
    assert (shown.knock_ons[-1].why, figures(club, "comets")) == (
        "the roster had no room for the player",
        (12, 112),
    )


@pytest.mark.parametrize(("keep", "rank", "xp", "ranking"), [(False, 1, 3, 116), (True, 2, 2, 121)])
def test_xp_already_spent_on_a_rank(season, keep, rank, xp, ranking):
    match, six = season.match("comets", 1), season.player("comets", 6)
    _, *rest = facts_of(match).report.strikes
    shown = correct(season, season.change(match, strikes=(Strike("home", 4), *rest)), keep)
    player = season.now("comets").players[six]
    assert (shown.choices[0].short, player.rank, player.xp, season.team("comets").ranking) == (
        "1 XP",
        rank,
        xp,
        ranking,
    )


def test_a_rank_is_reversed_with_its_roll_and_gives_back_the_coaching_die(season):
    correct_step(
        season, step_of(season, "anvils", "name_man_of_the_match"), player=season.player("anvils", 2)
    )
    assert (season.now("anvils").dice, season.now("anvils").players[season.player("anvils", 7)].rank) == (
        1,
        1,
    )
    correct_step(season, step_of(season, "anvils", "choose_advancement"))
    assert season.team("anvils").due == "Roll for advancement"


def test_an_old_result_is_withdrawn_and_leaves_its_fixture_open(season):
    before = everything(season)
    season.withdraw(season.match("comets", 1))
    assert season.table()[-1] == ("comets", 104, 1, -1)
    assert season.match("comets", 2).has_kicked_off
    undo_correction(season)
    assert everything(season) == before
    season.withdraw(season.match("comets", 1))
    season.settle()
    season.report(season.match("comets", 1))
    with pytest.raises(Refusal, match="has changed since"):
        undoing.undo_correction(season.by(), correction=season.league.corrections.last())


def test_a_past_roll_is_changed_and_what_followed_from_it_too(season):
    correct_step(season, step_of(season, "comets", "roll_revival"), face=1)
    assert figures(season, "comets") == (6, 122)
    correct_step(season, step_of(season, "anvils", "bank_revenue"), faces="6, 6")
    assert figures(season, "anvils") == (18, 122)
    correct_step(season, step_of(season, "comets", "roll_advancement"), rank="Striker:6:roll")
    player = season.now("comets").players[season.player("comets", 6)]
    assert (player.skill, player.abilities) == (4, ("roll",))
    with pytest.raises(Refusal, match="This roll is 2 dice"):
        correct_step(season, step_of(season, "anvils", "bank_revenue"), faces="6")


def test_a_hire_stays_and_is_written_off_and_a_bid_is_struck_out(auction):
    auction.close("Buzzcut", "dogs", 12)
    auction.bid("dogs", "Number 88", 9)
    shown = correct_step(auction, step_of(auction, "dogs", "adjust_holdings"))
    assert [(each.fate, each.is_a_choice) for each in shown.knock_ons] == [("kept", False)]
    assert shown.notes == ["Struck out the bid of 9mc for Number 88, which Dogs can no longer pay."]
    assert "An underdog bonus" in browser("organiser").get(auction.url("desk/")).text
    lots.reopen_lot(auction.by(), lot=auction.lot("Buzzcut"))
    assert auction.now("dogs").cash == 0


def test_an_mvp_who_was_not_killed_after_all_is_back_in_the_auctions(new_club):
    club = new_club(killed_mvps_return=False)
    scenes.after_the_match(club)
    correct(club, club.change(club.match("comets"), injuries=()))
    assert not club.lot("Buzzcut").mvp.is_retired
    undo_correction(club)
    assert club.lot("Buzzcut").mvp.is_retired


def test_a_coach_asks_and_the_desk_holds_it_until_it_is_settled(season):
    step, organiser = step_of(season, "kings", "bank_revenue"), browser("organiser")
    url = season.url(f"history/{step.pk}/")
    assert url in browser("kings").get(season.url("history/?of=kings")).text
    browser("dogs").post(url, {"reason": "Not theirs to ask"})
    browser("kings").post(url, {"reason": "It was a 5"})
    assert [each.detail for each in organiser.get(season.url("desk/")).context["piles"]["Disputed"]] == [
        "Banked 2mc of revenue: rolled 2. They say: “It was a 5”"
    ]
    form = {
        "faces": "5",
        "apply": "yes",
        "previewed": organiser.post(url, {"faces": "5"}).context["preview"].digest,
    }
    assert "The reason cannot be empty" in organiser.post(url, form).text
    organiser.post(url, form | {"why": "Misread"})
    assert (season.now("kings").cash, organiser.get(season.url("desk/")).context["piles"]) == (17, {})


def test_the_sale_of_a_player_whose_purchase_falls_says_so_and_when_it_was(paired):
    paired.report()
    paired.step("comets", take.bank_revenue, faces=[6, 6])
    paired.step("comets", roster.buy_player, position="jack")
    paired.settle("dogs")
    paired.pair()
    paired.report(injuries=killed(paired, 9))
    paired.step("comets", take.bank_revenue, faces=[1, 1])
    paired.step("comets", take.sell_player, 9)
    shown = correct(paired, paired.change(paired.match("comets", 1), winner="away"), keep=False)
    (sale,) = (each for each in shown.knock_ons if each.step.startswith("Sold"))
    assert (sale.whose, sale.why) == ("Comets (round 2)", "the player was not on the roster")
