"""Closing and reopening an auction's lots."""

from collections.abc import Sequence
from uuid import uuid4

from django.db.models import Q

from league.core.journal.action import action
from league.core.journal.stored_json import to_json
from league.core.journal.sync import sync_books
from league.core.journal.write import Write
from league.dreadball.actions.leaving import REJOIN
from league.dreadball.actions.reopenings import note_reopened, require_no_raise
from league.dreadball.actions.struck_bids import strike_out_uncovered
from league.dreadball.journal.book import BOOKS
from league.dreadball.models import Auction, Lot, Purse
from league.dreadball.queries.content import hire_of
from league.dreadball.queries.market import Market
from league.season.models import Round, Team
from rules import words
from rules.dreadball import auction
from rules.dreadball.auction import Bid, Bidder
from rules.dreadball.entries import MvpHired
from rules.dreadball.hires import MVP
from rules.refusal import Refusal

# The verbs that can put up for sale what a page did not show as open.
OPENS_LOTS = ("reopen_lot", "offer_mvps", "publish_round", REJOIN)


def require_open(write: Write, lot: Lot) -> Market:
    if not lot.is_open:
        raise Refusal(f"The lot for {lot} has closed: {outcome_of(lot)}.")
    market = Market(write.competition, lot.auction.round)
    if not market.settings.auctions:
        raise Refusal("Auctions are switched off in this league.")
    return market


def outcome_of(lot: Lot) -> str:
    return f"it went to {lot.buyer} for {lot.price}mc" if lot.buyer else "it went unsold"


@action("close_lot")
def close_lot(write: Write, *, lot: Lot, buyer: Team | None = None, price: int | None = None) -> None:
    """A buyer and price count as the last open bid, so an absent coach's maximum can still beat them."""
    write.require_organiser()
    market = require_open(write, lot)
    bids = market.bids(lot)
    if (buyer is None) != (price is None):
        raise Refusal("Give both the buyer and the price, or neither.")
    if buyer and price is not None and bids[-1:] != [Bid(buyer.pk, price)]:
        if reason := market.why_out(buyer):
            raise Refusal(reason)
        require_no_raise(write, buyer, lot.mvp, market.round.number, offer=price)
        bids = market.with_bid(lot, Bid(buyer.pk, price))
    if not _sell_if_wanted(write, market, lot, bids):
        lot.closed_by = write.record(f"{lot} went unsold at {lot.opening}mc.")
        lot.save()


def _sell_if_wanted(write: Write, market: Market, lot: Lot, bids: Sequence[Bid]) -> bool:
    bidders = _bidders(market, lot, bids)
    sale = auction.settle(
        opening=lot.opening, bidders=write.rng.sample(bidders, len(bidders)), last_hirer=lot.last_hirer_id
    )
    by_bid = sorted(bidders, key=lambda each: -each.open_bid)
    lot.account = [_tell(market, lot, each) for each in by_bid if each.open_bid]
    _carry(market, lot, sale.price if sale else None)
    if sale:
        lot.account.append(sale.why)
        _sell(write, market, lot, sale)
    return sale is not None


def _carry(market: Market, lot: Lot, paid: int | None) -> None:
    drop = market.settings.mvp_price_drop
    lot.carried = auction.carried_price(opening=lot.opening, paid=paid, list_price=lot.mvp.cost, drop=drop)


@action("settle_auction")
def settle_auction(write: Write, *, round: Round) -> None:
    """Closes every open lot, in order."""
    write.require_organiser()
    write.require_seen(Q(verb__in=OPENS_LOTS))
    Auction.objects.filter(round=round).update(deadline=None, missed_deadline=None)
    market, unsold = Market(write.competition, round), []
    if not market.open_lots:
        return
    for lot in market.open_lots:
        if _sell_if_wanted(write, market, lot, market.bids(lot)):
            sync_books(write)
            market = Market(write.competition, round)
        else:
            unsold.append(lot)
    _end(write, round, unsold)


@action("end_auction_unsold")
def end_auction_unsold(write: Write, *, round: Round) -> None:
    write.require_organiser()
    Auction.objects.filter(round=round).update(deadline=None, missed_deadline=None)
    market = Market(write.competition, round)
    for lot in market.open_lots:
        lot.account = ["The round closed with this lot still open, so nothing was sold."]
        _carry(market, lot, None)
    if market.open_lots:
        _end(write, round, market.open_lots)


def _end(write: Write, round: Round, unsold: Sequence[Lot]) -> None:
    left = f", with {words.count(len(unsold), 'MVP')} unsold" if unsold else ""
    ended = write.record(f"The auction of round {round.number} ended{left}.")
    for lot in unsold:
        lot.closed_by = ended
        lot.save()


@action("reopen_lot")
def reopen_lot(write: Write, *, lot: Lot) -> None:
    """Its open bids and sealed bids stand again."""
    write.require_organiser()
    buyer, closed_by, market = lot.buyer, lot.closed_by, Market(write.competition, lot.auction.round)
    if closed_by is None:
        raise Refusal(f"The lot for {lot} is open already.")
    write.require_seen(Q(pk=closed_by.pk))
    if market.round.status != Round.Status.PUBLISHED:
        raise Refusal(f"{market.round} is closed, and later opening prices rest on its auction.")
    if buyer and market.purses[buyer.pk].match.has_kicked_off:
        raise Refusal(f"{buyer} have kicked off with that hire. Withdraw the match’s report first.")
    refund = f", and gave {buyer} back {_parts(lot)}" if buyer else ""
    note_reopened(write, [lot], round_number=market.round.number)
    lot.was_revealed = True
    write.record(
        f"Reopened the lot for {lot}{refund}.",
        *([buyer] if buyer else []),
        # By place, since a correction may have replaced the sale.
        voiding=write.competition.actions.filter(place=closed_by.place, is_live=True) if buyer else [],
    )
    lot.closed_by = lot.buyer = lot.hire = lot.carried = None
    lot.from_bonus = lot.from_cash = 0
    lot.account = []
    lot.save()
    if buyer:
        write.mark_changed(buyer)
    if lot.open_bids:
        sync_books(write)
        strike_out_uncovered(write, first=[lot])


def _bidders(market: Market, lot: Lot, bids: Sequence[Bid]) -> list[Bidder]:
    open_bids = {bid.team: bid.amount for bid in bids}
    maximums = dict(
        market.maximums(lot).values_list("team", "maximum") if market.settings.secret_bids else ()
    )
    return [
        Bidder(
            team=team,
            ranking=purse.ranking,
            can_spend=market.means(team, lot).total,
            open_bid=open_bids.get(team, 0),
            maximum=maximums.get(team, 0),
        )
        for team, purse in market.purses.items()
        if (team in open_bids or team in maximums) and not market.why_out(purse.team)
    ]


def _sell(write: Write, market: Market, lot: Lot, sale: auction.Sale) -> None:
    purse = market.purses[sale.team]
    team, means = purse.team, market.means(sale.team, lot)
    plays = lot.mvp.plays_for(team.roster.team_type_id)
    lot.buyer, lot.hire = (
        team,
        to_json(hire_of(lot.mvp, id=uuid4(), kind=MVP, name=lot.mvp.name, plays=plays)),
    )
    lot.from_bonus, lot.from_cash = means.split(sale.price, bonus_first=market.settings.pay_bonus_first)
    summary = f"{lot} went to {team} for {sale.price}mc."
    if lot.from_cash:
        summary += f" They paid {_parts(lot)}."
    lapse_waiver(write, market.opponent(team.pk))
    lot.closed_by = write.record(summary + ("" if plays else " This MVP will not play for them."), team)
    hired = MvpHired(
        match=purse.match.uuid, name=lot.mvp.name, from_bonus=lot.from_bonus, from_cash=lot.from_cash
    )
    BOOKS.append(write, team, lot.closed_by, [hired])
    lot.save()


def lapse_waiver(write: Write, purse: Purse) -> None:
    """An offer to play without hires does not outlast the other side hiring."""
    if purse.waives and not purse.stays_out:
        purse.waives = False
        purse.save(update_fields=["waives"])
        write.record(
            f"The offer of {purse.team} to play at once lapsed, since their opponents hired.", purse.team
        )


def _parts(lot: Lot) -> str:
    parts = {"of bonus": lot.from_bonus, "in cash": lot.from_cash}
    return words.listed(f"{amount}mc {source}" for source, amount in parts.items() if amount)


def _tell(market: Market, lot: Lot, bidder: Bidder) -> str:
    """Only the open bid."""
    told = f"{market.purses[bidder.team].team} bid {bidder.open_bid}mc"
    if bidder.can_spend < bidder.open_bid:
        told += f", cut to the {bidder.can_spend}mc that they had"
    return told + (", which is under the opening price." if bidder.offer < lot.opening else ".")
