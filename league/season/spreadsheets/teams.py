"""The sheet of teams, as far as it is the same in every game."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from league.core.models import Action, Competition
from league.season.models import Match, Ruling, Team
from league.season.queries.season import Season
from league.season.queries.tables import levels_of
from league.season.spreadsheets import divisions
from league.season.spreadsheets.carried import less_imported_results
from league.season.spreadsheets.new_teams import new_teams
from league.sheets.files.cells import plain
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.names import Names
from league.sheets.rows import Row
from league.sheets.sheet import Column, ImportedSheet
from rules import words
from rules.standings import Carried

MOST_CARRIED = 100_000
TEAM = "team name,club,squad,side"
HOUSE = "house team"
STATUSES = {"playing": "", "withdrawn": Team.Withdrawal.KEPT, "struck out": Team.Withdrawal.STRUCK}

WHO = [
    Column("team", "team name", is_needed=True, perhaps="club,squad,side,name,teams"),
    Column("coach", "coach name", perhaps="manager,player name,player,owner"),
]
CARRIED = [
    Column("carried points", "points carried,starting points,carried pts"),
    Column("carried difference", "difference carried,starting difference,carried diff"),
    Column("carried won", "carried wins"),
    Column("carried drawn", "carried draws"),
    Column("carried lost", "carried losses"),
]
RARE = [
    Column("points ruled", is_rare=True),
    Column("standing", is_rare=True, perhaps="standing", like=lambda cell: not cell[0].isdigit()),
    divisions.DIVISION,
]


class Teams(ImportedSheet):
    name, holds = "teams", "Each team, its coach and what it carries in."
    columns: Sequence[Column] = [*WHO, *CARRIED, *RARE]

    @abstractmethod
    def take_own(self, importing: Importing, rows: dict[Row, str], teams: Names[Team]) -> set[Row]:
        """Founds those that are new, and takes the game's own columns. Gives the rows that changed a team."""

    @abstractmethod
    def founder(self, importing: Importing, name: str) -> Callable[..., list[Action]] | None:
        """The action that founds a team from its name alone, unless the organiser has more to say first."""

    def create_named(self, importing: Importing, rows: Mapping[str, Sequence[Row]]) -> None:
        new, is_agreed = new_teams(importing, rows["results"])
        if not new:
            return
        teams, created = importing.entrants(Team), []
        for name, row in new.items():
            if (found_team := self.founder(importing, name)) and is_agreed:
                with row.checking(""):
                    created.append(importing.found(teams, Team, name, found_team))
            if teams.get(name) is None:
                importing.unfounded.append(name)
        for team in created:
            of_a_type = f", a team of {team.type_name}" if team.type_name else ""
            importing.told.append(f"Creates {team}{of_a_type}.")
        importing.count(len(created), "new team")

    def said_by_title(self, title: str) -> dict[str, str]:
        return divisions.said_by_title(title)

    def advice_on(self, left_out: Collection[str]) -> str:
        if {"points", "pts", "won", "w"}.isdisjoint(left_out):
            return ""
        return (
            "The table is worked out from the results. To start from its figures instead, "
            "say that they are “carried points”, “carried won” and so on."
        )

    def own_cells(self, league: Competition) -> dict[int, dict[str, Cell]]:
        return {}

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        season, own = Season(competition), self.own_cells(competition)
        ruled = _ruled(competition)
        # An import orders new divisions as it meets them.
        levels = levels_of(season.placing_in(()))
        for team in sorted(season.teams.values(), key=lambda team: levels[team.pk]):
            standing = [told for told, stored in STATUSES.items() if stored and stored == team.withdrawal]
            yield {
                "team": team.name,
                "coach": team.coach_name,
                **{f"carried {name}": getattr(team, f"carried_{name}") for name in Carried._fields},
                "points ruled": ruled[team.pk],
                "standing": "; ".join([*standing, *([HOUSE] if team.is_house else [])]),
                "division": team.division_name,
                **own.get(team.pk, {}),
            }

    def take(self, importing: Importing, rows: Sequence[Row]) -> None:
        teams, first = importing.entrants(Team), dict[str, Row]()
        named = {}
        for row in rows:
            if name := row.name("team", needed=True):
                if first.setdefault(plain(name), row) is not row:
                    row.fault("team", f"{name} is in {first[plain(name)]} already.")
                else:
                    with row.checking("team"):
                        teams.get(name)
                        named[row] = name
        changed, ruled = self.take_own(importing, named, teams), _ruled(importing.write.competition)
        figures = {row: _carried(row) for row in named}
        given = {
            team: figures[row] for row, name in named.items() if row.is_sound and (team := teams.get(name))
        }
        carried = less_imported_results(importing, given)
        for row, name in named.items():
            team = teams.get(name)
            if team is None:
                importing.unfounded.append(name)
            if _take_shared(importing, row, team, carried, ruled) or (team and team.pk in importing.founded):
                changed.add(row)
        changed |= divisions.take_divisions(importing, {row: teams.get(name) for row, name in named.items()})
        importing.count(len(changed), "team")


def _ruled(league: Competition) -> Counter[int]:
    ruled: Counter[int] = Counter()
    for team, points in league.rulings.values_list("team", "points"):
        ruled[team] += points
    return ruled


def _carried(row: Row) -> dict[str, int]:
    figures = {}
    for name in Carried._fields:
        least = -MOST_CARRIED if name in ("points", "difference") else 0
        if (figure := row.whole(f"carried {name}", least, MOST_CARRIED)) is not None:
            figures[f"carried_{name}"] = figure
    return figures


def _take_shared(
    importing: Importing,
    row: Row,
    team: Team | None,
    carried: Mapping[Team, Mapping[str, int]],
    ruled: Counter[int],
) -> bool:
    coach = row.name("coach")
    points, standing = row.whole("points ruled", -MOST_CARRIED, MOST_CARRIED), _standing(row)
    if team is None or not row.is_sound:
        return False
    values = dict[str, object](carried[team])
    if team.coach_id is None and coach:
        values["coach_label"] = coach
    elif coach and plain(coach) != plain(team.coach_name):
        importing.notes.append(f"{team} keep their coach, {team.coach}, who has an account: not {coach}.")
    if (
        standing.get("withdrawal", team.withdrawal) != team.withdrawal
        and Match.objects.of(team).filter(has_result=False).exists()
    ):
        row.fault("standing", f"{team} have matches to play, so change this under Points and attendance.")
    told = [
        f"{name.replace('_label', '').replace('_', ' ')} {value}"
        for name, value in values.items()
        if getattr(team, name) != value
    ]
    importing.alter(team, **values)
    if importing.alter(team, **standing):
        told.append(row.text("standing").lower())
    if points is not None and (change := points - ruled[team.pk]):
        league = team.competition
        importing.make(
            [
                Ruling(
                    competition=league,
                    team=team,
                    points=change,
                    reason="Imported",
                    round_number=league.rounds.opened().count(),
                )
            ]
        )
        told.append(f"{words.signed_count(change, 'point')} by a ruling")
    if told:
        importing.told.append(f"{team}: {', '.join(told)}.")
    return bool(told)


def _standing(row: Row) -> dict[str, object]:
    known = Names("standing", ((each, each) for each in (*STATUSES, HOUSE)))
    with row.checking("standing"):
        if said := [known.find(each) for each in row.several("standing", known)]:
            return {"is_house": HOUSE in said, "withdrawal": max(STATUSES.get(each, "") for each in said)}
    return {}
