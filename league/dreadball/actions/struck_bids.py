"""Striking out bids that can no longer stand, and bringing back those that a correction struck out."""

from collections.abc import Collection

from django.db.models import Q

from league.core.journal.write import Write
from league.core.models import Correction, Entrant, User
from league.dreadball.models import Lot, Purse, SecretBid, StruckBid
from league.dreadball.queries.market import Market
from rules import words
from rules.dreadball.auction import Bid

STRIKE_OUT = "strike_out_bid"


def strike_out_uncovered(
    write: Write, market: Market | None = None, *, first: Collection[Lot] = ()
) -> list[tuple[Lot, Bid]]:
    """A team can be left leading with money that it no longer has to bid.

    `first` are lots where a beaten bid leads again. Its team may have promised that money elsewhere since.
    """
    market, struck = market or Market.latest(write.competition), []
    if market is None:
        return []
    for lot in sorted(market.open_lots, key=lambda lot: (lot not in first, -lot.order)):
        while (bids := market.bids(lot)) and (bid := bids[-1]).amount > market.means(bid.team, lot).total:
            lot.keep_bids(each for each in lot.bids if each != bid)
            team = market.purses[bid.team].team
            summary = f"Struck out the bid of {bid.amount}mc for {lot}, which {team} can no longer pay."
            write.record(summary, team, verb=STRIKE_OUT)
            struck.append((lot, bid))
    return struck


def follow_correction(write: Write, correction: Correction) -> None:
    if (market := Market.latest(write.competition)) is None:
        return
    if correction.undoes:
        _bring_back(write, market, correction.undoes)
    StruckBid.objects.bulk_create(
        StruckBid(lot=lot, team_id=bid.team, amount=bid.amount, correction=correction)
        for lot, bid in strike_out_uncovered(write, market)
    )


def _bring_back(write: Write, market: Market, undone: Correction) -> None:
    lots, rows = {lot.pk: lot for lot in market.open_lots}, StruckBid.objects.filter(correction=undone)
    for row in rows.filter(lot__in=lots, team__in=market.purses).order_by("amount"):
        lot, bid, team = lots[row.lot_id], Bid(row.team_id, row.amount), market.purses[row.team_id].team
        the_bid = f"The bid of {bid.amount}mc by {team} for {lot}"
        if bid.amount > market.means(bid.team, lot).total:
            write.record(f"{the_bid} stays struck out, since they cannot pay it now.", team)
        elif bid not in lot.bids:
            lot.keep_bids([*lot.bids, bid])
            write.record(f"{the_bid} stands again.", team)
    rows.delete()


def drop_with_coach(write: Write, team: Entrant) -> None:
    """Whatever was bid or offered on their word. The history never says whether there were maximums."""
    SecretBid.objects.filter(team=team.pk).delete()
    StruckBid.objects.filter(team=team.pk).delete()
    offers = Purse.objects.filter(team=team.pk, waives=True)
    offers.filter(match__purses__waives=False).update(waives=False, stays_out=False)
    # Closed lots too, since their bids stand again if they are reopened.
    theirs = [lot for lot in write.competition.lots.exclude(open_bids=[]) if _has_bid(lot, team)]
    for lot in theirs:
        lot.keep_bids(bid for bid in lot.bids if bid.team != team.pk)
    if still_open := [lot for lot in theirs if lot.is_open]:
        summary = f"Struck out the bids of {team} for {words.listed(still_open)}, since their coach changed."
        write.record(summary, team, verb=STRIKE_OUT)
        strike_out_uncovered(write, first=still_open)


def drop_sealed_bids(write: Write, user: User) -> None:
    """Those of their own teams, and those that they left as an organiser for a team with no coach."""
    theirs = Q(team__coach=user) | Q(readable_by=user)
    SecretBid.objects.filter(theirs, team__competition=write.competition).delete()


def _has_bid(lot: Lot, team: Entrant) -> bool:
    return any(bid.team == team.pk for bid in lot.bids)
