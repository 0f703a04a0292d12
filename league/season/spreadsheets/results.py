"""The sheet of results and fixtures."""

import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from zoneinfo import ZoneInfo

from league.core.journal.write import Write
from league.core.models import Competition
from league.season.actions.dropped_work import Arrangements, time_arranged
from league.season.models import FORFEIT, Match
from league.season.queries.season import Season
from league.season.spreadsheets import divisions, history, result_rows
from league.season.spreadsheets.placeholders import clear_placeholders, is_ahead
from league.season.spreadsheets.placing import place
from league.season.spreadsheets.result_rows import ResultRow
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.rows import Row
from league.sheets.sheet import ImportedSheet
from rules.refusal import Refusal
from rules.results import Result

TRUE_DRAW = "draw"

NO_DRAWS = (
    "The scores are level, and this league does not allow draws. "
    "Switch on “Draws are allowed” in its rules, or say who won in a column headed “winner”."
)


class Results(ImportedSheet):
    name, holds = "results", "Every match, and the fixtures to come."
    hint = (
        "A row with no result is a fixture. A kind is “league”, “friendly”, “forfeit”, “bye” or “play-off”."
    )

    @abstractmethod
    def check(self, importing: Importing, row: ResultRow, told: Result) -> Result:
        """The result as the game keeps it, unless its rules refuse it."""

    def ending_told(self, result: Result) -> str:
        """As far as a sheet can tell it."""
        return result.ending

    def said_by_title(self, title: str) -> dict[str, str]:
        found = re.fullmatch(rf"(?i){result_rows.ROUND}(\d+)(:| results| fixtures)?", title)
        return {"round": found[2]} if found else divisions.said_by_title(title)

    def lacks(self, found: Collection[str], *, has_unknown: bool) -> list[str]:
        """With no scores at all it is fixtures, unless they may be under a heading that we do not know."""
        lacking, scores = super().lacks(found, has_unknown=has_unknown), {"home score", "away score"}
        is_told_otherwise = "score" in found or {"winner", "margin"} <= set(found)
        if scores <= set(lacking) and (is_told_otherwise or not (has_unknown or "winner" in found)):
            return [name for name in lacking if name not in scores]
        return lacking

    def rows(self, competition: Competition) -> Iterator[dict[str, Cell]]:
        for match in Season(competition).all_matches:
            if match.is_published or (match.round and match.round.was_planned):
                yield self._cells(match)

    def _cells(self, match: Match) -> dict[str, Cell]:
        kinds = {
            result_rows.PLAY_OFF: match.stage,
            FORFEIT: match.is_forfeit,
            result_rows.BYE: match.is_bye,
            result_rows.FRIENDLY: match.is_friendly,
        }
        cells: dict[str, Cell] = {
            "round": match.round_number or None,
            "date": match.day,
            "time": _time_of(match),
            **{side: team.name for side, team in match.teams.items()},
            "kind": next((kind for kind, holds in kinds.items() if holds), result_rows.LEAGUE),
        }
        if (result := match.result) is None or match.is_bye:
            return cells
        winner = match.winning_team.name if match.winning_team else None
        if match.is_forfeit:
            return cells | {
                "kind": FORFEIT,
                "winner": winner or result_rows.NOBODY,
                result_rows.PLAY_OFF: "yes" if match.stage else None,
            }
        # It was played early, and would otherwise come back as a fixture.
        looks_unplayed = not result.home_score and is_ahead(match.competition, match.day, match.agreed_time)
        today = match.competition.settings
        own = [f"{key}={str(was).lower()}" for key, was in sorted(match.rules.items()) if was != today[key]]
        return cells | {
            result_rows.RULES: " ".join(own) or None,
            "home score": result.home_score,
            "away score": result.away_score,
            "sudden death": "yes" if self.ending_told(result) == result_rows.SUDDEN_DEATH else None,
            "conceded": "yes" if self.ending_told(result) == result_rows.CONCEDED else None,
            "winner": None if result.margin else winner or (TRUE_DRAW if looks_unplayed else None),
        }

    def advice_on(self, left_out: Collection[str]) -> str:
        if {"division", "div"}.isdisjoint(left_out):
            return ""
        return "A match counts in its teams’ own divisions, which a sheet of teams can give."

    def watch(self, write: Write) -> Callable[[], list[str]]:
        before, disputes = Arrangements(write), _disputes(write.competition)
        # A time that came from a sheet is nobody's work.
        arranged = history.timed_by_hand(write.competition)
        for match in before.season.all_matches:
            if match.starts_at and match.uuid not in arranged:
                before.work.pop((match.uuid, time_arranged(match)), None)

        def what_went() -> list[str]:
            # What was arranged for a match has served its turn once that has a result.
            played = set(write.competition.matches.filter(has_result=True).values_list("pk", flat=True))
            before.work = {key: match for key, match in before.work.items() if match.pk not in played}
            left = _disputes(write.competition)
            return [*before.tell_what_went(), *(each for each in disputes if each not in left)]

        return what_went

    def take(self, importing: Importing, rows: Sequence[Row]) -> None:
        read = result_rows.read_rows(importing, rows)
        clear_placeholders(importing, read)
        for row in read:
            if row.result and row.away and row.result.ending != FORFEIT:
                if row.kind == result_rows.PLAY_OFF and row.result.winner is None:
                    row.source.fault("winner", "A play-off match cannot be drawn.")
                given = (each for each in ("home score", "score", "margin") if row.source.text(each))
                with row.source.checking(next(given, "winner")):
                    if row.result.winner is None and not importing.write.competition.settings["allow_draws"]:
                        raise Refusal(NO_DRAWS)
                    row.result = self.check(importing, row, row.result)
        sound = [row for row in read if row.source.is_sound]
        place(importing, sound, self.ending_told, is_whole=len(sound) == len(rows))


def _time_of(match: Match) -> str | None:
    at = match.agreed_time and match.agreed_time.astimezone(ZoneInfo(match.competition.time_zone))
    return f"{at:%H:%M}" if at and at.date() == match.day else None


def _disputes(league: Competition) -> list[str]:
    disputed = league.matches.exclude(dispute="").select_related("home", "away", "disputed_by")
    return [f"The dispute by {each.disputed_by} of {each}: “{each.dispute}”." for each in disputed]
