from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from django.core.cache import cache
from django.db import connection

from league.core.journal.verify import verify
from league.dreadball.actions import bids, content, hires, lots, offers, roster
from league.dreadball.models import Mvp
from league.dreadball.queries.market import coming_lots
from league.season.actions import rounds
from rules.refusal import Refusal
from tests.club import TEAMS, Club, browser


def openings(club):
    return {lot.mvp.name: lot.opening for lot in club.market().lots}


def test_the_bonus_is_fixed_when_the_pairings_are_published(auction):
    auction.give("comets", 50)
    assert {purse.team.slug: purse.bonus for purse in auction.market().purses.values()} == {
        "comets": 22,
        "dogs": 0,
        "kings": 11,
        "anvils": 0,
    }
    assert "Comets get an underdog bonus of 22mc" in browser().get(auction.url()).text


def test_pairings_wait_for_post_match_steps(paired):
    paired.report()
    with pytest.raises(Refusal, match="Comets and Dogs must finish their post-match steps"):
        paired.pair()


def test_a_hire_is_paid_from_the_bonus_and_then_from_cash(auction):
    auction.give("kings", 5)
    assert auction.close("Buzzcut", "kings", 14) == ("kings", 14)
    assert (auction.market().bonus_left(auction.team("kings").pk), auction.now("kings").cash) == (0, 2)
    assert auction.team("kings").ranking == 102


def test_a_leading_bid_holds_its_money_until_it_is_beaten(auction):
    auction.bid("dogs", "Buzzcut", 15)
    with pytest.raises(Refusal, match="less 15mc held"):
        auction.bid("dogs", "Number 88", 8)
    with pytest.raises(Refusal, match="leading bids hold 15mc"):
        roster.buy_card(auction.by("dogs"), team=auction.team("dogs"))
    auction.bid("comets", "Buzzcut", 16)
    auction.bid("dogs", "Number 88", 22)
    auction.end_auction()
    assert (auction.lot("Buzzcut").buyer.slug, auction.now("dogs").cash) == ("comets", 0)


def test_live_called_and_secret_bids_mix(auction):
    auction.leave("comets", {"Buzzcut": 16})
    auction.bid("anvils", "Buzzcut", 11)
    auction.bid("dogs", "Buzzcut", 12, by="organiser")
    form = {"lot": auction.lot("Buzzcut").pk, "team": auction.team("dogs").pk, "typed": 13, "do": "sell"}
    page = browser("organiser").post(auction.url("auction/call/"), form, follow=True)
    assert "Buzzcut went to Comets for 14mc" in page.text
    assert "Sealed bids changed that sale" in page.text


def test_each_maximum_is_cut_to_what_is_left(auction):
    auction.leave("comets", {"Buzzcut": 20, "Number 88": 20, "John Doe": 20})
    auction.leave("dogs", {"Buzzcut": 12, "Number 88": 8})
    auction.end_auction()
    assert [(lot.buyer and lot.buyer.slug, lot.price) for lot in auction.market().lots[:3]] == [
        ("comets", 13),
        ("comets", 9),
        (None, 0),
    ]


def test_a_maximum_can_be_left_before_the_pairings(club):
    club.give("dogs", 15)
    club.leave("comets", {"Lucky Logan": 30})
    with pytest.raises(Refusal, match="under the opening price of 11mc"):
        club.leave("comets", {"Buzzcut": 10})
    club.pair()
    assert (club.lot("Lucky Logan").buyer.slug, club.lot("Lucky Logan").price) == ("comets", 8)


def test_the_last_hirer_bids_first_and_one_not_on_offer_keeps_his_price(auction):
    auction.close("Buzzcut", "dogs", 17)
    auction.close("Number 88", "comets", 13)
    others = list(auction.league.mvps.exclude(name="Buzzcut"))
    offers.offer_mvps(auction.by(), mvps=others[::-1])
    auction.pair(auction=True)
    assert list(openings(auction)) == [mvp.name for mvp in others[::-1]]
    assert (openings(auction)["Number 88"], auction.lot("Number 88").first_bidder.slug) == (13, "comets")
    auction.end_auction()
    offers.offer_mvps(auction.by(), mvps=list(auction.league.mvps.all()))
    coming = {each.mvp.name: each.opening for each in coming_lots(auction.league, round_number=3)}
    assert (coming["Buzzcut"], coming["Number 88"]) == (17, 11)


def test_a_lot_with_open_bids_stays_on_offer(auction):
    auction.bid("comets", "Buzzcut", 11)
    with pytest.raises(Refusal, match="open bids for Buzzcut"):
        offers.offer_mvps(auction.by(), mvps=[])
    bids.strike_out_bid(auction.by(), lot=auction.lot("Buzzcut"), amount=11)
    offers.offer_mvps(auction.by(), mvps=[])
    assert auction.market().lots == []


def test_reopening_refunds_until_the_buyer_kicks_off(auction):
    auction.close("Buzzcut", "dogs", 20)
    lots.reopen_lot(auction.by(), lot=auction.lot("Buzzcut"))
    assert (auction.now("dogs").cash, auction.market().hires(auction.team("dogs").pk)) == (22, [])
    assert auction.close("Buzzcut", "comets", 11) == ("comets", 11)
    auction.end_auction()
    auction.report()
    with pytest.raises(Refusal, match="have kicked off"):
        lots.reopen_lot(auction.by(), lot=auction.lot("Buzzcut"))


def test_taking_back_the_pairings_refunds_every_hire(auction):
    auction.close("Buzzcut", "dogs", 20)
    rounds.unpublish_round(auction.by(), round=auction.round())
    assert (auction.now("dogs").cash, auction.league.lots.count()) == (22, 0)


def test_revenue_that_a_hire_has_spent_cannot_be_undone(paired):
    paired.report(margin=7)
    paired.settle()
    paired.give("comets", 11)
    paired.pair(auction=True)
    paired.close("Buzzcut", "comets", paired.now("comets").cash)
    with pytest.raises(Refusal, match=r"mc short\. Undo this first: Buzzcut went to Comets"):
        paired.undo("comets", by="organiser")


def test_two_coaches_can_agree_to_play_without_hires(auction):
    auction.leave("comets", {"Buzzcut": 20, "Number 88": 8})
    hires.waive_hires(auction.by("comets"), match=auction.match("comets"))
    assert auction.close("Number 88") == ("comets", 8)
    hires.waive_hires(auction.by("dogs"), match=auction.match("dogs"))
    assert auction.close("Buzzcut") is None


def test_nobody_walks_away_from_a_leading_bid(auction):
    auction.bid("dogs", "Buzzcut", 11)
    with pytest.raises(Refusal, match="Dogs lead the bidding for Buzzcut"):
        hires.waive_hires(auction.by(), match=auction.match("dogs"))


def test_a_refused_bid_says_why_and_keeps_what_was_typed(auction):
    form = {"lot": auction.lot("Buzzcut").pk, "team": auction.team("kings").pk, "typed": 12}
    auction.league.lots.update(opening=8)
    page = browser("kings").post(auction.url("auction/bid/"), form, follow=True)
    assert "more than the 11mc that the team can spend" in page.text
    assert 'aria-label="A higher bid" value="12"' in page.text
    auction.close("Buzzcut")
    assert "The lot for Number 88" in browser("kings").get(page.redirect_chain[0][0]).text


def test_an_offer_to_play_at_once_lapses_if_the_other_side_hires(auction):
    hires.waive_hires(auction.by("comets"), match=auction.match("comets"))
    assert "Comets offer to play at once" in browser("dogs").get("/").text
    auction.close("Buzzcut", "dogs", 11)
    hires.waive_hires(auction.by("dogs"), match=auction.match("dogs"))
    assert auction.market().is_bidding(auction.team("comets"))


def test_a_bonus_fixed_before_earlier_details_becomes_the_organisers_task(paired):
    paired.report(margin=7, options={"with_details": False})
    paired.pair()
    paired.report(paired.match("comets", 1), margin=7)
    paired.settle()
    assert "Check an underdog bonus" in browser("organiser").get("/").text
    hires.correct_bonus(
        paired.by(), match=paired.match("dogs"), team=paired.team("dogs"), bonus=9, reason="Late"
    )
    assert "Check an underdog bonus" not in browser("organiser").get("/").text


def test_the_real_auction_gives_each_buyers_spend(new_club):
    """garathon66.wordpress.com, with the buyers relabelled. It gives no stats, so these are placeholders."""
    sold = [
        ("The Praetorian", 11, "a", 11),
        ("The Enforcer", 10, "b", 12),
        ("Reek Rolat", 9, None, None),
        ("Mee-kel Judwan", 12, None, None),
        ("Mellisandra", 10, "c", 10),
        ("Wildcard", 9, "c", 9),
        ("Rico van Dien", 12, "d", 12),
        ("Gabe", 8, "e", 8),
        ("Nightshade", 8, "f", 9),
        ("Firewall", 10, "g", 13),
        ("Alpha Simian", 20, "h", 20),
        ("Number 88", 8, "a", 10),
        ("Anne-Marie Helder", 9, "c", 9),
        ("Dozer", 19, "h", 19),
    ]
    club = new_club(teams=dict.fromkeys("abcdefgh", "Humans"), starting_cash=40)
    stats = {"role": "Jack", "move": 5} | dict.fromkeys(["strength", "speed", "skill", "armour"], 4)
    for name, opening, *_ in sold:
        if not club.league.mvps.filter(name=name):
            content.add_content(club.by(), kind=Mvp, values={"name": name, "cost": opening, **stats})
    offers.offer_mvps(club.by(), mvps=[club.league.mvps.get(name=name) for name, *_ in sold])
    club.pair(*"abcdefgh", auction=True)
    assert openings(club) == {name: opening for name, opening, *_ in sold}
    for name, _, buyer, price in sold:
        club.close(name, buyer, price)
    assert [40 - club.now(slug).cash for slug in "abcdefgh"] == [21, 12, 28, 12, 8, 9, 13, 39]


@pytest.mark.postgresql("Threads meet at a row's lock.")
@pytest.mark.django_db(transaction=True)
def test_sixteen_threads_leave_one_winner_a_lot_and_nobody_overdrawn():
    slugs = [f"team-{n}" for n in range(16)]
    club = Club(teams=dict(zip(slugs, [*TEAMS.values()] * 4, strict=True)), starting_cash=25)
    club.pair(*slugs, auction=True)
    on_sale, together = club.market().lots, Barrier(16)

    def bid(seat):
        (caller, team), rng, taken = seats[seat], Random(seat), []
        together.wait()
        for lot in rng.sample(on_sale, len(on_sale)):
            try:
                if seat == 0 and lot == on_sale[0]:
                    lots.close_lot(organiser, lot=lot)
                bids.place_bid(caller, lot=lot, team=team, amount=(amount := rng.randint(7, 25)))
                taken.append((lot.pk, amount, team.slug))
            except Refusal:
                pass
        connection.close()
        return taken

    organiser, seats = club.by(), [(club.by(slug), club.team(slug)) for slug in slugs]
    with ThreadPoolExecutor(16) as pool:
        accepted = sorted(each for taken in pool.map(bid, range(16)) for each in taken)
    club.end_auction()

    won = [lot for lot in club.market().lots if lot.buyer]
    assert {lot.pk for lot in won} == {id for id, *_ in accepted} != set()
    spent = Counter()
    for lot in won:
        assert lot.price == max(amount for id, amount, _ in accepted if id == lot.pk)
        assert (lot.pk, lot.price, lot.buyer.slug) in accepted
        spent[lot.buyer.slug] += lot.price
    assert all(club.now(slug).cash == 25 - spent[slug] >= 0 for slug in slugs)
    assert verify(club.league) == []


def test_a_coach_is_told_of_being_outbid(auction):
    def sees_it():
        page = browser("comets").get(auction.url(f"auction/?lot={auction.lot('Reek Rolat').pk}"))
        return "have been outbid" in page.text

    auction.bid("comets", "Reek Rolat", 9)
    assert not sees_it()
    auction.bid("dogs", "Reek Rolat", 10)
    assert sees_it()


def test_once_a_result_is_in_its_details_come_next(auction):
    auction.end_auction()
    auction.report(by="comets", options={"with_details": False})
    assert auction.league.plays.format.tasks(auction.by("comets"))[0].title == "Add the match details"


def test_an_auction_says_when_nobody_can_afford_a_lot(auction):
    def page(mvp):
        # These prices are set by no action.
        cache.clear()
        return browser("comets").get(auction.url(f"auction/?lot={auction.lot(mvp).pk}")).text

    assert "can afford" not in page("Reek Rolat")
    auction.league.lots.filter(pk=auction.lot("Reek Rolat").pk).update(opening=23)
    assert "No team can afford this MVP" in page("Reek Rolat")
    assert "no match need wait" not in page("Reek Rolat")
    auction.league.lots.update(opening=23)
    assert "No team can afford any open lot, so no match need wait" in page("Buzzcut")


def test_a_coach_is_told_of_a_hire_while_the_next_lot_is_called(auction):
    auction.close("Reek Rolat", "comets", 9)
    assert "Comets hired Reek Rolat for 9mc" in browser("comets").get(auction.url("auction/")).text
    assert "Comets hired" not in browser("dogs").get(auction.url("auction/")).text
