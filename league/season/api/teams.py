"""Teams, and their table."""

from typing import Annotated, Literal

from django.db.models import QuerySet
from ninja import Query
from pydantic import Field

from league.core.api.operations import Within, one
from league.core.api.paging import Page, Paging
from league.core.api.shapes import Address, Named, Shape, Slug, named
from league.core.journal.write import Caller
from league.season import models
from league.season.game import game_of
from league.season.queries.lean_season import LeanSeason
from league.season.queries.marks import Marks, Status
from rules.refusal import Refusal
from rules.results import Verdict
from rules.standings import TableRow

operations = Within("league", tag="Leagues")
OfTeam = Annotated[Slug | None, Field(description="Only that team's.")]
After = Annotated[int | None, Field(description="A closed round's number, for the table as it was then.")]
Place = Annotated[
    Status | None,
    Field(
        description="It holds such a place (`in`), shares a position across the line (`level`), or is sure "
        "to get one (`clinched`) or to miss it (`out`). Otherwise null, as it is after an earlier round."
    ),
]


class Carried(Shape):
    points: int
    difference: int
    won: int
    drawn: int
    lost: int


class Team(Shape):
    slug: str
    name: str
    url: Address
    colour: str
    coach: str | None
    is_yours: bool = Field(description="You are its coach.")
    type: str | None = Field(description="Null in a game without team types.")
    ranking: int | None = Field(description="Null in a game without rankings.")
    division: str | None = Field(description="Its name. Null for a team that is in none.")
    is_house_team: bool
    withdrawal: Literal["kept", "struck"] | None = Field(
        description="If it left, what became of its results."
    )
    carried: Carried | None = Field(description="From a season begun elsewhere. The table includes it.")
    step_due: str | None = Field(description="The post-match step that it must take next.")


class Standing(Shape):
    position: int = Field(description="Within its division. Teams that nothing splits share one.")
    team: Named
    division: str | None = Field(description="Its name. Null for a team that is in none.")
    played: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    difference: int
    points: int
    ranking: int | None = Field(description="Null in a game without rankings, or after an imported round.")
    form: list[Verdict] = Field(description="The last five, oldest first.")
    qualifying: Place
    going_up: Place
    going_down: Place


class Ruling(Shape):
    team: Named
    points: int
    reason: str
    round: int


def teams_in(caller: Caller) -> QuerySet[models.Team]:
    return models.Team.objects.filter(competition=caller.competition, is_disbanded=False)


def team_in(caller: Caller, slug: str) -> models.Team:
    team = one(teams_in(caller).select_related("coach", "division"), "team", slug=slug)
    team.competition = caller.competition
    return team


def _ranking(caller: Caller, ranking: int) -> int | None:
    return ranking if game_of(caller.competition).phrases.ranking_unit else None


def _show(caller: Caller, team: models.Team) -> Team:
    team.competition = caller.competition
    return Team.taken_from(
        team,
        url=team.get_absolute_url(),
        coach=team.coach_name or None,
        is_yours=caller.coaches(team),
        type=team.type_name or None,
        ranking=_ranking(caller, team.ranking),
        division=team.division.name if team.division else None,
        is_house_team=team.is_house,
        withdrawal=team.withdrawal or None,
        carried=Carried.taken_from(team.carried) if team.carried else None,
        step_due=team.due or None,
    )


@operations.read("/standings")
def league_standings(caller: Caller, paging: Query[Paging], after: After = None) -> Page[Standing]:
    """The table, best first, division by division."""
    season = LeanSeason(caller.competition)
    closed = {each.number: each for each in season.rounds if each.status == models.Round.Status.CLOSED}
    if after is not None and after not in closed:
        raise Refusal(f"There is a table after each closed round, and round {after} is not one.")

    marks = Marks(season)

    def show(row: tuple[models.Team, TableRow, models.Division | None]) -> Standing:
        team, line, division = row
        form = [each.verdict for each in line.form]
        ranking = None if after and not line.ranking else _ranking(caller, line.ranking)
        held = {each.kind: each.status for each in (marks.of(team) if after is None else ())}
        return Standing.taken_from(
            line,
            team=named(team),
            division=division.name if division else None,
            ranking=ranking,
            form=form,
            qualifying=held.get("qualifying"),
            going_up=held.get("going_up"),
            going_down=held.get("going_down"),
        )

    tables = season.tables_after(None if after is None else closed[after])
    return paging.of([(*line, table.division) for table in tables for line in table.lines], show)


@operations.read("/rulings")
def rulings(caller: Caller, paging: Query[Paging]) -> Page[Ruling]:
    """Points that an organiser has added or docked, oldest first."""
    return paging.of(
        caller.competition.rulings.filter(team__is_disbanded=False).select_related("team"),
        lambda row: Ruling.taken_from(row, team=named(row.team), round=row.round_number),
    )


@operations.read("/teams")
def teams(caller: Caller, paging: Query[Paging]) -> Page[Team]:
    """The teams, by name."""
    rows = teams_in(caller).select_related("coach", "division").order_by("name", "id")
    return paging.of(rows, lambda team: _show(caller, team))


@operations.read("/teams/{slug:team}")
def team(caller: Caller, team: str) -> Team:
    """One team."""
    return _show(caller, team_in(caller, team))
