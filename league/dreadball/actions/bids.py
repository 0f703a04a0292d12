"""Open bids and sealed bids."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.db.models import Q

from league.core.journal.action import action
from league.core.journal.write import Write
from league.core.models import Action, Competition
from league.core.system import steady
from league.dreadball.actions.lots import require_open
from league.dreadball.actions.reopenings import require_no_raise
from league.dreadball.actions.struck_bids import strike_out_uncovered
from league.dreadball.models import Auction, Lot, Mvp
from league.dreadball.queries.market import Market, coming_lots
from league.season.models import Team
from rules.dreadball import auction
from rules.refusal import Refusal

MOST = 10_000
MAXIMUMS_LEFT = (
    Action.objects.filter(verb="leave_maximums")
    .order_by("-id")
    .only("on_behalf_of", "actor", "actor_label", "at")
)


@action("place_bid")
def place_bid(write: Write, *, lot: Lot, team: Team, amount: int) -> None:
    write.require_coach(team)
    market = require_open(write, lot)
    _require_in_time(market)
    if reason := market.why_out(team):
        raise Refusal(reason)
    if lot.was_revealed:
        require_no_raise(write, team, lot.mvp, market.round.number, offer=amount)
    set_aside = [bid for bid in market.set_aside(lot) if bid.amount != amount]
    matched = [asdict(bid) for bid in market.bids(lot) if bid.amount == amount]
    lot.keep_bids([*set_aside, *market.with_bid(lot, auction.Bid(team.pk, amount))])
    if matched:
        lot.matched_bids += matched
        lot.save(update_fields=["matched_bids"])
    warning = "" if lot.mvp.plays_for(team.roster.team_type_id) else ", who will not play for them"
    write.record(f"{team} bid {amount}mc for {lot}{warning}.", acting_for=team)


@action("strike_out_bid")
def strike_out_bid(write: Write, *, lot: Lot, amount: int) -> None:
    """The leading one, for a slip of the thumb. `amount` is what the organiser saw."""
    write.require_organiser()
    market = require_open(write, lot)
    bids = market.bids(lot)
    if not bids or bids[-1].amount != amount:
        raise Refusal(f"The leading bid for {lot} is no longer {amount}mc.")
    team = market.purses[bids[-1].team].team
    write.require_seen(Q(verb="place_bid", entrants=team))
    lot.keep_bids(bid for bid in lot.bids if bid != bids[-1])
    strike_out_uncovered(write, first=[lot])
    write.record(f"Struck out the bid of {amount}mc by {team} for {lot}.", team)


def open_to_maximums(league: Competition, team: Team) -> tuple[int, dict[Mvp, int], Market | None]:
    """The round that the team can leave maximums for, its opening prices, and its market if it has begun."""
    market = Market.latest(league)
    if market and market.open_lots and not market.why_out(team):
        return market.round.number, {lot.mvp: lot.opening for lot in market.open_lots}, market
    number = market.round.number + 1 if market else 1
    return number, {each.mvp: each.opening for each in coming_lots(league, round_number=number)}, None


@action("leave_maximums")
def leave_maximums(write: Write, *, team: Team, round_number: int, maximums: Mapping[Mvp, int]) -> None:
    """0 withdraws one. The history reads the same whatever changed, so that it gives nothing away."""
    write.require_coach(team)
    league = write.competition
    if not (league.settings["auctions"] and league.settings["secret_bids"]):
        raise Refusal("This league takes no sealed bids.")
    number, openings, market = open_to_maximums(league, team)
    if number != round_number:
        raise Refusal(
            f"The auction of round {round_number} has moved on. Sealed bids are now for round {number}."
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
                else f"under the opening price of {openings[mvp]}mc"
            )
            raise Refusal(f"A sealed bid of {maximum}mc for {mvp} is {limit}.")
        require_no_raise(write, team, mvp, number, offer=maximum)
        if market:
            # Bids that lead elsewhere may be beaten before this lot closes, so they are not counted.
            means = market.means(team.pk)
            auction.check_means(maximum, auction.Means(means.bonus, means.cash))
        team.secret_bids.update_or_create(
            **this_one, defaults={"maximum": maximum, "readable_by": team.coach or write.user}
        )
    write.record(f"{team} reviewed their sealed bids for round {number}.", acting_for=team)


def changed_by_another(team: int) -> Action | None:
    """The last save of its maximums, if that was not its own coach's."""
    latest = next(iter(MAXIMUMS_LEFT.filter(entrants=team)[:1]), None)
    return latest if latest and latest.on_behalf_of_id else None


def last_saved_by_another(league: Competition) -> frozenset[int]:
    """The teams for which `changed_by_another` has something to tell."""
    saves = MAXIMUMS_LEFT.filter(competition=league).reverse().values_list("entrants", "on_behalf_of")
    return frozenset(team for team, on_behalf in dict(saves).items() if on_behalf)


def _require_in_time(market: Market) -> None:
    if Auction.objects.filter(round=market.round, deadline__lte=steady.now()).exists():
        raise Refusal("The auction’s deadline has passed.")
