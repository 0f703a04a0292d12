"""Rosters and players."""

from typing import Annotated, Literal
from uuid import UUID

from django.db.models import QuerySet
from ninja import Query
from pydantic import Field

from league.core.api.operations import Within, one
from league.core.api.paging import Page, Paging
from league.core.api.shapes import Address, Chapter, Named, Shape, named
from league.core.journal.books import live_entries
from league.core.journal.write import Caller
from league.dreadball import models
from league.dreadball.api.content import Stats, ability_names
from league.dreadball.journal.book import BOOKS
from league.dreadball.records.careers import Career, careers_in
from league.season.api.teams import OfTeam, team_in
from league.season.models import Match
from rules.dreadball import story
from rules.dreadball.team import ON_ROSTER

operations = Within("league", tag="DreadBall", game="dreadball")
OnRoster = Annotated[bool | None, Field(description="False for former players.")]


class Advancement(Shape):
    rank: int
    name: str


class Player(Stats):
    id: UUID
    url: Address
    team: Named
    number: int
    position: str = Field(description="Its name. Two of a team type’s positions can share a role.")
    status: Literal["active", "dead", "sold", "released"] = Field(
        description="The dead stay on the roster until they are revived or sold."
    )
    rank: int
    xp: int
    cost: int
    value: int
    advancements: list[Advancement]
    matches: int
    strikes: int
    injuries: int = Field(description="Those that the player caused.")
    kills: int
    man_of_the_match: int
    deaths: int


class PlayerCareer(Player):
    career: list[Chapter] = Field(description="Oldest first.")


class StaffMember(Shape):
    name: str
    value: int


class Roster(Shape):
    """The ranking is the cash and the values of everything else, in mc."""

    team: Named
    ranking: int
    cash: int
    cards: int
    cards_value: int
    coaching_dice: int
    coaching_dice_value: int
    staff: list[StaffMember]
    players: list[Player] = Field(description="In shirt order.")


def _players(caller: Caller) -> QuerySet[models.Player]:
    rows = models.Player.objects.filter(
        roster__team__competition=caller.competition, roster__team__is_disbanded=False
    )
    return (
        rows.exclude(status=models.teams.UNDONE)
        .select_related("roster__team")
        .prefetch_related("advancements")
    )


def _careers(caller: Caller) -> dict[UUID, Career] | None:
    """In a league, each player's row holds their own figures."""
    return careers_in(caller.competition) if caller.competition.is_event else None


def _show(
    caller: Caller, row: models.Player, abilities: dict[str, str], careers: dict[UUID, Career] | None
) -> Player:
    team = row.roster.team
    return Player.taken_from(
        row,
        id=row.uuid,
        position=row.position_name or row.role,
        url=caller.competition.url("player", team.slug, row.uuid),
        team=named(team),
        abilities=[abilities[key] for key in row.abilities],
        advancements=[Advancement.taken_from(each) for each in row.advancements.all()],
        man_of_the_match=row.awards,
        **({} if careers is None else careers[row.uuid].figures),
    )


@operations.read("/teams/{slug:team}/roster")
def roster(caller: Caller, team: str) -> Roster:
    """A team's players, and all else that makes up its ranking."""
    row, abilities, careers = team_in(caller, team), ability_names(caller), _careers(caller)
    rows = _players(caller).filter(roster=row.pk, status__in=ON_ROSTER)
    return Roster.taken_from(
        row.roster,
        team=named(row),
        ranking=row.ranking,
        coaching_dice=row.roster.dice,
        coaching_dice_value=row.roster.dice_value,
        players=[_show(caller, each, abilities, careers) for each in rows],
    )


@operations.read("/players")
def players(
    caller: Caller, paging: Query[Paging], team: OfTeam = None, on_roster: OnRoster = None
) -> Page[Player]:
    """Players past and present, by team and shirt."""
    rows, abilities, careers = _players(caller), ability_names(caller), _careers(caller)
    if team is not None:
        rows = rows.filter(roster=team_in(caller, team).pk)
    if on_roster is not None:
        rows = (rows.filter if on_roster else rows.exclude)(status__in=ON_ROSTER)
    rows = rows.order_by("roster__team__name", "roster_id", "number", "id")
    return paging.of(rows, lambda row: _show(caller, row, abilities, careers))


@operations.read("/players/{uuid:player}")
def player(caller: Caller, player: UUID) -> PlayerCareer:
    """One player, and their career."""
    row = one(_players(caller), "player", uuid=player)
    team = row.roster.team
    ids: dict[UUID | None, int] = dict(Match.objects.of(team).values_list("uuid", "id"))
    if (careers := _careers(caller)) is None:
        told = story.career(map(BOOKS.decode, live_entries(team)), player)
    else:
        told = {match.uuid: lines for match, lines in careers[player].told}
    career = [Chapter(id=ids.get(match), lines=lines) for match, lines in told.items()]
    return PlayerCareer.taken_from(_show(caller, row, ability_names(caller), careers), career=career)
