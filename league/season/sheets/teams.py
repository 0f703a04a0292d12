"""The sheet of teams, as far as it is the same in every game."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence

from league.core.models import Competition
from league.season.models import Ruling, Team
from league.season.season import Season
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
    Column("team", f"{TEAM},name", is_needed=True),
    Column("coach", "coach name,manager,owner,player,player name"),
]
CARRIED = [
    Column("carried points", "points carried,starting points,carried pts"),
    Column("carried difference", "difference carried,starting difference,carried diff"),
    Column("carried won", "carried wins"),
    Column("carried drawn", "carried draws"),
    Column("carried lost", "carried losses"),
]
RARE = [Column("points ruled", is_rare=True), Column("standing", is_rare=True)]


class Teams(ImportedSheet):
    name, holds = "teams", "Each team, its coach and what it carries in."
    columns: Sequence[Column] = [*WHO, *CARRIED, *RARE]

    @abstractmethod
    def take_own(self, importing: Importing, rows: dict[Row, str], teams: Names[Team]) -> set[Row]:
        """Founds those that are new, and takes the game's own columns. Gives the rows that changed a team."""

    def own_cells(self, league: Competition) -> dict[int, dict[str, Cell]]:
        return {}

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        season, own = Season(competition), self.own_cells(competition)
        ruled = _ruled(competition)
        for team in season.teams.values():
            standing = [told for told, stored in STATUSES.items() if stored and stored == team.withdrawal]
            yield {
                "team": team.name,
                "coach": team.coach_name,
                **{f"carried {name}": getattr(team, f"carried_{name}") for name in Carried._fields},
                "points ruled": ruled[team.pk],
                "standing": "; ".join([*standing, *([HOUSE] if team.is_house else [])]),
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
        for row, name in named.items():
            team = teams.get(name)
            if team is None:
                importing.unfounded.append(name)
            if _take_shared(importing, row, team, ruled) or (team and team.pk in importing.founded):
                changed.add(row)
        importing.count(len(changed), "team")


def _ruled(league: Competition) -> Counter[int]:
    ruled: Counter[int] = Counter()
    for team, points in league.rulings.values_list("team", "points"):
        ruled[team] += points
    return ruled


def _take_shared(importing: Importing, row: Row, team: Team | None, ruled: Counter[int]) -> bool:
    coach, values = row.name("coach"), dict[str, object]()
    for name in Carried._fields:
        least = -MOST_CARRIED if name in ("points", "difference") else 0
        if (figure := row.whole(f"carried {name}", least, MOST_CARRIED)) is not None:
            values[f"carried_{name}"] = figure
    points, standing = row.whole("points ruled", -MOST_CARRIED, MOST_CARRIED), _standing(row)
    if team is None or not row.is_sound:
        return False
    if team.coach_id is None and coach:
        values["coach_label"] = coach
    elif coach and plain(coach) != plain(team.coach_name):
        importing.notes.append(f"{team} keep their coach, {team.coach}, who has an account: not {coach}.")
    if (
        standing.get("withdrawal", team.withdrawal) != team.withdrawal
        and team.matches.filter(has_result=False).exists()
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
        told.append(f"{words.signed(change)} points by a ruling")
    if told:
        importing.told.append(f"{team}: {', '.join(told)}.")
    return bool(told)


def _standing(row: Row) -> dict[str, object]:
    known = Names("standing", ((each, each) for each in (*STATUSES, HOUSE)))
    with row.checking("standing"):
        if said := [known.find(each) for each in row.several("standing", known)]:
            return {"is_house": HOUSE in said, "withdrawal": max(STATUSES.get(each, "") for each in said)}
    return {}
