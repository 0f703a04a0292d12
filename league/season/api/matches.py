"""Fixtures and results, in any game."""

from datetime import date, datetime
from typing import Annotated, Literal

from django.db.models import Q, QuerySet
from ninja import Query
from pydantic import Field

from league.core.api.history import HistoryLine, history_page
from league.core.api.operations import Within, one
from league.core.api.paging import Page, Paging
from league.core.api.shapes import Address, Named, Shape, named
from league.core.journal.history import KICK_OFF
from league.core.journal.write import Caller
from league.season import models
from league.season.api.teams import OfTeam, team_in
from league.season.game import scorer_of
from league.season.queries.outcomes import outcomes_of
from rules.results import Side

FULL_TIME = "full-time"
Kind = Literal["league", "friendly", "play-off", "bye", "forfeit"]

operations = Within("league", tag="Leagues")
InRound = Annotated[int | None, Field(description="Only that round's. A friendly is in no round.")]
HasResult = Annotated[bool | None, Field(description="False for the fixtures still to play.")]


class Dispute(Shape):
    by: Named
    reason: str


class Result(Shape):
    summary: str
    winner: Side | None = Field(description="Null for a draw, or if both teams forfeited.")
    home_score: int = Field(description="A result given as a margin is that score to 0.")
    away_score: int
    ending: str = Field(description="full-time, sudden-death, forfeit, or one of the game's own.")
    home_points: int | None = Field(description="League points. Null if it is not in the table.")
    away_points: int | None
    is_imported: bool = Field(description="It came from a sheet, and counts in the table alone.")
    reported_by: str | None
    home_agrees: bool
    away_agrees: bool
    dispute: Dispute | None


class Match(Shape):
    id: int
    url: Address
    kind: Kind
    round: int | None = Field(description="Null for a friendly.")
    home: Named
    away: Named | None = Field(description="Null for a bye.")
    table_number: int | None
    day: date | None = Field(description="Its own, or else its round's.")
    starts_at: datetime | None = Field(description="Once both coaches have agreed it.")
    is_published: bool = Field(description="False in a round that is only planned.")
    is_under_way: bool = Field(description="Its scoresheet is being kept.")
    awaits_details: bool
    result: Result | None
    version: int = Field(description="Counts its reports. Send it as “seen” with yours.")


class ScoresheetLine(Shape):
    number: int
    summary: str


def _matches(caller: Caller) -> QuerySet[models.Match]:
    rows = caller.competition.matches.without_drafts()
    return rows.select_related("round", "home", "away", "reported_by", "disputed_by")


def match_in(caller: Caller, id: int) -> models.Match:
    match = one(_matches(caller), "match", pk=id)
    match.share_competition(caller.competition)
    return match


def show_match(match: models.Match) -> Match:
    return Match.taken_from(
        match,
        url=match.get_absolute_url(),
        kind=_kind(match),
        round=None if match.is_friendly else match.round_number,
        home=named(match.home),
        away=named(match.away) if match.away else None,
        starts_at=match.agreed_time,
        result=_result(match) if match.has_result else None,
    )


def _kind(match: models.Match) -> Kind:
    if match.is_walkover:
        return "bye" if match.is_bye else "forfeit"
    return "friendly" if match.is_friendly else "play-off" if match.stage else "league"


def _result(match: models.Match) -> Result:
    league, counted = match.competition, [match] if match.is_in_the_table and not match.is_struck_out else []
    points: dict[int | None, int] = {each.team: each.points for each in outcomes_of(league, counted)}
    return Result.taken_from(
        match,
        summary=match.told,
        winner=match.winner or None,
        ending=match.ending or FULL_TIME,
        home_points=points.get(match.home_id),
        away_points=points.get(match.away_id),
        reported_by=str(match.reported_by) if match.reported_by else None,
        dispute=Dispute(by=named(match.disputed_by), reason=match.dispute) if match.disputed_by else None,
    )


@operations.read("/matches")
def matches(
    caller: Caller,
    paging: Query[Paging],
    round: InRound = None,
    team: OfTeam = None,
    has_result: HasResult = None,
) -> Page[Match]:
    """Fixtures and results, round by round."""
    rows = _matches(caller).order_by("round_number", "id")
    if round is not None:
        rows = rows.filter(round=one(caller.competition.rounds.all(), "round", number=round))
    if team is not None:
        row = team_in(caller, team)
        rows = rows.filter(Q(home=row) | Q(away=row))
    if has_result is not None:
        rows = rows.filter(has_result=has_result)
    return paging.of(rows, show_match)


@operations.read("/matches/{int:match}")
def match(caller: Caller, match: int) -> Match:
    """One match."""
    return show_match(match_in(caller, match))


@operations.read("/matches/{int:match}/history")
def match_history(caller: Caller, match: int, paging: Query[Paging]) -> Page[HistoryLine]:
    """Its reports and the steps that followed, newest first."""
    done = caller.competition.actions.filter(subject=match_in(caller, match).uuid)
    return history_page(paging, done.exclude(verb=KICK_OFF))


@operations.read("/matches/{int:match}/scoresheet")
def scoresheet(caller: Caller, match: int, paging: Query[Paging]) -> Page[ScoresheetLine]:
    """What its scoresheet has recorded so far, in order.

    It is empty if none was kept.
    """
    league, row = caller.competition, match_in(caller, match)
    is_kept = row.has_kicked_off and league.scoresheets.filter(subject=row.uuid).exists()
    story = scorer_of(league).board(row).story if is_kept else []
    return paging.of(
        list(enumerate(story, start=1)), lambda each: ScoresheetLine(number=each[0], summary=each[1])
    )
