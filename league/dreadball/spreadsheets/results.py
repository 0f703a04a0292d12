from league.core.write import Write
from league.dreadball.content import settings_of
from league.dreadball.spreadsheets.following import follow_import
from league.season.models import FORFEIT
from league.season.sheets.results import Results, columns
from league.sheets.importing import Importing
from league.sheets.rows import Row
from league.sheets.sheet import Column
from rules.dreadball.report import result_from_scores
from rules.dreadball.result import CONCEDED, NO_THROWER, SUDDEN_DEATH
from rules.results import Result


class DreadBallResults(Results):
    columns = [
        *columns("strikes", "strike points", "goals"),
        Column("margin", "winning margin,by,won by margin,margin of victory", is_rare=True),
        Column("conceded", "concession", is_rare=True),
    ]

    def check(self, importing: Importing, row: Row, told: Result) -> Result:
        return result_from_scores(told, settings_of(importing.write.competition))

    def ending_told(self, result: Result) -> str:
        if result.ending == NO_THROWER:
            return SUDDEN_DEATH
        return result.ending if result.ending in (SUDDEN_DEATH, CONCEDED, FORFEIT) else ""

    def follow(self, write: Write) -> None:
        follow_import(write)
