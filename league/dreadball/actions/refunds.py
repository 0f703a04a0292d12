"""Refunding the hires for a match that will not be played."""

from collections.abc import Sequence
from dataclasses import replace

from league.core.journal.write import Write
from league.dreadball.actions.lots import reopen_lot
from league.dreadball.actions.reopenings import note_reopened
from league.dreadball.models import Auction, Purse, StruckBid
from league.season.models import Match, Round


def call_off_auction(write: Write, round: Round) -> None:
    """Taking the pairings back refunds every hire. Sealed bids stay, for the new pairings."""
    closed = write.competition.lots.filter(auction=round.pk).exclude(closed_by=None)
    note_reopened(write, closed, round_number=round.number)
    for lot in closed.exclude(buyer=None):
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
        StruckBid.objects.filter(team__in=teams, lot__auction=match.round_id or 0).delete()
        match.purses.all().delete()


def refund_forfeit(write: Write, match: Match) -> None:
    league = write.competition
    if league.settings["forfeit_refunds"] and match.round and match.round.status == Round.Status.PUBLISHED:
        for lot in league.lots.filter(auction=match.round.pk, buyer__in=match.teams.values()):
            # The league's rule does this, whoever forfeits.
            reopen_lot(replace(write, is_site=True), lot=lot)
