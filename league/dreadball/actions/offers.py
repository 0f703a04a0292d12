"""Putting MVPs up for auction."""

from collections.abc import Sequence

from league.core.journal.action import action
from league.core.journal.write import Write
from league.dreadball.actions.bonuses import fix_bonuses
from league.dreadball.actions.reopenings import note_reopened
from league.dreadball.models import Auction, Lot, Mvp, Reopening
from league.dreadball.queries.market import Market, coming_lots
from league.season.models import Round
from rules import words
from rules.refusal import Refusal


def begin_auction(write: Write, round: Round) -> None:
    """Publishing the pairings fixes each bonus and opens the lots."""
    fix_bonuses(write, list(round.matches.filter(early_in=None)))
    Auction.objects.create(round=round)
    _put_up(write, Market(write.competition, round))
    again = write.competition.lots.filter(auction=round.pk, was_revealed=True)
    note_reopened(write, again, round_number=round.number)


@action("offer_mvps")
def offer_mvps(write: Write, *, mvps: Sequence[Mvp]) -> None:
    """These and no others, in this order, from the auction that is running if there is one."""
    write.require_organiser()
    league, places = write.competition, {mvp.pk: place for place, mvp in enumerate(mvps, start=1)}
    for mvp in league.mvps.all():
        mvp.is_on_offer, mvp.order = mvp.pk in places, places.get(mvp.pk)
        mvp.save(update_fields=["is_on_offer", "order"])
    write.record(f"Put on offer, in this order: {words.listed(mvps) or 'nobody'}.")
    follow_the_rules(write)


def follow_the_rules(write: Write) -> None:
    """After a change to who is on offer. An auction that has ended is left as it ended."""
    market = Market.latest(write.competition)
    if market and market.round.status == Round.Status.PUBLISHED and (market.open_lots or not market.lots):
        _put_up(write, market)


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
                raise Refusal(f"There are open bids for {lot}. Close the lot or strike them out first.")
            lot.delete()
    seen = set(
        Reopening.objects.filter(
            mvp__competition=write.competition, round_number=market.round.number
        ).values_list("mvp", flat=True)
    )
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
        lot.was_revealed |= each.mvp.pk in seen
        lot.save()
