"""Putting MVPs up for auction, and closing and reopening their lots."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from league.core.books import to_json
from league.core.mending import bring_into_line
from league.core.write import Write, action
from league.dreadball.bonuses import fix_bonuses
from league.dreadball.book import BOOKS
from league.dreadball.content import hire_of
from league.dreadball.market import Market, coming_lots
from league.dreadball.models import Auction, Lot, Mvp, Purse, SecretBid
from league.season.models import Match, Round, Team
from rules import words
from rules.dreadball import auction
from rules.dreadball.auction import Bid, Bidder
from rules.dreadball.entries import MvpHired
from rules.dreadball.hires import MVP
from rules.refusal import Refusal


def begin(write: Write, round: Round) -> None:
    """Publishing the pairings fixes each bonus and opens the lots."""
    fix_bonuses(write, list(round.matches.filter(early_in=None)))
    Auction.objects.create(round=round)
    _put_up(write, Market(write.competition, round))


def call_off(write: Write, round: Round) -> None:
    """Taking the pairings back refunds every hire. Secret maximums stay, for the new pairings."""
    for lot in write.competition.lots.filter(auction=round.pk).exclude(buyer=None):
        reopen_lot(write, lot=lot)
    Auction.objects.filter(round=round).delete()
    Purse.objects.filter(match__round=round, match__early_in=None).delete()


def refund(write: Write, matches: Sequence[Match]) -> None:
    """Their teams' lots are open again, and their bids, bonuses and free agents are gone."""
    for match in matches:
        teams = [team.pk for team in match.teams.values()]
        for lot in write.competition.lots.filter(auction=match.round_id or 0):
            lot.keep_bids(bid for bid in lot.bids if bid.team not in teams)
            if lot.buyer_id in teams:
                reopen_lot(write, lot=lot)
        match.purses.all().delete()


def refund_forfeit(write: Write, match: Match) -> None:
    league = write.competition
    if league.settings["forfeit_refunds"] and match.round and match.round.status == Round.Status.PUBLISHED:
        for lot in league.lots.filter(auction=match.round.pk, buyer__in=match.teams.values()):
            # The league's rule does this, whoever forfeits.
            reopen_lot(replace(write, is_site=True), lot=lot)


@action
def offer_mvps(write: Write, *, mvps: Sequence[Mvp]) -> None:
    """These and no others, in this order, from the auction that is running if there is one."""
    write.require_organiser()
    league, places = write.competition, {mvp.pk: place for place, mvp in enumerate(mvps, start=1)}
    for mvp in league.mvps.all():
        mvp.is_on_offer, mvp.order = mvp.pk in places, places.get(mvp.pk)
        mvp.save(update_fields=["is_on_offer", "order"])
    write.record(f"Put on offer, in this order: {words.listed(mvps) or 'nobody'}.")
    bring_lots_into_line(write)


def bring_lots_into_line(write: Write) -> None:
    """After a change to who is on offer. An auction that has ended is left as it ended."""
    market = Market.latest(write.competition)
    if market and market.round.status == Round.Status.PUBLISHED and (market.open_lots or not market.lots):
        _put_up(write, market)


def strike_out_uncovered(write: Write) -> None:
    """A change of rules can leave a team leading with money that it no longer has to bid."""
    market = Market.latest(write.competition)
    if market is None:
        return
    for lot in reversed(market.open_lots):
        while (bids := market.bids(lot)) and bids[-1].amount > market.means(bids[-1].team, lot).total:
            lot.keep_bids(bids[:-1])
            team = market.purses[bids[-1].team].team
            write.record(
                f"Struck out the bid of {bids[-1].amount}mc for {lot}, which {team} can no longer pay.", team
            )


def _put_up(write: Write, market: Market) -> None:
    if not market.settings.auctions:
        return
    # A round that was imported whole has none yet.
    Auction.objects.get_or_create(round=market.round)
    coming = coming_lots(write.competition, round_number=market.round.number)
    if market.round.is_imported:
        settled = set(
            write.competition.imported_lots.filter(round_number=market.round.number).values_list(
                "mvp", flat=True
            )
        )
        coming = [each for each in coming if each.mvp.pk not in settled]
    lots = {lot.mvp: lot for lot in market.lots}
    for lot in market.open_lots:
        if lot.mvp not in [each.mvp for each in coming]:
            if market.bids(lot):
                raise Refusal(f"There are open bids for {lot}. Close his lot or strike them out first.")
            lot.delete()
    for order, each in enumerate(coming):
        lot = lots.get(each.mvp) or Lot(
            competition=write.competition, auction_id=market.round.pk, mvp=each.mvp
        )
        if lot.is_open and not lot.open_bids:
            lot.opening = each.opening
        if lot.pk is None or (lot.is_open and not lot.open_bids and lot.last_hirer_id != each.last_hirer):
            able = [team for team in market.purses if market.means(team).total >= each.opening]
            drawn = write.rng.choice(able) if able else None
            lot.last_hirer_id = each.last_hirer
            lot.first_bidder_id = each.last_hirer if each.last_hirer in market.purses else drawn
        lot.order = order
        lot.save()


def require_open(write: Write, lot: Lot) -> Market:
    if not lot.is_open:
        raise Refusal(f"The lot for {lot} has closed: {outcome_of(lot)}.")
    market = Market(write.competition, lot.auction.round)
    if not market.settings.auctions:
        raise Refusal("Auctions are switched off in this league.")
    return market


def outcome_of(lot: Lot) -> str:
    return f"he went to {lot.buyer} for {lot.price}mc" if lot.buyer else "he went unsold"


@action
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
        bids = market.with_bid(lot, Bid(buyer.pk, price))
    if not _sell_if_wanted(write, market, lot, bids):
        lot.closed_by = write.record(f"{lot} went unsold at {lot.opening}mc.")
        lot.save()


def _sell_if_wanted(write: Write, market: Market, lot: Lot, bids: Sequence[Bid]) -> bool:
    maximums = list(market.maximums(lot))
    bidders = _bidders(market, lot, bids, maximums)
    sale = auction.settle(
        opening=lot.opening, bidders=write.rng.sample(bidders, len(bidders)), last_hirer=lot.last_hirer_id
    )
    lot.account = [_tell(market, lot, each) for each in sorted(bidders, key=lambda each: -each.offer)]
    for secret in maximums:
        if reason := market.why_not_bid(secret.team):
            lot.account.append(f"{reason} So their maximum of {secret.maximum}mc was set aside.")
    lot.carried = auction.carried_price(
        opening=lot.opening,
        paid=sale.price if sale else None,
        list_price=lot.mvp.cost,
        drop=market.settings.mvp_price_drop,
    )
    if sale:
        lot.account.append(sale.why)
        _sell(write, market, lot, sale)
    return sale is not None


@action
def settle_auction(write: Write, *, round: Round) -> None:
    """Closes every open lot, in order."""
    write.require_organiser()
    Auction.objects.filter(round=round).update(deadline=None, missed_deadline=None)
    market, unsold = Market(write.competition, round), []
    if not market.open_lots:
        return
    for lot in market.open_lots:
        if _sell_if_wanted(write, market, lot, market.bids(lot)):
            market = Market(write.competition, round)
        else:
            unsold.append(lot)
    left = f", with {words.count(len(unsold), 'MVP')} unsold" if unsold else ""
    ended = write.record(f"The auction of round {round.number} ended{left}.")
    for lot in unsold:
        lot.closed_by = ended
        lot.save()


@action
def reopen_lot(write: Write, *, lot: Lot) -> None:
    """Its open bids and secret maximums stand again."""
    write.require_organiser()
    buyer, closed_by, market = lot.buyer, lot.closed_by, Market(write.competition, lot.auction.round)
    if closed_by is None:
        raise Refusal(f"The lot for {lot} is open already.")
    if market.round.status != Round.Status.PUBLISHED:
        raise Refusal(f"{market.round} is closed, and later opening prices rest on its auction.")
    if buyer and market.purses[buyer.pk].match.has_kicked_off:
        raise Refusal(f"{buyer} have kicked off with that hire. Withdraw the match’s report first.")
    refund = f", and gave {buyer} back {_parts(lot)}" if buyer else ""
    lot.was_revealed = market.maximums(lot).exists()
    seen = " Its secret maximums have been seen, and can be changed." if lot.was_revealed else ""
    write.record(
        f"Reopened the lot for {lot}{refund}.{seen}",
        *([buyer] if buyer else []),
        # By place, since a correction may have replaced the sale.
        voiding=write.competition.actions.filter(place=closed_by.place, is_live=True) if buyer else [],
    )
    lot.closed_by = lot.buyer = lot.hire = lot.carried = None
    lot.from_bonus = lot.from_cash = 0
    lot.account = []
    lot.save()
    if buyer:
        bring_into_line(write, buyer)


def _bidders(market: Market, lot: Lot, bids: Sequence[Bid], secret: Sequence[SecretBid]) -> list[Bidder]:
    open_bids = {bid.team: bid.amount for bid in bids}
    maximums = {
        each.team_id: each.maximum
        for each in secret
        if market.settings.secret_bids and not market.why_not_bid(each.team)
    }
    return [
        Bidder(
            team=team,
            ranking=purse.ranking,
            can_spend=market.means(team, lot).total,
            open_bid=open_bids.get(team, 0),
            maximum=maximums.get(team, 0),
        )
        for team, purse in market.purses.items()
        if team in open_bids or team in maximums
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
    lot.closed_by = write.record(summary + ("" if plays else " He will not play for them."), team)
    hired = MvpHired(
        match=purse.match.uuid, name=lot.mvp.name, from_bonus=lot.from_bonus, from_cash=lot.from_cash
    )
    BOOKS.append(team, lot.closed_by, [hired])
    # Saved first, so that their bid for this lot no longer counts as holding their cash.
    lot.save()
    bring_into_line(write, team)


def lapse_waiver(write: Write, purse: Purse) -> None:
    """An offer to play without hires does not outlast the other side hiring."""
    if purse.waives:
        purse.waives = False
        purse.save(update_fields=["waives"])
        write.record(
            f"The offer of {purse.team} to play at once lapsed, since their opponents hired.", purse.team
        )


def _parts(lot: Lot) -> str:
    parts = {"of bonus": lot.from_bonus, "in cash": lot.from_cash}
    return words.listed(f"{amount}mc {source}" for source, amount in parts.items() if amount)


def _tell(market: Market, lot: Lot, bidder: Bidder) -> str:
    made = {"bid": bidder.open_bid, "left a maximum of": bidder.maximum}
    told = f"{market.purses[bidder.team].team} " + words.listed(
        f"{how} {mc}mc" for how, mc in made.items() if mc
    )
    if bidder.offer < max(made.values()):
        told += f", cut to the {bidder.offer}mc that they had"
    return told + (", which is under the opening price." if bidder.offer < lot.opening else ".")
