"""One round's bonuses, lots and hires as they stand, read once for a page or an action."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet, prefetch_related_objects

from league.core.books import from_json
from league.core.models import Competition
from league.core.prepared import Prepared, link
from league.dreadball.content import settings_of
from league.dreadball.models import Lot, Mvp, Purse, SecretBid
from league.season.models import Round, Team
from rules.dreadball import auction, hires
from rules.dreadball.auction import Bid, Means
from rules.dreadball.hires import Hire

MVP_DETAILS = ("abilities", "only_for", "never_for")


_PURSES = Prepared(
    lambda round: (
        Purse.objects.filter(match__round=round).select_related("team__roster", "match").order_by("id")
    )
)
_LOTS = Prepared(lambda round: Lot.objects.filter(auction=round).select_related("mvp", "auction"))
_LATEST = Prepared(
    lambda league: Round.objects.filter(competition=league).exclude(published_place=None).reverse()[:1]
)


class Market:
    """Teams are named by id. A team with a bye has no purse, and no part in any of this."""

    def __init__(self, league: Competition, round: Round) -> None:
        self.league, self.round, self.settings = league, round, settings_of(league)

    @classmethod
    def latest(cls, league: Competition) -> "Market | None":
        for round in _LATEST(league.pk):
            link(round, competition=league)
            return cls(league, round)
        return None

    @classmethod
    def shown_with(cls, round: Round) -> "Market":
        """Shared by the parts of one page. An action reads its own, since it changes what is here."""
        market: Market = vars(round).setdefault("_market", cls(round.competition, round))
        return market

    @cached_property
    def purses(self) -> dict[int, Purse]:
        rows = _PURSES(self.round.pk)
        for purse in rows:
            link(purse.team, competition=self.league)
            link(purse.team.roster, team=purse.team)
            link(purse.match, competition=self.league)
        return {purse.team_id: purse for purse in rows}

    @cached_property
    def lots(self) -> list[Lot]:
        """With auctions switched off, only those that had closed."""
        rows = _LOTS(self.round.pk)
        for lot in rows:
            link(lot, competition=self.league)
            link(lot.auction, round=self.round)
        return [lot for lot in rows if self.settings.auctions or not lot.is_open]

    @property
    def open_lots(self) -> list[Lot]:
        return [lot for lot in self.lots if lot.is_open]

    def describe_mvps(self) -> None:
        prefetch_related_objects([lot.mvp for lot in self.lots], *MVP_DETAILS)

    def opponent(self, team: int) -> Purse:
        match = self.purses[team].match
        return self.purses[match.home_id if match.away_id == team else match.away_id or team]

    def is_waived(self, team: int) -> bool:
        return self.purses[team].waives and self.opponent(team).waives

    def why_out(self, team: Team) -> str:
        """Why it can hire nobody this round, if it cannot."""
        if team.pk not in self.purses:
            return f"{team} have no match in round {self.round.number} to hire for."
        match = self.purses[team.pk].match
        if match.is_forfeit:
            return f"The match of {team} was forfeited."
        if match.is_imported:
            return f"{team} have played their match."
        if match.has_kicked_off:
            return f"{team} have kicked off, so their line-up is fixed."
        if self.is_waived(team.pk):
            return f"{team} have agreed to play without more hires."
        return ""

    def why_not_bid(self, team: Team) -> str:
        """One coach's word that the match is played is not enough, or they could shut the other out."""
        if reason := self.why_out(team):
            return reason
        match = self.purses[team.pk].match
        return f"{team} have played their match." if match.home_agrees and match.away_agrees else ""

    def bids(self, lot: Lot) -> list[Bid]:
        """Those that still stand, lowest first."""
        return [bid for bid in lot.bids if not self.why_not_bid(self.purses[bid.team].team)]

    def leading(self, team: int) -> dict[Lot, int]:
        tops = {
            lot: bids[-1] for lot in self.lots if lot.open_bids and lot.is_open and (bids := self.bids(lot))
        }
        return {lot: bid.amount for lot, bid in tops.items() if bid.team == team}

    def bonus_left(self, team: int) -> int:
        purse = self.purses[team]
        on_mvps = sum(lot.from_bonus for lot in self.lots if lot.buyer_id == team)
        return purse.bonus - on_mvps - sum(each.bonus_used for each in purse.free_agents)

    def means(self, team: int, lot: Lot | None = None) -> Means:
        """What it can spend on that lot, or on one that it does not lead."""
        cash = self.purses[team].team.roster.cash if self.settings.bid_cash else 0
        held = sum(amount for led, amount in self.leading(team).items() if led != lot)
        return Means(self.bonus_left(team), cash, held)

    def cash_held(self, team: int) -> int:
        """The part of its leading bids that its bonus does not cover."""
        held = sum(self.leading(team).values())
        return max(0, held - self.bonus_left(team)) if held else 0

    def least_bid(self, team: int, lot: Lot) -> int:
        return auction.least_bid(
            team, opening=lot.opening, bids=self.bids(lot), first_bidder=lot.first_bidder_id
        )

    def with_bid(self, lot: Lot, bid: Bid) -> list[Bid]:
        """The lot's bids with this one leading, if it can be made."""
        means = self.means(bid.team, lot)
        return auction.place(
            bid, opening=lot.opening, bids=self.bids(lot), first_bidder=lot.first_bidder_id, means=means
        )

    def maximums(self, lot: Lot) -> QuerySet[SecretBid]:
        return SecretBid.objects.filter(mvp=lot.mvp, round_number=self.round.number).select_related("team")

    def is_bidding(self, team: Team) -> bool:
        """Whether it could yet win a lot. If not, the auction is over as far as it is concerned."""
        if not (open_lots := self.open_lots) or self.why_not_bid(team):
            return False
        can_spend = self.means(team.pk).total
        return any(lot.opening <= can_spend for lot in open_lots) or bool(self.leading(team.pk))

    @property
    def has_bidders(self) -> bool:
        return any(self.is_bidding(purse.team) for purse in self.purses.values())

    def rolls_left(self, team: Team) -> int:
        return 0 if self.why_out(team) else hires.free_agent_rolls(self.bonus_left(team.pk), self.settings)

    def has_free_agents_waiting(self, team: Team) -> bool:
        """To roll, or to take or refuse."""
        purse = self.purses.get(team.pk)
        if purse is None or not (purse.bonus or purse.rolls) or self.why_out(team):
            return False
        is_undecided = any(each.taken is None for each in purse.free_agents)
        return (is_undecided or self.rolls_left(team) > 0) and not self.is_bidding(team)

    def mvps(self, team: int) -> list[Hire]:
        return [from_json(lot.hire, Hire) for lot in self.lots if lot.buyer_id == team]

    def hires(self, team: int) -> list[Hire]:
        return [*self.mvps(team), *(each.hire for each in self.purses[team].free_agents if each.taken)]


@dataclass(frozen=True)
class Coming:
    """An MVP in an auction that has not begun."""

    mvp: Mvp
    opening: int
    last_hirer: int | None


def coming_lots(league: Competition, *, round_number: int) -> list[Coming]:
    """Who is on offer, and at what the earlier rounds leave his price."""
    carried, hirers = {}, {}
    earlier = league.lots.filter(auction__round__number__lt=round_number).exclude(closed_by=None)
    # Imported lots come before any that were closed here.
    for mvp, price, buyer in (
        *league.imported_lots.values_list("mvp", "carried", "buyer"),
        *earlier.order_by("auction__round__number").values_list("mvp", "carried", "buyer"),
    ):
        carried[mvp] = price
        if buyer:
            hirers[mvp] = buyer
    return [
        Coming(
            mvp, auction.opening_price(list_price=mvp.cost, carried=carried.get(mvp.pk)), hirers.get(mvp.pk)
        )
        for mvp in league.mvps.filter(is_on_offer=True, is_retired=False)
    ]
