import pytest

from rules.dreadball.auction import Bid, Bidder, Means, carried_price, opening_price, place, settle
from rules.refusal import Refusal

A, B, C = 1, 2, 3


def bidder(team, *, open_bid=0, maximum=0, can_spend=99, ranking=100):
    return Bidder(team=team, ranking=ranking, can_spend=can_spend, open_bid=open_bid, maximum=maximum)


@pytest.mark.parametrize(
    ("bidders", "sold"),
    [
        ([bidder(A, maximum=12), bidder(B, maximum=10)], (A, 11)),
        ([bidder(A, maximum=20)], (A, 9)),
        ([bidder(A, maximum=9)], (A, 9)),
        ([bidder(A, open_bid=15), bidder(B, maximum=10)], (A, 15)),
        ([bidder(A, open_bid=10), bidder(B, maximum=20)], (B, 11)),
        ([bidder(A, open_bid=10, maximum=20), bidder(B, maximum=14)], (A, 15)),
        ([bidder(A, maximum=20, can_spend=10), bidder(B, maximum=12)], (B, 11)),
        ([bidder(A, maximum=20, can_spend=8), bidder(B, maximum=12)], (B, 9)),
        ([bidder(A, maximum=20, can_spend=8)], None),
        ([bidder(A, maximum=12, ranking=90), bidder(C, maximum=12)], (C, 12)),
        ([bidder(A, maximum=12), bidder(B, maximum=12, ranking=90)], (B, 12)),
        ([bidder(B, maximum=12), bidder(A, maximum=12)], (B, 12)),
        ([], None),
    ],
)
def test_who_wins_a_lot_that_opens_at_9_and_that_c_last_hired(bidders, sold):
    sale = settle(opening=9, bidders=bidders, last_hirer=C)
    assert (sale and (sale.team, sale.price)) == sold


def test_an_mvp_opens_at_the_price_paid_and_drops_2_a_round_to_the_list_price():
    openings, carried = [], None
    for paid in (14, None, None, None, None):
        openings.append(opening := opening_price(list_price=9, carried=carried))
        carried = carried_price(opening=opening, paid=paid, list_price=9, drop=2)
    assert openings == [9, 14, 12, 10, 9]


def bid(team, amount, *bids, means=None):
    return place(Bid(team, amount), opening=9, bids=bids, first_bidder=A, means=means or Means(20, 0))


def test_the_first_bidder_has_the_opening_price_even_if_another_was_quicker():
    assert bid(A, 9, Bid(B, 9)) == [Bid(A, 9)]
    for team, standing in ((B, Bid(A, 9)), (C, Bid(B, 9)), (A, Bid(B, 10))):
        with pytest.raises(Refusal, match="too low"):
            bid(team, standing.amount, standing)


def test_a_bid_is_between_the_opening_price_and_the_teams_means():
    with pytest.raises(Refusal, match="under the opening price of 9mc"):
        bid(A, 8)
    with pytest.raises(Refusal, match="10mc of bonus and 9mc in cash, less 8mc held"):
        bid(A, 12, means=Means(10, 9, held=8))
