"""Open bids and secret maximums."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from league.core.models import Action, Competition
from league.core.write import Write, action
from league.dreadball.actions.lots import require_open
from league.dreadball.market import Market, coming_lots
from league.dreadball.models import Auction, Lot, Mvp
from league.season.models import Team
from rules.dreadball import auction
from rules.refusal import Refusal

MOST = 10_000


@action
def place_bid(write: Write, *, lot: Lot, team: Team, amount: int) -> None:
    write.require_coach(team)
    market = require_open(write, lot)
    _require_in_time(market)
    if reason := market.why_not_bid(team):
        raise Refusal(reason)
    lot.keep_bids(market.with_bid(lot, auction.Bid(team.pk, amount)))
    warning = "" if lot.mvp.plays_for(team.roster.team_type_id) else ", who will not play for them"
    write.record(f"{team} bid {amount}mc for {lot}{warning}.", acting_for=team)


@action
def strike_out_bid(write: Write, *, lot: Lot, amount: int) -> None:
    """The leading one, for a slip of the thumb. `amount` is what the organiser saw."""
    write.require_organiser()
    market = require_open(write, lot)
    bids = market.bids(lot)
    if not bids or bids[-1].amount != amount:
        raise Refusal(f"The leading bid for {lot} is no longer {amount}mc.")
    team = market.purses[bids.pop().team].team
    lot.keep_bids(bids)
    write.record(f"Struck out the bid of {amount}mc by {team} for {lot}.", team)


def open_to_maximums(league: Competition, team: Team) -> tuple[int, dict[Mvp, int], Market | None]:
    """The round that the team can leave maximums for, its opening prices, and its market if it has begun."""
    market = Market.latest(league)
    if market and market.open_lots and not market.why_not_bid(team):
        return market.round.number, {lot.mvp: lot.opening for lot in market.open_lots}, market
    number = market.round.number + 1 if market else 1
    return number, {each.mvp: each.opening for each in coming_lots(league, round_number=number)}, None


@action
def leave_maximums(write: Write, *, team: Team, round_number: int, maximums: Mapping[Mvp, int]) -> None:
    """0 withdraws one. The history reads the same whatever changed, so that it gives nothing away."""
    write.require_coach(team)
    league = write.competition
    if not (league.settings["auctions"] and league.settings["secret_bids"]):
        raise Refusal("This league takes no secret maximums.")
    number, openings, market = open_to_maximums(league, team)
    if number != round_number:
        raise Refusal(
            f"The auction of round {round_number} has moved on. Maximums are now for round {number}."
        )
    if market:
        _require_in_time(market)
    for mvp, maximum in maximums.items():
        this_one: dict[str, Any] = {"mvp": mvp, "round_number": number}
        if not maximum:
            team.secret_bids.filter(**this_one).delete()
            continue
        if mvp not in openings:
            raise Refusal(f"{mvp} is no longer on offer in round {number}.")
        if not openings[mvp] <= maximum <= MOST:
            limit = (
                f"over the limit of {MOST:,}mc"
                if maximum > MOST
                else f"under his opening price of {openings[mvp]}mc"
            )
            raise Refusal(f"A maximum of {maximum}mc for {mvp} is {limit}.")
        if market:
            # Bids that lead elsewhere may be beaten before this lot closes, so they are not counted.
            means = market.means(team.pk)
            auction.check_means(maximum, auction.Means(means.bonus, means.cash))
        team.secret_bids.update_or_create(
            **this_one, defaults={"maximum": maximum, "readable_by": team.coach}
        )
    write.record(f"{team} reviewed their secret maximums for round {number}.", acting_for=team)


def changed_by_another(team: Team) -> Action | None:
    """The last save of its maximums, if that was not its own coach's."""
    latest = team.actions.filter(verb=leave_maximums.__name__).select_related("actor").last()
    return latest if latest and latest.on_behalf_of_id else None


def _require_in_time(market: Market) -> None:
    if Auction.objects.filter(round=market.round, deadline__lte=timezone.now()).exists():
        raise Refusal("The auction’s deadline has passed.")
