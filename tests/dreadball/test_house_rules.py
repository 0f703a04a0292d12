import pytest

from league.core.competitions.house_rules import change_rules
from league.core.game.interface import GAMES
from league.dreadball.actions.post_match import bank_revenue
from rules.dreadball.grants import Revenue
from rules.refusal import Refusal
from tests.club import browser, set_rules
from tests.dreadball import scenes as s
from tests.forms import form_in, opened

NO = "refused"
ADVANCE, REVENUE = "Roll for advancement", "Roll for revenue"
# Each setting: another value, a scene, how that ends by default, and how it ends with the other value.
CASES = {
    "table_order": ("points", s.leader, "anvils", "comets"),
    "points_landslide_win": (5, s.points(margin=7), (3, 7), (5, 7)),
    "points_win": (4, s.points(), (2, 1), (4, 1)),
    "points_draw": (2, s.points(winner=None, margin=None), (1, 0), (2, 0)),
    "points_loss": (0, s.points(winner="away"), (1, -1), (0, -1)),
    "points_landslide_loss": (1, s.points(winner="away", margin=7), (0, -7), (1, -7)),
    "allow_draws": (False, s.points(winner=None, margin=None), (1, 0), NO),
    "landslide_margin": (5, s.points(margin=5), (2, 5), (3, 5)),
    "margin_cap": (10, s.points(margin=8), (3, 7), (3, 8)),
    "concede_is_landslide": (False, s.points(ending="conceded"), (3, 7), (2, 0)),
    "stopped_score_stands": (False, s.points(ending="stopped"), (2, 1), NO),
    "pairing": ("swiss", s.paired_on_opening, 0, 2),
    "bar_repeats": (True, s.second_pick, 3, 2),
    "pick_minutes": (60, s.picks_with_a_deadline, 0, 1),
    "table_numbers": (True, s.table_number, None, 2),
    "play_off_revenue": (False, s.play_off_dice, 2, 0),
    "forfeit_refunds": (True, s.forfeit_after_hiring, 1, 3),
    "points_bye": (1, s.bye, (2, 2, True), (1, 2, True)),
    "points_forfeit": (1, s.forfeit, 2, 1),
    "bye_revenue_dice": (1, s.bye, (2, 2, True), (2, 1, True)),
    "bye_turn_to_buy": (False, s.bye, (2, 2, True), (2, 2, False)),
    "share_byes": (False, s.second_bye, "anvils", "comets"),
    "starting_cash": (5, s.buy(), 40, 45),
    "max_players": (8, s.buy("player"), 32, NO),
    "max_cards": (2, s.buy("card"), 30, NO),
    "max_dice": (1, s.buy("die"), 34, NO),
    "card_price": (12, s.buy("card"), 30, 28),
    "die_price": (4, s.buy("die"), 34, 36),
    "cards_per_match": (2, s.buy("card", "card"), NO, 20),
    "dice_per_match": (2, s.buy("die", "die"), NO, 28),
    "may_release": (False, s.release, 0, NO),
    "release_price": (3, s.release, 0, 3),
    "min_players": (8, s.release, 0, NO),
    "auctions": (False, s.lots_on_sale, 8, 0),
    "mvp_price_drop": (1, s.price_after_going_unsold, 18, 19),
    "bid_cash": (False, s.hire_for(24), 1, NO),
    "pay_bonus_first": (False, s.hire_for(11), 3, 0),
    "secret_bids": (False, s.secret_sale, ("comets", 11), NO),
    "keep_bonus": (True, s.after_the_match, (3, "Buzzcut"), (14, "Buzzcut")),
    "killed_mvps_return": (False, s.after_the_match, (3, "Buzzcut"), (3, "Number 88")),
    "free_agents": (False, s.free_agent_rolls, 2, 0),
    "free_agent_step": (5, s.free_agent_rolls, 2, 4),
    "max_line_up": (8, s.free_agent_taken, 1, NO),
    "mvps_count_in_line_up": (False, s.line_up_of_15, NO, "Comets beat Dogs by 1."),
    "friendlies": (False, s.friendly_dice, 3, NO),
    "friendly_revenue": (False, s.friendly_dice, 3, 1),
    "friendly_outranked_dice": (False, s.friendly_dice, 3, 2),
    "mvps_play_friendlies": (True, s.friendly_line_up, 8, 9),
    "xp_strike": (2, s.xp, 3, 4),
    "xp_injury": (0, s.xp, 3, 2),
    "xp_award": (3, s.xp, 3, 5),
    "award_roster_only": (False, s.in_the_draw, 1, 0),
    "xp_per_rank": (2, s.advance("Striker", 1), 105, NO),
    "rank_value": (8, s.advance("Striker", 1), 105, 108),
    "best_stat": (4, s.advance("Striker", 5), 105, 100),
    "must_advance": (False, s.put_off, NO, REVENUE),
    "bench_advances": (False, s.from_the_bench, ADVANCE, REVENUE),
    "coaching_die_for_good": (False, s.advance("Coaching", 1), 99, 105),
    "roll_on_other_table": (False, s.on_another_table, REVENUE, ADVANCE),
    "outranked_step": (5, s.dice_when_outranked, 4, 6),
    "sale_price": (2, s.sell(1), 16, 13),
    "see_revival_die": (False, s.sell(1, roll_first=True), 16, NO),
    "dead_in_any_order": (False, s.sell(2), 16, NO),
}


def ending(scene, club):
    try:
        return scene(club)
    except Refusal:
        return NO


@pytest.mark.parametrize("key", GAMES["dreadball"].settings)
def test_each_setting_changes_an_outcome_in_its_own_league_alone(new_club, key):
    value, scene, by_default, changed = CASES[key]
    usual, theirs = new_club("usual"), new_club("theirs", **{key: value})
    assert (ending(scene, usual), ending(scene, theirs)) == (by_default, changed)


def test_new_scoring_reorders_the_table_and_leaves_money_alone(paired, new_club):
    other = new_club("other")
    other.pair()
    for club in (paired, other):
        club.report()
    bank_revenue(paired.by(), team=paired.team("comets"), total=7)
    set_rules(paired, points_loss=5, table_order="points")
    assert paired.table()[:2] == [("dogs", 100, 5, -1), ("comets", 107, 2, 1)]
    assert paired.now("dogs").granted(Revenue).dice == 1
    assert ("dogs", 100, 1, -1) in other.table()


def test_the_rules_page_shows_a_change_and_the_form_puts_it_back(club):
    organiser, url = browser("organiser"), club.url("rules/change/")
    form = opened(organiser, url)
    change_rules(club.by(), settings={"points_win": "3"})
    form = form_in(form.type(mvp_price_drop=101).save())
    assert "less than or equal to 100" in form.save().text
    page = organiser.get(form.type(mvp_price_drop=1).save().url)
    assert club.last_said() == "Changed “Drop in an unsold MVP’s opening price, in mc” from 2 to 1."
    assert [setting.key for setting, *_ in page.context["changed"]] == ["points_win", "mvp_price_drop"]
    assert len(organiser.get(opened(organiser, url).save(reset="points_win").url).context["changed"]) == 1
    assert (
        "every figure is at its default" in organiser.get(opened(organiser, url).save(reset="all").url).text
    )


def test_a_bid_that_a_new_rule_leaves_unpayable_is_struck_out(auction):
    auction.bid("kings", "Buzzcut", 11)
    auction.bid("dogs", "Buzzcut", 18)
    assert "Dogs can no longer pay" in set_rules(auction, bid_cash="false").notes[-1]
    assert auction.close("Buzzcut") == ("kings", 11)
    assert auction.league.actions.filter(summary__contains="Dogs can no longer pay").exists()


def test_auctions_can_be_switched_off_and_on_in_mid_round(auction):
    auction.bid("dogs", "Buzzcut", 20)
    change_rules(auction.by(), settings={"auctions": "false"})
    auction.report()
    assert auction.now("dogs").cash == 22
    change_rules(auction.by(), settings={"auctions": "true"})
    assert auction.close("Buzzcut", "kings", 11) == ("kings", 11)
