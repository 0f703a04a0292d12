"""Auctions as everyone sees them. Nothing here reads a sealed bid, not even its owner's."""

from datetime import datetime

from ninja import Query
from pydantic import Field

from league.core.api.operations import Within, one
from league.core.api.paging import Page, Paging
from league.core.api.shapes import Address, Named, Shape, named
from league.core.journal.write import Caller
from league.dreadball import models
from league.dreadball.api.content import Stats, ability_names
from league.dreadball.queries.market import Market, coming_lots

operations = Within("league", tag="DreadBall", game="dreadball")


class Auction(Shape):
    round: int
    url: Address
    deadline: datetime | None
    lots: int
    open_lots: int


class Bid(Shape):
    team: Named
    amount: int


class Sale(Shape):
    team: Named
    price: int
    from_bonus: int
    from_cash: int
    plays: bool = Field(description="False if the MVP will not play for them.")


class OnOffer(Shape):
    mvp: str
    list_price: int
    opening: int


class Lot(OnOffer):
    is_open: bool
    first_bidder: Named | None = Field(description="The opening price is theirs if they want it.")
    bids: list[Bid] = Field(description="While it is open, the open bids that stand, highest first.")
    sale: Sale | None
    account: list[str] = Field(description="Once it is closed, how it went. It tells no sealed bid.")


class Hire(Stats):
    kind: str = Field(description="MVP or free agent.")
    plays: bool


class Purse(Shape):
    team: Named
    match: int
    ranking: int = Field(description="When the pairings were published.")
    bonus: int
    bonus_left: int
    can_spend: int | None = Field(
        description="With its cash, less its leading bids. Null once it cannot bid."
    )
    hires: list[Hire]


def _market(caller: Caller, number: int) -> Market:
    league = caller.competition
    return Market(league, one(league.rounds.exclude(published_place=None), "auction", number=number))


@operations.read("/auctions/{int:round}")
def auction(caller: Caller, round: int) -> Auction:
    """The auction of a published round."""
    market = _market(caller, round)
    return Auction(
        round=round,
        url=caller.competition.url("auction", round),
        deadline=market.lots[0].auction.deadline if market.lots else None,
        lots=len(market.lots),
        open_lots=len(market.open_lots),
    )


@operations.read("/auctions/{int:round}/lots")
def lots(caller: Caller, round: int, paging: Query[Paging]) -> Page[Lot]:
    """Its lots, in the order of sale."""
    market = _market(caller, round)
    teams: dict[int | None, Named] = {each.pk: named(each) for each in caller.competition.entrants.all()}

    def show(lot: models.Lot) -> Lot:
        bids = reversed(market.bids(lot)) if lot.is_open else ()
        plays = bool(lot.hire and lot.hire["plays"])
        return Lot.taken_from(
            lot,
            mvp=lot.mvp.name,
            list_price=lot.mvp.cost,
            first_bidder=teams.get(lot.first_bidder_id),
            bids=[Bid(team=teams[bid.team], amount=bid.amount) for bid in bids],
            sale=Sale.taken_from(lot, team=teams[lot.buyer_id], plays=plays) if lot.buyer_id else None,
            account=[] if lot.is_open else lot.account,
        )

    return paging.of(market.lots, show)


@operations.read("/auctions/{int:round}/purses")
def purses(caller: Caller, round: int, paging: Query[Paging]) -> Page[Purse]:
    """Each team's underdog bonus and hires, match by match."""
    market, abilities = _market(caller, round), ability_names(caller)

    def show(purse: models.Purse) -> Purse:
        can_bid = market.open_lots and not market.why_out(purse.team)
        return Purse.taken_from(
            purse,
            team=named(purse.team),
            match=purse.match_id,
            bonus_left=market.bonus_left(purse.team_id),
            can_spend=market.means(purse.team_id).total if can_bid else None,
            hires=[
                Hire.taken_from(hire, abilities=[abilities[key] for key in hire.abilities])
                for hire in market.hires(purse.team_id)
            ],
        )

    return paging.of(list(market.purses.values()), show)


@operations.read("/on-offer")
def on_offer(caller: Caller, paging: Query[Paging]) -> Page[OnOffer]:
    """The MVPs in the next auction, and what each opens at.

    A lot that is still open can change its MVP's price.
    """
    league, market = caller.competition, Market.latest(caller.competition)
    number = market.round.number + 1 if market else 1
    return paging.of(
        coming_lots(league, round_number=number) if league.settings["auctions"] else [],
        lambda each: OnOffer(mvp=each.mvp.name, list_price=each.mvp.cost, opening=each.opening),
    )
