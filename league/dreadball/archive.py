"""What an archive holds of a DreadBall league."""

from dataclasses import dataclass, fields
from random import SystemRandom
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from league.core.archive.columns import Column, HouseRules, Move, Row, Typed, checked
from league.core.archive.parts import Part, require
from league.core.archive.shared import keep_rolls
from league.core.models import Competition, Entry
from league.dreadball import models
from league.dreadball.game import DreadBall
from league.dreadball.queries.content import tables_of
from league.dreadball.queries.market import Market
from league.dreadball.queries.matches import LineUps, facts_of
from league.season.models import Team
from rules.dreadball.auction import Bid
from rules.dreadball.content import TABLES, TeamType
from rules.dreadball.entries import Awarded, KickedOff, Played
from rules.dreadball.grants import Grant
from rules.dreadball.hires import FreeAgent, Hire
from rules.dreadball.report import Report
from rules.dreadball.sequence import AWARD
from rules.dreadball.settings import Settings
from rules.dreadball.team import StaffMember

CONTENT, PRINTED = "name is_retired pack", Typed(dict[str, str])
STATS = "role move strength speed skill armour cost"


class OpenBids(Column):
    refers_to = (Team,)

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        return [bid | {"team": move.key(Team, bid["team"])} for bid in value]

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        return self.pack(checked(value, list[Bid], move), row, move)


@dataclass
class Draw:
    drawn: list[UUID]
    waiting: list[UUID]


class Faces(Column):
    """The lots for a Man of the Match say who would be next, which no page does. Those are drawn afresh."""

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        if row["purpose"] != AWARD:
            return value
        awards = Entry.objects.filter(
            entrant=row["entrant_id"], kind=Awarded.kind, action__subject=row["match"]
        )
        winners = {each["player"] for each in awards.values_list("data", flat=True) if each["by_app"]}
        seen = max((n for n, player in enumerate(value, start=1) if player in winners), default=1)
        return {"drawn": value[:seen], "waiting": sorted(value[seen:])}

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        if row["purpose"] != AWARD:
            return checked(value, list[Annotated[int, Field(ge=1, le=6)]], move)
        draw = checked(value, Draw, move)
        return draw["drawn"] + SystemRandom().sample(draw["waiting"], len(draw["waiting"]))


part = Part(DreadBall)
# No maximum leaves the site, and a reopening is held against an account, which does not travel either.
part.leave_out(models.SecretBid, models.Reopening, models.Exhibition)
keep_rolls(part, Faces())

part.keep(
    models.Ability, f"{CONTENT} key summary replaces armour", as_printed=PRINTED, roles=Typed(list[str])
)
part.keep(
    models.TeamType, f"{CONTENT} adjective cards dice staff event_cash is_placeholder", as_printed=PRINTED
)
part.keep(models.Position, f"{CONTENT} {STATS} team_type key starts_with limit abilities", as_printed=PRINTED)
part.keep(models.Mvp, f"{CONTENT} {STATS} abilities only_for never_for is_on_offer order", as_printed=PRINTED)
part.keep(models.Staff, f"{CONTENT} key cost limit", as_printed=PRINTED)
part.keep(
    models.Proposal, "name status reason team_type team_name colour", design=Typed(TeamType), left_out="coach"
)
part.keep(models.TableFace, "table face ability other")
part.keep(models.FreeAgentFace, "face position")

part.keep(
    models.Roster,
    "team_type cash cards cards_value dice dice_value",
    staff=Typed(list[StaffMember]),
    grants=Typed(list[Grant]),
)
part.keep(
    models.Player,
    f"""{STATS} roster uuid number name position position_name status value rank xp matches strikes
    injuries kills awards deaths""",
    abilities=Typed(list[str]),
)
part.keep(models.Advancement, "player rank table face name ability stat replaces armour")
part.keep(
    models.MatchSheet,
    report=Typed(Report),
    line_ups=Typed(LineUps),
    settings=HouseRules(only=[each.name for each in fields(Settings)]),
)

part.keep(
    models.Purse,
    """match team ranking bonus waives stays_out coach_says_played organiser_says_played was_put_back
    is_doubtful""",
    rolls=Typed(list[FreeAgent]),
)
part.keep(models.ImportedLot, "round_number mvp buyer opening price carried")
part.keep(models.Auction, "deadline missed_deadline")
part.keep(
    models.Lot,
    """auction mvp order opening first_bidder last_hirer was_revealed closed_by buyer from_bonus from_cash
    carried""",
    open_bids=OpenBids(),
    hire=Typed(Hire),
    account=Typed(list[str]),
    left_out="matched_bids",
)
part.keep(models.StruckBid, "lot team amount correction")


@part.check
def the_content(league: Competition) -> None:
    tables_of(league)
    is_whole = (league.table_faces.count(), league.free_agent_faces.count()) == (6 * len(TABLES), 6)
    require(is_whole, "a table lacks a face")
    for ability in league.abilities.all():
        ability.clean()


@part.check
def the_matches(league: Competition) -> None:
    played = set()
    for match in league.matches.exclude(kick_off_place=None).select_related("round", "home", "away"):
        played |= {(team.pk, str(match.uuid)) for team in match.engaged}
        if match.has_details and not match.is_walkover:
            require(facts_of(match).report, f"{match} has lost its report")
    booked = Entry.objects.filter(
        entrant__competition=league, kind__in=[KickedOff.kind, Played.kind], action__is_live=True
    )
    for team, entry in booked.values_list("entrant", "data"):
        require((team, entry["match"]) in played, "a book has a match that its team did not play")


@part.check
def the_auctions(league: Competition) -> None:
    for round in league.rounds.all():
        market = Market(league, round)
        for team, purse in market.purses.items():
            require(team in (purse.match.home_id, purse.match.away_id), "a bonus is for another team’s match")
            market.opponent(team)
            market.hires(team)
        for lot in market.lots:
            require(not (lot.is_open and lot.buyer_id), f"the lot for {lot} is both open and sold")
            require(lot.buyer_id in (None, *market.purses), f"{lot} was sold to a team with no match")
            market.bids(lot)
