"""One round's bonuses, lots and hires as they stand, read once for a page or an action."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, Q, QuerySet, prefetch_related_objects

from league.core.journal.stored_json import from_json
from league.core.models import Competition
from league.dreadball.models import Lot, Mvp, Purse, SecretBid
from league.dreadball.queries.content import settings_of
from league.season.models import Match, Round, Team
from rules import words
from rules.dreadball import auction, hires
from rules.dreadball.auction import Bid, Means
from rules.dreadball.hires import Hire

MVP_DETAILS = ("abilities", "only_for", "never_for")
PURSES = Purse.objects.annotate(cash=F("team__roster__cash")).order_by("id")  # type: ignore[no-redef]


class Market:
    """Teams are named by id. A team with a bye has no purse, and no part in any of this."""

    def __init__(self, league: Competition, round: Round, matches: Sequence[Match] = ()) -> None:
        """A page that has read the round's matches and their teams already passes them."""
        self.league, self.round, self.settings = league, round, settings_of(league)
        self._read = {
            (match.pk, team.pk): (match, team) for match in matches for team in match.teams.values()
        }

    @classmethod
    def latest(cls, league: Competition) -> "Market | None":
        round = league.rounds.exclude(published_place=None).last()
        return cls(league, round) if round else None

    @classmethod
    def shown_with(cls, round: Round, matches: Sequence[Match] = ()) -> "Market":
        """Shared by the parts of one page. An action reads its own, since it changes what is here."""
        if cls not in round.shown:
            round.shown[cls] = cls(round.competition, round, matches)
        market: Market = round.shown[cls]
        return market

    @cached_property
    def purses(self) -> dict[int, Purse]:
        rows = self._purse_rows()
        rows = rows if self._read else rows.select_related("team__roster", "match")
        for purse in rows:
            if read := self._read.get((purse.match_id, purse.team_id)):
                purse.match, purse.team = read
            purse.team.competition = purse.match.competition = self.league
        return {purse.team_id: purse for purse in rows}

    def _purse_rows(self) -> QuerySet[Purse]:
        return PURSES.filter(match__round=self.round)

    @cached_property
    def lots(self) -> list[Lot]:
        """With auctions switched off, only those that had closed."""
        rows = self.league.lots.filter(auction=self.round.pk).select_related("auction")
        # The pages that pass their matches list no lots.
        rows = rows if self._read else rows.select_related("mvp")
        for lot in rows:
            lot.auction.round = self.round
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
        purse = self.purses[team]
        return purse.stays_out or (purse.waives and self.opponent(team).waives)

    def tell_played(self, team: int) -> str:
        """Who says that its match has been played, if anyone does."""
        both = self.purses[team], self.opponent(team)
        if said := [each.team for each in both if each.coach_says_played]:
            return f"{words.listed(said)} say that the match has been played."
        is_said = any(each.organiser_says_played for each in both)
        return "An organiser says that the match has been played." if is_said else ""

    def why_out(self, team: Team) -> str:
        """Why it can hire nobody this round, if it cannot."""
        if team.pk not in self.purses:
            return f"{team} have no match in round {self.round.number} to hire for."
        match = self.purses[team.pk].match
        if match.is_forfeit:
            return f"The match of {team} was forfeited."
        if match.has_result:
            return f"{team} have played their match."
        if match.has_kicked_off:
            return f"{team} have kicked off, so their line-up is locked."
        if said := self.tell_played(team.pk):
            return said
        return f"{team} agreed to play at once, without more hires." if self.is_waived(team.pk) else ""

    def suppose(self, match: Match, **fields: object) -> None:
        """Answers from now on as if that change to the match had been saved."""
        for team in match.teams.values():
            vars(self.purses[team.pk].match).update(fields)

    def bids(self, lot: Lot) -> list[Bid]:
        """Those that still stand, lowest first."""
        return [bid for bid in lot.bids if not self.why_out(self.purses[bid.team].team)]

    def leading(self, team: int) -> dict[Lot, int]:
        tops = [(lot, self._top_bid(lot)) for lot in self.lots if lot.open_bids and lot.is_open]
        return {lot: bid["amount"] for lot, bid in tops if bid and bid["team"] == team}

    def _top_bid(self, lot: Lot) -> dict[str, int] | None:
        """As it is stored, since a page asks this of every lot for every team."""
        standing = (bid for bid in reversed(lot.open_bids) if not self.why_out(self.purses[bid["team"]].team))
        return next(standing, None)

    def bonus_left(self, team: int) -> int:
        purse = self.purses[team]
        on_mvps = sum(lot.from_bonus for lot in self.lots if lot.buyer_id == team)
        return purse.bonus - on_mvps - sum(each.bonus_used for each in purse.free_agents)

    def means(self, team: int, lot: Lot | None = None) -> Means:
        """What it can spend on that lot, or on one that it does not lead."""
        cash = self.purses[team].cash if self.settings.bid_cash else 0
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

    def set_aside(self, lot: Lot) -> list[Bid]:
        """Those of teams that are out, which stand again if they come back."""
        return [bid for bid in lot.bids if self.why_out(self.purses[bid.team].team)]

    def maximums(self, lot: Lot) -> QuerySet[SecretBid]:
        """Those left by someone who still speaks for their team."""
        organisers = self.league.memberships.filter(is_organiser=True).values("user")
        stands_in = Q(readable_by=None) | Q(readable_by__in=organisers) | Q(readable_by__is_superuser=True)
        theirs = Q(readable_by=F("team__coach")) | (Q(team__coach=None) & stands_in)
        return SecretBid.objects.filter(theirs, mvp=lot.mvp, round_number=self.round.number)

    def is_bidding(self, team: Team) -> bool:
        """Whether it could yet win a lot. If not, the auction is over as far as it is concerned."""
        if not (open_lots := self.open_lots) or self.why_out(team):
            return False
        can_spend = self.means(team.pk).total
        return any(lot.opening <= can_spend for lot in open_lots) or bool(self.leading(team.pk))

    def still_bidding(self, match: Match) -> list[Team]:
        return [team for team in match.teams.values() if match.round and self.is_bidding(team)]

    def with_free_agents(self, match: Match) -> list[Team]:
        return [team for team in match.teams.values() if match.round and self.has_free_agents_waiting(team)]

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

    def tell_kept(self, team: Team) -> str:
        hired = words.listed(hire.name for hire in self.hires(team.pk))
        return f"{team} keep {hired}." if hired else ""

    def tell_leads(self, teams: Iterable[Team]) -> list[str]:
        return [
            f"{team} lead for {lot} at {amount}mc."
            for team in teams
            for lot, amount in self.leading(team.pk).items()
        ]

    def tell_settling(self) -> str:
        """What closing every lot may sell. It reads no maximum, and so gives none away."""
        if not self.open_lots:
            return ""
        lots = words.count(len(self.open_lots), "open lot")
        if not (teams := [purse.team for purse in self.purses.values() if self.is_bidding(purse.team)]):
            return f"It closes {lots}, unsold."
        paid = "bonus and cash" if self.settings.bid_cash else "bonus"
        secret = " Sealed bids count too." if self.settings.secret_bids else ""
        who = f"{words.listed(teams)} can still buy, with their {paid}."
        return (
            " ".join([f"It settles {lots}, each to its best offer.", who, *self.tell_leads(teams)]) + secret
        )

    def tell_lapsing(self) -> str:
        """The same, for a step that sells nothing."""
        if not self.open_lots:
            return ""
        lots = words.count(len(self.open_lots), "open lot closes", "open lots close")
        leads = self.tell_leads(purse.team for purse in self.purses.values())
        return " ".join([f"{lots} unsold, and no open or sealed bid costs anything.", *leads])


class TwoSides(Market):
    """Reads the purses of the given match's teams alone, which is enough for their hires."""

    def _purse_rows(self) -> QuerySet[Purse]:
        return super()._purse_rows().filter(team__in=[team for _, team in self._read])


@dataclass(frozen=True)
class Coming:
    """An MVP in an auction that has not begun."""

    mvp: Mvp
    opening: int
    last_hirer: int | None


def coming_lots(league: Competition, *, round_number: int) -> list[Coming]:
    """Who is on offer, and the price at which the earlier rounds leave each."""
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
