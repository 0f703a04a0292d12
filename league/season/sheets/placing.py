"""Finding each line of a results sheet its match: one that the league has, or a new one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from league.season.models import FORFEIT, Match, game_of
from league.season.season import Season
from league.season.sheets import resuming
from league.season.sheets.lines import BYE, FRIENDLY, PLAY_OFF, Line
from league.season.sheets.play_offs import bring_in_play_offs
from league.sheets.importing import Importing
from rules import words
from rules.results import Result, other


def place(importing: Importing, lines: Sequence[Line], ending_told: Callable[[Result], str]) -> None:
    season = Season(importing.write.competition)
    _fill_in(importing, lines)

    def agree(line: Line, match: Match) -> bool:
        if line.result is None or match.result is None:
            return line.result is match.result
        said, kept = (replace(each, ending=ending_told(each)) for each in (_as_at(match, line), match.result))
        return said == kept or (not match.is_imported and (said.bears_out(kept) or kept.bears_out(said)))

    known = _known(season, lines, agree)
    _hold_against_the_rest(importing, season, lines, known)
    changed = [line for line, match in known.items() if _update(importing, line, match, agree(line, match))]
    if same := len(known) - len(changed):
        importing.notes.append(f"{words.count(same, 'row')} of results or fixtures changed nothing.")
    new = [line for line in lines if line not in known]
    for line in new:
        if line.kind != FRIENDLY and line.kind != PLAY_OFF and season.play_offs:
            line.row.fault("round", "The play-offs have begun, so there are no more league matches.")
    in_rounds = [line for line in new if line.kind not in (FRIENDLY, PLAY_OFF) and line.row.is_sound]
    resuming.number_rounds(importing, season, in_rounds)
    if not all(line.row.is_sound for line in lines):
        return
    made = resuming.bring_in(
        importing,
        season,
        in_rounds,
        is_changed=bool(changed),
        before_play_offs=any(line.kind == PLAY_OFF for line in lines),
    )
    made += bring_in_play_offs(importing, [line for line in new if line.kind == PLAY_OFF])
    friendlies = [line for line in new if line.kind == FRIENDLY]
    latest = season.league.rounds.exclude(published_place=None).count()
    made += importing.make(
        resuming.match_of(importing, line, None, line.number or latest) for line in friendlies
    )
    touched = [*made, *(known[line] for line in changed)]
    importing.concerned |= {team.pk for match in touched for team in match.teams.values()}
    importing.count(sum(match.has_result for match in touched), "result")
    importing.count(sum(not match.has_result for match in touched), "fixture")
    if (note := game_of(season.league).phrases.imported) and any(match.has_result for match in touched):
        importing.notes.append(note)


def _fill_in(importing: Importing, lines: Sequence[Line]) -> None:
    """What people leave to be understood: a round that is written once, and a forfeit in the play-offs."""
    number, filled = None, []
    play_offs = {line.number for line in lines if line.kind == PLAY_OFF and line.number}
    for line in lines:
        if line.kind == FORFEIT and play_offs and (line.number or 0) >= min(play_offs):
            line.kind = PLAY_OFF
        if line.kind not in (FRIENDLY, PLAY_OFF):
            if number and not line.number:
                filled.append(line)
            number = line.number = line.number or number
    if filled:
        importing.notes.append(
            f"{words.count(len(filled), 'row')} with no round, from {filled[0].row}, took the round above."
        )


def _known(season: Season, lines: Sequence[Line], agree: Callable[[Line, Match], bool]) -> dict[Line, Match]:
    """A line with no round is the first of its teams' meetings that says the same, or is still to play."""
    by_round, meetings = {}, defaultdict(list)
    for match in season.all_matches:
        pair = frozenset(team.pk for team in match.teams.values())
        kind = PLAY_OFF if match.stage else FRIENDLY if match.is_friendly else ""
        meetings[kind, pair].append(match)
        if not kind:
            by_round[match.round_number, pair] = match
    known, loose = {}, []
    for line in lines:
        if line.number is None or line.kind in (FRIENDLY, PLAY_OFF):
            loose.append(line)
        elif (line.number, line.pair) in by_round:
            known[line] = by_round.pop((line.number, line.pair))
    taken = {match.pk for match in known.values()}
    tests: list[Callable[[Line, Match], bool]] = [
        lambda line, match: agree(line, match) and (None in (line.day, match.day) or line.day == match.day),
        lambda line, match: (
            not match.has_result or line.kind == PLAY_OFF or (line.day is not None and line.day == match.day)
        ),
        lambda line, match: line.result is None and line.day is None,
    ]
    for fits in tests:
        for line in (each for each in loose if each not in known):
            theirs = meetings[line.kind if line.kind in (FRIENDLY, PLAY_OFF) else "", line.pair]
            if found := next((each for each in theirs if each.pk not in taken and fits(line, each)), None):
                known[line] = found
                theirs.remove(found)
    return known


def _hold_against_the_rest(
    importing: Importing, season: Season, lines: Sequence[Line], known: dict[Line, Match]
) -> None:
    """A new line between two teams who have a match that the sheet leaves out may be that match, mended.

    It is, if the sheet goes back as far as that match. Otherwise it is another meeting, and we say so.
    """
    taken = {match.pk for match in known.values()}
    first = min((match.round_number for match in known.values() if match.round_id), default=inf)
    last, left_out = max((line.number or 0 for line in lines), default=0), defaultdict(list)
    for match in season.all_matches:
        if (
            match.pk not in taken
            and match.is_in_the_table
            and match.away_id
            and (match.is_imported or not match.has_result)
        ):
            left_out[frozenset((match.home_id, match.away_id))].append(match)
    again = []
    for line in lines:
        if line in known or line.kind in (FRIENDLY, PLAY_OFF) or not (theirs := left_out[line.pair]):
            continue
        within = (each for each in theirs if each.round_number >= first)
        if (
            mended := next(
                (each for each in within if each.has_result or not line.result or line.number), None
            )
        ) is None:
            again.append(theirs[-1].in_full)
        elif line.number is None:
            known[line] = mended
            theirs.remove(mended)
        elif mended.round_number <= last:
            line.row.fault(
                "round",
                f"{mended} is here in round {mended.round_number}, "
                f"where this sheet lacks it.{resuming.TO_MOVE}",
            )
    if again:
        importing.notes.append(
            f"This adds a second meeting, beside {words.listed(again[:5])}{', and more' * (len(again) > 5)}. "
            "If it was meant to replace that, undo the earlier import first."
        )


def _as_at(match: Match, line: Line) -> Result:
    """Its result, turned about if the sheet has the other team at home."""
    result = line.result or Result(0, 0, None)
    if line.home == match.home:
        return result
    return Result(result.away_score, result.home_score, result.winner and other(result.winner), result.ending)


def _update(importing: Importing, line: Line, match: Match, is_same: bool) -> bool:
    values: dict[str, Any] = {}
    if line.day not in (None, match.day, match.played_on) and (match.is_imported or not match.has_result):
        values["played_on"] = line.day
        importing.told.append(words.sentence(f"{match.in_full} is now on {line.day}"))
    if line.result and not is_same:
        if match.is_imported and match.is_ruled:
            importing.notes.append(
                f"An organiser has corrected {match.in_full}, so it stays as that left it."
            )
            return False
        if why := _why_not_change(match):
            line.row.fault("", why)
            return False
        if match.has_result:
            was = match.told if match.is_walkover else f"{match.home_score}–{match.away_score}"
            now = _as_at(match, line)
            importing.told.append(
                words.sentence(f"{match.in_full} is now {now.home_score}–{now.away_score}: it was {was}")
            )
        values |= resuming.result_fields(importing, _as_at(match, line)) | {"version": match.version + 1}
        if match.round and not match.is_published:
            values["early_in"] = match.competition.rounds.opened().count()
    return line.kind != BYE and importing.alter(match, **values)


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
