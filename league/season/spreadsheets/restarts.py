"""A sheet whose rounds start again from 1, as the second half of a season often does."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from league.season.models import Match
from league.season.queries.briefs import ids_in
from league.season.queries.season import Season
from league.season.spreadsheets import history
from league.season.spreadsheets.known import MOST_OFFERED, SAME
from league.season.spreadsheets.likeness import (
    MOST_COMPARED,
    Fits,
    are_far_apart,
    is_same_day,
    same_sides,
    was_paired_here,
)
from league.season.spreadsheets.result_rows import ResultRow
from league.sheets.importing import Importing

LATER = "later"
# So many new scores or pairings are more than a few slips put right.
SEVERAL = 3


def follow_on(importing: Importing, season: Season, rows: Sequence[ResultRow], agree: Fits) -> None:
    """Renumbers the rows, if most of them clash with what their rounds hold and the organiser says so."""
    numbered = [(row.number, row) for row in rows if row.number and row.is_in_the_table and row.away]
    playing, by_sides = dict[tuple[int, int], Match](), defaultdict(list)
    for match in season.all_matches:
        if match.is_in_the_table:
            playing |= {(match.round_number, id): match for id in ids_in(match)}
            by_sides[ids_in(match)].append(match)
    held = [
        (row, theirs)
        for number, row in numbered
        if (theirs := playing.get((number, row.sides[0])) or playing.get((number, row.sides[1])))
    ]
    # A list of nothing but fixtures may be the one that these matches came from.
    imports = [] if any(row.result for _, row in numbered) else history.imported_matches(season.league)
    were_fixtures = {id for _, scored in imports for id in scored}
    clashes = [
        _clash(row, match, agree, was_a_fixture=match.pk in were_fixtures, meet_so=row.sides in by_sides)
        for row, match in held
    ]
    if sum(clashes) < SEVERAL or 2 * sum(map(bool, clashes)) <= len(held):
        return

    # The same matches may be here already, so many rounds later.
    fitting, repeated, last = Counter[int](), Counter[int](), len(season.all_rounds)
    for number, row in numbered:
        for match in by_sides[row.sides][-MOST_COMPARED:]:
            if (shift := match.round_number - number) > 0 and not are_far_apart(row, match):
                fitting[shift] += 1
                repeated[shift] += agree(row, match)
    numbers = sorted(number for number, _ in numbered)

    def is_most(count: int, shift: int) -> bool:
        return 2 * count > bisect_right(numbers, last - shift)

    def rounds(shift: int) -> str:
        start, end = numbers[0] + shift, numbers[-1] + shift
        return f"round {start}" if start == end else f"rounds {start} to {end}"

    likely = [shift for shift in fitting if is_most(fitting[shift], shift)]
    likely.sort(key=lambda shift: (-repeated[shift], -fitting[shift], shift))
    if likely and 2 * repeated[likely[0]] > len(numbers):
        shift = likely[0]
    else:
        after = last + 1 - numbers[0]
        options = {
            SAME: (0, f"In {rounds(0)}, correcting what is here"),
            LATER: (after, f"After those here, as {rounds(after)}"),
            **{
                f"from-{numbers[0] + shift}": (shift, f"In {rounds(shift)}, where these teams meet already")
                for shift in sorted(likely[:MOST_OFFERED])
            },
        }
        text = f"The league has other matches or scores in {rounds(0)}. Where do the sheet’s belong?"
        answer = importing.ask("rounds", "", text, {value: label for value, (_, label) in options.items()})
        shift = options[answer or SAME][0]
    if shift:
        importing.notes.append(f"The sheet’s {rounds(0)} counted as {rounds(shift)} here.")
        for row in rows:
            row.number = row.number and row.number + shift


def _clash(row: ResultRow, match: Match, agree: Fits, *, was_a_fixture: bool, meet_so: bool) -> int:
    """How strongly it shows that the row is not of the match's round: enough by itself, a little, or not.

    `meet_so` is whether the league has a match with the row's home and away sides, in any round.
    """
    is_far, is_alike = are_far_apart(row, match), not match.has_result or agree(row, match)
    if row.pair != frozenset(ids_in(match)):
        return 1
    if is_same_day(row, match):
        return 0
    if same_sides(row, match):
        if not match.is_imported:
            return SEVERAL if is_far and row.result and not is_alike else 0
        if is_alike or (was_a_fixture and not row.result):
            return int(is_far)
        return SEVERAL if is_far else 1
    # A sheet may well not know which team Touchline put at home.
    if was_paired_here(match):
        return 0 if is_alike and not is_far else SEVERAL
    return SEVERAL if is_far or match.has_result or not row.result or meet_so else 0
