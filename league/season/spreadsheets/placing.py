"""Bringing in the rows of a results sheet: each updates a match that the league has, or makes a new one."""

from collections.abc import Callable, Sequence
from functools import partial

from league.season.game import game_of
from league.season.models import FORFEIT, Match
from league.season.queries.season import Season
from league.season.spreadsheets import carried, history, left_out
from league.season.spreadsheets.known import known_matches
from league.season.spreadsheets.matches import agree, match_of, update_match, with_score
from league.season.spreadsheets.numbering import number_rounds
from league.season.spreadsheets.play_offs import bring_in_play_offs
from league.season.spreadsheets.repeats import without_repeats
from league.season.spreadsheets.restarts import follow_on
from league.season.spreadsheets.result_rows import FRIENDLY, PLAY_OFF, ResultRow
from league.season.spreadsheets.resuming import bring_in_rounds
from league.sheets.importing import Importing
from rules import words
from rules.results import Result


def place(
    importing: Importing, rows: Sequence[ResultRow], ending_told: Callable[[Result], str], *, is_whole: bool
) -> None:
    """`is_whole` is whether these are all the sheet's rows, with none held back by a fault."""
    season, agrees = Season(importing.write.competition), partial(agree, ending_told=ending_told)
    _fill_in(importing, rows)
    unanswered = len(importing.unanswered)
    rows = without_repeats(importing, rows)
    follow_on(importing, season, rows, agrees)
    # Each question rests on the answers to those before it.
    if importing.unanswered[unanswered:]:
        return
    known, lacking = known_matches(importing, season, rows, agrees)
    if importing.unanswered[unanswered:]:
        return
    had_results = {match for match in season.all_matches if match.has_result}
    by_hand = history.timed_by_hand(season.league)
    updated = [
        match
        for row, match in known.items()
        if update_match(
            importing, row, match, is_same=agrees(row, match), is_timed_by_hand=match.uuid in by_hand
        )
    ]
    if same := len(known) - len(updated):
        importing.notes.append(f"{words.count(same, 'row')} of results or fixtures changed nothing.")

    new = [row for row in rows if row not in known]
    in_rounds = [row for row in new if row.is_in_the_table]
    if season.play_offs:
        for row in in_rounds:
            row.source.fault("round", "The play-offs have begun, so there are no more league matches.")
    is_numbered = all(row.number for row in in_rounds)
    added = [str(row) for row in new if row.away]
    number_rounds(importing, season, [row for row in in_rounds if row.source.is_sound])
    if not all(row.source.is_sound for row in rows):
        return
    if is_whole:
        left_out.ask_or_tell(importing, lacking, added)
    left_out.tell_of_blanks(importing, known)

    made = []
    if in_rounds or updated:
        has_play_offs = any(row.kind == PLAY_OFF for row in rows)
        made += bring_in_rounds(importing, season, in_rounds, before_play_offs=has_play_offs)
    made += bring_in_play_offs(importing, [row for row in new if row.kind == PLAY_OFF])
    latest = season.league.rounds.exclude(published_place=None).count()
    made += importing.make(
        match_of(importing, row, None, row.number or latest) for row in new if row.kind == FRIENDLY
    )
    _count(importing, [*made, *updated])
    results = [match for match in (*made, *updated) if match.has_result and match not in had_results]
    carried.take_off(importing, results, is_numbered=is_numbered)
    fixtures = [match for match in made if not match.has_result]
    importing.told += [f"New result: {with_score(match)}." for match in results]
    importing.told += [f"New fixture: {match.in_full}." for match in fixtures]


def _fill_in(importing: Importing, rows: Sequence[ResultRow]) -> None:
    """What people leave to be understood: a round that is written once, and a forfeit in the play-offs."""
    above, filled = dict[str, int | None](), []
    play_offs = {row.number for row in rows if row.kind == PLAY_OFF and row.number}
    for row in rows:
        if row.kind == FORFEIT and play_offs and (row.number or 0) >= min(play_offs):
            row.kind = PLAY_OFF
        if row.is_in_the_table:
            if not row.number and (number := above.get(row.source.tab)):
                row.number = number
                filled.append(row)
            above[row.source.tab] = row.number
    if filled:
        importing.notes.append(
            f"{words.count(len(filled), 'row')} with no round, from {filled[0].source}, took the round above."
        )


def _count(importing: Importing, matches: Sequence[Match]) -> None:
    results = sum(match.has_result for match in matches)
    importing.concerned |= {team.pk for match in matches for team in match.teams.values()}
    importing.count(results, "result")
    importing.count(len(matches) - results, "fixture")
    if results and (note := game_of(importing.write.competition).phrases.imported):
        importing.notes.append(note)
