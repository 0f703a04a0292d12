"""What a Grind league imports and exports."""

from collections.abc import Callable
from dataclasses import replace

from league.core.models import Action
from league.events.spreadsheets import SignUpSheet
from league.grind.actions.teams import found_team
from league.grind.queries import settings_of
from league.season.models import Team
from league.season.spreadsheets.awards import Awards
from league.season.spreadsheets.result_columns import columns
from league.season.spreadsheets.result_rows import ResultRow
from league.season.spreadsheets.results import Results
from league.season.spreadsheets.standings import Standings
from league.season.spreadsheets.teams import CARRIED, RARE, WHO, Teams
from league.sheets.importing import Importing
from league.sheets.names import Names
from league.sheets.rows import Row
from league.sheets.sheet import Column
from rules.grind.report import SUDDEN_DEATH, Report, result_of
from rules.results import SIDES, Result


class GrindTeams(Teams):
    # Every league's sheet has these headings, though Grind has nothing to put under them.
    columns = [
        *WHO,
        *(Column(name, is_worked_out=True) for name in ("type", "cash", "cards", "dice")),
        *CARRIED,
        Column("ranking", is_worked_out=True),
        *RARE,
    ]

    def take_own(self, importing: Importing, rows: dict[Row, str], teams: Names[Team]) -> set[Row]:
        for row, name in rows.items():
            if teams.get(name) is None:
                with row.checking("team"):
                    importing.found(teams, Team, name, found_team)
                    importing.told.append(f"Creates {name}.")
        return set()

    def founder(self, importing: Importing, name: str) -> Callable[..., list[Action]]:
        return found_team


class GrindResults(Results):
    columns = columns("goals")

    def check(self, importing: Importing, row: ResultRow, told: Result) -> Result:
        if told.winner and not told.margin:
            importing.notes.append(
                "A winner on level scores won in sudden death, whose goal is added to the score."
            )
            home, away = told.home_score + (told.winner == "home"), told.away_score + (told.winner == "away")
            told = replace(told, home_score=home, away_score=away, ending=SUDDEN_DEATH)
        report = Report(
            home_score=told.home_score, away_score=told.away_score, sudden_death=bool(told.ending)
        )
        return result_of(
            report, {side: row.source.text(side) for side in SIDES}, settings_of(importing.write.competition)
        )


SHEETS = [GrindTeams(), GrindResults(), Standings(), Awards()]
EVENT_SHEETS = [*SHEETS, SignUpSheet()]
