"""The sheet of results and fixtures."""

import re
from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from league.core.models import Competition
from league.season.models import FORFEIT, Match
from league.season.season import Season
from league.season.sheets import lines
from league.season.sheets.placing import place
from league.sheets.files.writing import Cell
from league.sheets.importing import Importing
from league.sheets.rows import Row
from league.sheets.sheet import Column, ImportedSheet
from rules.results import Result


def _of_a_side(called: Sequence[str], number: int, scored: Sequence[str]) -> tuple[Column, Column]:
    side, letter = called[0], "ab"[number - 1]
    names = [
        *called,
        *(f"{name} {what}" for name in called for what in ("team", "side")),
        f"team {number}",
        f"team {letter}",
    ]
    scores = [f"{name} {what}" for name in (*names, side[0]) for what in ("score", *scored)]
    scores += [f"{what} {name}" for name in (side, number, letter) for what in ("score", *scored)]
    scores += [f"{side[0]}s", f"{side[0]}g", f"ft{side[0]}g"]
    points = [f"{name} {what}" for name in names for what in ("points", "pts")]
    return (
        Column(side, ",".join(names), is_needed=True),
        Column(f"{side} score", ",".join(scores), is_needed=True, perhaps=",".join(points)),
    )


def columns(*scored: str) -> list[Column]:
    """`scored` are the game's words for what makes a score."""
    home, home_score = _of_a_side(["home", "host", "hosts"], 1, scored)
    away, away_score = _of_a_side(["away", "visitor", "visitors", "visiting", "guest", "guests"], 2, scored)
    return [
        Column("round", "round number,round no,rnd,rd,week,wk,match day,game week"),
        Column("date", "day,played on,date played,match date,when"),
        *(home, away, home_score, away_score),
        Column("kind", "type,match type,kind of match,game type"),
        Column("sudden death", "sd,overtime,ot,extra time,aet"),
        Column("winner", "won by,winners,winning team,victor"),
        Column("score", "result,final score,ft", is_rare=True),
        # A forfeit's kind leaves no room to say that it was in the play-offs.
        Column(lines.PLAY_OFF, is_rare=True),
    ]


class Results(ImportedSheet):
    name, holds = "results", "Every match, and the fixtures to come."
    hint = "A row with no result is a fixture. A kind is league, friendly, forfeit, bye or play-off."

    @abstractmethod
    def check(self, importing: Importing, row: Row, told: Result) -> Result:
        """The result as the game keeps it, unless its rules refuse it."""

    def ending_told(self, result: Result) -> str:
        """As far as a sheet can tell it."""
        return result.ending

    def said_by_title(self, title: str) -> dict[str, str]:
        found = re.fullmatch(rf"(?i){lines.ROUND}(\d+)(:| results| fixtures)?", title)
        return {"round": found[2]} if found else {}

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
            lines.PLAY_OFF: match.stage,
            FORFEIT: match.is_forfeit,
            lines.BYE: match.is_bye,
            lines.FRIENDLY: match.is_friendly,
        }
        cells: dict[str, Cell] = {
            "round": match.round_number or None,
            "date": match.day,
            **{side: team.name for side, team in match.teams.items()},
            "kind": next((kind for kind, holds in kinds.items() if holds), lines.LEAGUE),
        }
        if (result := match.result) is None or match.is_bye:
            return cells
        winner = match.teams[result.winner].name if result.winner else None
        if match.is_forfeit:
            return cells | {
                "kind": FORFEIT,
                "winner": winner or lines.NOBODY,
                lines.PLAY_OFF: "yes" if match.stage else None,
            }
        return cells | {
            "home score": result.home_score,
            "away score": result.away_score,
            "sudden death": "yes" if self.ending_told(result) == lines.SUDDEN_DEATH else None,
            "conceded": "yes" if self.ending_told(result) == lines.CONCEDED else None,
            "winner": None if result.margin else winner,
        }

    def take(self, importing: Importing, rows: Sequence[Row]) -> None:
        place(importing, lines.read_lines(importing, rows, partial(self.check, importing)), self.ending_told)
