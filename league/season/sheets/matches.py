"""Making a match from a line of a results sheet, or mending one to agree with it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from league.season.models import FORFEIT, Match, Round
from league.season.sheets.lines import BYE, Line
from league.sheets.importing import Importing
from rules import words
from rules.results import Result, other


def match_of(importing: Importing, line: Line, round: Round | None, number: int, **more: Any) -> Match:
    is_its_rounds_day = round and line.day == round.plays_on and not line.result
    return Match(
        competition=importing.write.competition,
        round=round,
        round_number=number,
        home=line.home,
        away=line.away,
        played_on=None if is_its_rounds_day else line.day,
        **(_result_fields(importing, line.result) if line.result else {}),
        **more,
    )


def _result_fields(importing: Importing, result: Result) -> dict[str, Any]:
    return {
        **dict.fromkeys(["has_result", "is_imported", "home_agrees", "away_agrees"], True),
        **vars(result),
        "winner": result.winner or "",
        "result_place": importing.write.competition.version,
    }


def agree(line: Line, match: Match, ending_told: Callable[[Result], str]) -> bool:
    """Whether they have the same result, as far as a sheet can tell it."""
    if line.result is None or match.result is None:
        return line.result is match.result
    said, kept = (replace(each, ending=ending_told(each)) for each in (_as_at(match, line), match.result))
    return said == kept or (not match.is_imported and (said.bears_out(kept) or kept.bears_out(said)))


def _as_at(match: Match, line: Line) -> Result:
    """Its result, turned about if the sheet has the other team at home."""
    result = line.result or Result(0, 0, None)
    if line.home == match.home:
        return result
    return Result(result.away_score, result.home_score, result.winner and other(result.winner), result.ending)


def mend(importing: Importing, line: Line, match: Match, *, is_same: bool) -> bool:
    """Whether that changed anything. `is_same` is whether they agree on the result."""
    result = _as_at(match, line) if line.result and not is_same else None
    if result and match.is_imported and match.is_ruled:
        importing.notes.append(f"An organiser has corrected {match.in_full}, so it stays as that left it.")
        return False
    if result and (why := _why_not_change(match)):
        line.row.fault("", why)
        return False
    if line.kind == BYE:
        return False
    values: dict[str, Any] = {}
    if line.day not in (None, match.day, match.played_on) and (match.is_imported or not match.has_result):
        values["played_on"] = line.day
        importing.told.append(words.sentence(f"{match.in_full} is now on {line.day}"))
    if result:
        if was := match.result:
            told = f"{match.in_full} is now {_in_short(match, result)}: it was {_in_short(match, was)}"
            importing.told.append(words.sentence(told))
        values |= _result_fields(importing, result) | {"version": match.version + 1}
        if match.round and not match.is_published:
            values["early_in"] = match.competition.rounds.opened().count()
    return importing.alter(match, **values)


def _in_short(match: Match, result: Result) -> str:
    """With the winner, where the scores do not tell."""
    told = "a forfeit" if result.ending == FORFEIT else f"{result.home_score}–{result.away_score}"
    return f"{told}, won by {match.teams[result.winner]}" if result.winner and not result.margin else told


def _why_not_change(match: Match) -> str:
    if match.has_result and not match.is_imported:
        return f"That match was reported here: {match.told}. Correct it on its own page."
    if match.has_kicked_off or match.competition.scoresheets.filter(subject=match.uuid).exists():
        return words.sentence(f"{match.in_full} has a scoresheet here, so report it here")
    if match.round and match.round.is_pairing and not match.is_early:
        return f"{match.round} is being paired. Publish it or cancel it first."
    if match.stage and match.has_result:
        return "Later play-off matches rest on this one, so correct it on its own page."
    return ""
