"""Bringing in the lines of a results sheet: each mends a match that the league has, or makes a new one."""

from collections.abc import Callable, Sequence
from functools import partial

from league.season.models import FORFEIT, Match, game_of
from league.season.season import Season
from league.season.sheets.known import known_matches
from league.season.sheets.lines import FRIENDLY, PLAY_OFF, Line
from league.season.sheets.matches import agree, match_of, mend
from league.season.sheets.numbering import number_rounds
from league.season.sheets.play_offs import bring_in_play_offs
from league.season.sheets.resuming import bring_in_rounds
from league.sheets.importing import Importing
from rules import words
from rules.results import Result


def place(importing: Importing, lines: Sequence[Line], ending_told: Callable[[Result], str]) -> None:
    season, agrees = Season(importing.write.competition), partial(agree, ending_told=ending_told)
    _fill_in(importing, lines)
    known = known_matches(importing, season, lines, agrees)
    mended = [
        match for line, match in known.items() if mend(importing, line, match, is_same=agrees(line, match))
    ]
    if same := len(known) - len(mended):
        importing.notes.append(f"{words.count(same, 'row')} of results or fixtures changed nothing.")

    new = [line for line in lines if line not in known]
    in_rounds = [line for line in new if line.is_in_the_table]
    if season.play_offs:
        for line in in_rounds:
            line.row.fault("round", "The play-offs have begun, so there are no more league matches.")
    number_rounds(importing, season, [line for line in in_rounds if line.row.is_sound])
    if not all(line.row.is_sound for line in lines):
        return

    made = []
    if in_rounds or mended:
        has_play_offs = any(line.kind == PLAY_OFF for line in lines)
        made += bring_in_rounds(importing, season, in_rounds, before_play_offs=has_play_offs)
    made += bring_in_play_offs(importing, [line for line in new if line.kind == PLAY_OFF])
    latest = season.league.rounds.exclude(published_place=None).count()
    made += importing.make(
        match_of(importing, line, None, line.number or latest) for line in new if line.kind == FRIENDLY
    )
    _count(importing, [*made, *mended])


def _fill_in(importing: Importing, lines: Sequence[Line]) -> None:
    """What people leave to be understood: a round that is written once, and a forfeit in the play-offs."""
    number, filled = None, []
    play_offs = {line.number for line in lines if line.kind == PLAY_OFF and line.number}
    for line in lines:
        if line.kind == FORFEIT and play_offs and (line.number or 0) >= min(play_offs):
            line.kind = PLAY_OFF
        if line.is_in_the_table:
            if number and not line.number:
                filled.append(line)
            number = line.number = line.number or number
    if filled:
        importing.notes.append(
            f"{words.count(len(filled), 'row')} with no round, from {filled[0].row}, took the round above."
        )


def _count(importing: Importing, matches: Sequence[Match]) -> None:
    results = sum(match.has_result for match in matches)
    importing.concerned |= {team.pk for match in matches for team in match.teams.values()}
    importing.count(results, "result")
    importing.count(len(matches) - results, "fixture")
    if results and (note := game_of(importing.write.competition).phrases.imported):
        importing.notes.append(note)
