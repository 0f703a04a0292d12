"""Telling which rows of a results sheet are matches that the league has already.

A row is a match between the same two teams if, taking the surest signs first:

1. they have the same round, or both are in the play-offs;
2. the row has no round, and they have the same date;
3. the sheet is an earlier one sent again, perhaps edited or grown, and they have the same home side;
4. they have the same home side and result, and the match was reported here or the sheet repeats many;
5. they have the same home side, and the match is still to be played, on about that date.

Otherwise the row is another meeting. Where it could still be a match that is here, the organiser is asked.
With its sides swapped, it could be the only fixture that waits, or a match that the sheet has left out.
"""

from collections import defaultdict
from collections.abc import Sequence

from league.season.models import Match
from league.season.queries.briefs import ids_in
from league.season.queries.season import Season
from league.season.spreadsheets import history
from league.season.spreadsheets.history import ROUNDS_GUESSED
from league.season.spreadsheets.left_out import left_out_of, within_their_span
from league.season.spreadsheets.likeness import (
    NO_SCORE,
    Fits,
    Known,
    Unclaimed,
    are_far_apart,
    has_round,
    is_same_day,
    same_sides,
    score_sign,
    was_paired_here,
)
from league.season.spreadsheets.numbering import TO_MOVE, by_date
from league.season.spreadsheets.result_rows import PLAY_OFF, ResultRow, score_of
from league.sheets.importing import Importing

SAME, ANOTHER = "same", "another"
# So many results do not come out the same by chance.
MANY = 5
# This bounds the choices, however often two teams meet.
MOST_OFFERED = 4


def known_matches(
    importing: Importing, season: Season, rows: Sequence[ResultRow], agree: Fits
) -> tuple[Known, list[Match]]:
    """Also those that it leaves out of an earlier sheet, unless they have been asked about.

    `agree` is whether a row and a match have the same result.
    """
    search = _Search(season, rows, agree)
    search.by_round()
    search.by_date()
    search.by_earlier_sheets()
    search.by_result()
    search.by_fixture()
    search.by_asking(importing)
    known = {row: search.known[row] for row in rows if row in search.known}
    lacking = left_out_of(rows, known.values(), season.all_matches, search.sheets)
    if len(known) < len(rows):
        lacking = within_their_span(rows, lacking)
    return known, [match for match in lacking if match not in search.offered]


class _Search:
    def __init__(self, season: Season, rows: Sequence[ResultRow], agree: Fits) -> None:
        self.season, self.agree = season, agree
        self.rows = sorted(by_date(rows), key=lambda row: not row.result)
        self.unclaimed, self.known = Unclaimed(season.all_matches), Known()
        imports = history.imported_matches(season.league)
        self.sheets = [made | scored for made, scored in imports]
        self.were_fixtures = {id for _, scored in imports for id in scored}
        self.is_sent_again = False
        # Those of an earlier sheet that this one is much like, though not enough to be sure.
        self.suspected: set[Match] = set()
        self.offered: set[Match] = set()

    @property
    def loose(self) -> list[ResultRow]:
        """The rows still to find, of those with no round to go by."""
        return [row for row in self.rows if row not in self.known and not has_round(row)]

    def repeats(self, row: ResultRow, match: Match) -> bool:
        return same_sides(row, match) and not are_far_apart(row, match) and self.agree(row, match)

    def by_round(self) -> None:
        numbered = filter(has_round, self.rows)
        play_offs = (row for row in self.rows if row.kind == PLAY_OFF)
        self.known |= self.unclaimed.pair_off(numbered, same_sides, _any, sign=lambda row: row.number)
        self.known |= self.unclaimed.pair_off(play_offs, _any)

    def by_date(self) -> None:
        """Teams can meet twice in a day, so the time counts, and swapped sides never replace a result."""

        def at_that_time(row: ResultRow, match: Match) -> bool:
            return same_sides(row, match) and row.starts_at is not None and row.starts_at == match.starts_at

        def updates(row: ResultRow, match: Match) -> bool:
            is_another_time = row.starts_at and match.starts_at and match.has_result
            return same_sides(row, match) and not is_another_time

        def replaces_nothing(row: ResultRow, match: Match) -> bool:
            is_another_time = row.starts_at and match.starts_at not in (None, row.starts_at)
            return not is_another_time and (not match.has_result or self.agree(row, match))

        dated = (row for row in self.loose if row.day)
        tests = at_that_time, self.repeats, updates, replaces_nothing
        self.known |= self.unclaimed.pair_off(dated, *tests, sign=lambda row: row.day)

    def by_earlier_sheets(self) -> None:
        """It is one sent again if it has a row for all of that one's matches, and repeats half of them.

        A single match found by its round or date does as well as half. An export is a sheet of every match.
        """
        loose, found = defaultdict(list), {match: row for row, match in self.known.items()}
        for row in self.loose:
            loose[row.sides].append(row)
        sure, matches = set(found), {match.pk: match for match in self.season.all_matches}

        def compare(sheet: Sequence[Match]) -> tuple[Known, int]:
            """What more it would find, and how many of the earlier sheet's matches this one repeats."""
            left = [match for match in sheet if match not in found]
            rows = [row for sides in dict.fromkeys(map(ids_in, left)) for row in loose[sides]]
            if len(rows) < len(left):
                return {}, 0
            more = self._edits(Unclaimed(left), [row for row in rows if row not in self.known])
            pairs = [*more.items(), *((found[match], match) for match in sheet if match in found)]
            if len(pairs) < len(sheet):
                return {}, 0
            has_new_scores = any(
                match.has_result and row.result and not self.agree(row, match) for row, match in more.items()
            )
            # Beside new scores, a row with none may be a later meeting, and not a played match's fixture.
            repeated = sum(
                match in sure or self._says_no_more(row, match)
                for row, match in pairs
                if row.result or not (has_new_scores and match.is_imported)
            )
            # In a longer sheet, what look like edits may be later meetings.
            is_risky = has_new_scores and len(self.rows) > len(sheet)
            enough = max(MANY, len(sheet) * 3 / 4) if is_risky else len(sheet) / 2
            if repeated < enough and sure.isdisjoint(sheet):
                if 2 * sum(self.agree(*pair) for pair in pairs) > len(sheet):
                    self.suspected.update(left)
                return {}, 0
            # Nothing is left to know a match by, once both its date and its score have changed.
            unsure = {row for row, match in more.items() if self._is_all_new(row, match)}
            self.suspected.update(more[row] for row in unsure)
            return {row: match for row, match in more.items() if row not in unsure}, repeated

        ids = dict.fromkeys(tuple(sorted(matches.keys() & each)) for each in (*self.sheets, matches.keys()))
        sheets = [[matches[id] for id in each] for each in ids] if loose else []
        alike = [(repeated, sheet) for sheet in sheets if (repeated := compare(sheet)[1])]
        for _, sheet in sorted(alike, key=lambda each: (-each[0], len(each[1]))):
            more, repeated = compare(sheet)
            self.is_sent_again |= repeated > 0
            for row, match in more.items():
                self.known[row], found[match] = match, row
                self.unclaimed.claim(match)

    def _edits(self, earlier: Unclaimed, rows: Sequence[ResultRow]) -> Known:
        """The rows as edits of those matches, with as little changed as can be."""

        def is_moved(row: ResultRow, match: Match) -> bool:
            return same_sides(row, match) and self.agree(row, match)

        def is_scored(row: ResultRow, match: Match) -> bool:
            return same_sides(row, match) and row.result is not None and not are_far_apart(row, match)

        def is_rewritten(row: ResultRow, match: Match) -> bool:
            return same_sides(row, match) and row.result is not None

        found = earlier.pair_off((row for row in rows if row.result), self.repeats, sign=score_sign)
        # A fixture's row may since have been given its score, so results go before rows that have none.
        for its in ([row for row in rows if row.result], [row for row in rows if not row.result]):
            left = (row for row in its if row not in found)
            found |= earlier.pair_off(left, self._says_no_more, is_scored, is_moved, is_rewritten)
        return found

    def _says_no_more(self, row: ResultRow, match: Match) -> bool:
        """It repeats the match, or the fixture that the match once was."""
        if row.result is None and (match.pk in self.were_fixtures or not match.is_imported):
            return same_sides(row, match) and not are_far_apart(row, match)
        return self.repeats(row, match)

    def _is_all_new(self, row: ResultRow, match: Match) -> bool:
        return match.has_result and are_far_apart(row, match) and not self.agree(row, match)

    def by_result(self) -> None:
        def repeats_a_report(row: ResultRow, match: Match) -> bool:
            return not match.is_imported and self.repeats(row, match)

        self.known |= self.unclaimed.pair_off((row for row in self.loose if row.result), repeats_a_report)
        played = [match for match in self.season.all_matches if match.has_result]
        taken, results = set(self.known.values()), [row for row in self.loose if row.result]
        others = Unclaimed(match for match in played if match not in taken)
        met = sum(any(same_sides(row, each) for each in others.like(row)) for row in results)
        repeated = others.pair_off(results, self.repeats, sign=score_sign)
        adds_nothing = self.is_sent_again and len(repeated) == len(results)
        if adds_nothing or len(repeated) >= max(MANY, met * 3 / 4):
            self.known |= repeated
            for match in repeated.values():
                self.unclaimed.claim(match)

    def by_fixture(self) -> None:
        def is_due(row: ResultRow, match: Match) -> bool:
            return not match.has_result and same_sides(row, match) and not are_far_apart(row, match)

        def may_repeat(row: ResultRow) -> bool:
            return bool(row.result) and any(
                self.repeats(row, each) for each in self.unclaimed.like(row, score_sign(row))
            )

        rows = [row for row in self.loose if not may_repeat(row)]
        self.known |= self.unclaimed.pair_off(rows, is_due, sign=lambda row: NO_SCORE)

    def by_asking(self, importing: Importing) -> None:
        numbers = [row.number for row in self.rows if row.number and row.is_in_the_table]
        # A sheet that goes over old rounds and leaves a match out of them may have moved it.
        gone_over = range(min(numbers), max(numbers) + 1) if numbers and self.known else range(0)
        has_guesses = history.has(self.season.league, verb=ROUNDS_GUESSED)
        repeated = (
            each
            for row in self.loose
            for each in self.unclaimed.like(row, score_sign(row))
            if self.repeats(row, each)
        )
        lacking = left_out_of(
            self.rows, [*self.known.values(), *repeated], self.season.all_matches, self.sheets
        )
        left_out = set(within_their_span(self.rows, lacking))

        def has_a_fixture(row: ResultRow) -> bool:
            waiting = (each for each in self.unclaimed.like(row, NO_SCORE) if not each.has_result)
            return any(same_sides(row, each) for each in waiting)

        def may_be(row: ResultRow, match: Match) -> bool:
            is_far, is_alike = are_far_apart(row, match), not match.has_result or self.agree(row, match)
            if not has_round(row) and is_same_day(row, match):
                return True
            if not same_sides(row, match):
                if is_far or has_round(row):
                    return False
                may_fill = row.result is not None and not match.has_result and not has_a_fixture(row)
                # A sheet may well not know which team Touchline put at home.
                return may_fill or match in left_out or (was_paired_here(match) and is_alike)
            if has_round(row):
                is_due = match.round_number < (row.number or 0) or was_paired_here(match)
                is_owed = is_due and not match.has_result and row.result is not None
                is_in_doubt = has_guesses and (is_alike or is_same_day(row, match))
                return (
                    bool(row.away)
                    and not is_far
                    and (is_owed or is_in_doubt or match.round_number in gone_over)
                )
            has_own_date = match.is_imported and match.played_on is not None
            return not is_far or match in self.suspected or (is_alike and not has_own_date)

        asked = defaultdict[str, int](int)
        for slug, row in sorted(
            ((row.slug, row) for row in self.rows if row not in self.known and self.unclaimed.like(row)),
            key=lambda each: each[0],
        ):
            doubtful = [match for match in self.unclaimed.like(row) if may_be(row, match)]
            doubtful.sort(key=lambda match: (not self.agree(row, match), match.has_result))
            if doubtful:
                asked[slug] += 1
                self.offered.update(doubtful[:MOST_OFFERED])
                about = f"{slug}-again-{asked[slug]}" if asked[slug] > 1 else slug
                if match := _ask(importing, about, row, doubtful[:MOST_OFFERED]):
                    self.known[row] = match
                    self.unclaimed.claim(match)


def _any(row: ResultRow, match: Match) -> bool:
    return True


def _ask(importing: Importing, about: str, row: ResultRow, matches: Sequence[Match]) -> Match | None:
    offered = {f"{SAME}-{n}" if n > 1 else SAME: match for n, match in enumerate(matches, start=1)}
    answers = {value: f"It is {_described(match)}" for value, match in offered.items()}
    text = f"In {row.source}, is {row} a match that is here already, or another meeting?"
    match = offered.get(
        importing.ask("match", about, text, answers | {ANOTHER: "It is another meeting"}) or ""
    )
    if match and has_round(row):
        importing.notes.append(f"{match} stays in round {match.round_number}. {TO_MOVE}")
    if match and not same_sides(row, match):
        importing.notes.append(f"{match.home} stay as the home side of {match.in_full}.")
    return match


def _described(match: Match) -> str:
    told = match.in_full + (f" on {match.day}" if match.day else "")
    if match.is_bye:
        return told
    return f"{told}, recorded as {score_of(match.result)}" if match.result else f"{told}, still to be played"
