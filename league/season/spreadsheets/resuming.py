"""Putting imported matches into rounds, so that play resumes at the first that is unfinished."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from league.season.actions.pairings import number_tables
from league.season.game import game_of
from league.season.models import ClosingRanking, Match, Round
from league.season.queries.season import Season
from league.season.spreadsheets.matches import match_of
from league.season.spreadsheets.result_rows import BYE, ResultRow
from league.sheets.importing import Importing
from rules import words

ByRound = Mapping[int, Sequence[ResultRow]]


def bring_in_rounds(
    importing: Importing, season: Season, rows: Sequence[ResultRow], *, before_play_offs: bool
) -> list[Match]:
    """With no rows, it still moves on from a round whose last results have been filled in."""
    by_round = defaultdict[int, list[ResultRow]](list)
    for row in rows:
        by_round[row.number or 0].append(row)
    numbers = range(len(season.all_rounds) + 1, max(by_round, default=0) + 1)
    new = [_planned(season, number, by_round[number]) for number in numbers]
    rounds = [*season.all_rounds, *new]
    playing = [team.pk for pool in season.pools for team in pool.teams]

    unfinished, postponed = _still_to_play(season, by_round)
    opened = _open_rounds(importing, season, rounds, unfinished)
    _tell_of_rounds(importing, season, new, by_round, postponed)
    for round in new:
        if round.status != Round.Status.CLOSED and by_round[round.number]:
            paired = {id for row in by_round[round.number] for id in row.pair}
            resting = [id for id in playing if id not in paired]
            # As in a round robin, a planned round's odd team out has its bye once that is published.
            has_bye = round.is_planned and round.number in unfinished
            odd = _odd_ones(season, paired) if has_bye else []
            round.absent = [id for id in resting if id not in odd]
    importing.make(new)
    matches = importing.make(
        match for round in rounds for match in _matches(importing, round, by_round[round.number], opened)
    )

    if opened > len(season.rounds) and opened in unfinished:
        number_tables(rounds[opened - 1])
    if opened and not rounds[opened - 1].stage and not before_play_offs:
        importing.told.append(f"Play resumes at round {opened if opened in unfinished else opened + 1}.")
    if ahead := min((match.round_number for match in matches if match.is_early), default=0):
        importing.notes.append(
            f"Round {opened} is unfinished, so the results from round {ahead} on count as played early."
        )
    return matches


def _odd_ones(season: Season, paired: set[int]) -> list[int]:
    """Each is the only team of its division that is left out."""
    return [left.pop() for pool in season.pools if len(left := pool.ids - paired) == 1]


def _planned(season: Season, number: int, rows: Sequence[ResultRow]) -> Round:
    return Round(
        competition=season.league,
        number=number,
        status=Round.Status.PLANNED,
        method=Round.Method.BY_HAND,
        cycles=1,
        is_imported=True,
        plays_on=min((row.day for row in rows if row.day), default=None),
    )


def _still_to_play(season: Season, by_round: ByRound) -> tuple[set[int], set[int]]:
    """The rounds that play waits for, and those whose fixtures are postponed.

    They are postponed if a later round has most of its results in, not counting byes.
    """
    # Each match's round, whether it has a result, and whether it is a bye.
    matches = [(each.round_number, each.has_result, each.is_bye) for each in season.all_matches if each.round]
    matches += [(n, row.result is not None, row.kind == BYE) for n, its in by_round.items() for row in its]
    unfinished, results = set(), defaultdict(list)
    for number, has_result, is_bye in matches:
        if not has_result:
            unfinished.add(number)
        if not is_bye:
            results[number].append(has_result)
    last_played = max((number for number, its in results.items() if 2 * sum(its) > len(its)), default=0)
    postponed = {number for number in unfinished if number < last_played}
    return unfinished - postponed, postponed


def _open_rounds(
    importing: Importing, season: Season, rounds: Sequence[Round], unfinished: Collection[int]
) -> int:
    """Closes each finished round in turn, and publishes the first that is not. Gives how many are open."""
    present, opened = season.round, len(season.rounds)
    is_held_up = season.unfinished_teams or any(match.has_result for match in season.unfinished_matches)
    if opened == len(rounds) or (present and (present.is_pairing or opened in unfinished or is_held_up)):
        return opened
    write = importing.write
    if present and present.status == Round.Status.PUBLISHED:
        game = game_of(season.league)
        if told := game.rounds.tell_cutting_short(present):
            importing.notes.append(f"This closes {present.in_full}. {told}")
        game.rounds.cut_short(write, present)
        importing.alter(present, status=Round.Status.CLOSED)
        if any(not match.is_imported for match in season.matches_in(present)):
            teams, place = Season(season.league).teams.values(), write.competition.version
            importing.make(ClosingRanking.of(present, team, place=place) for team in teams)
    for round in rounds[opened:]:
        status = Round.Status.PUBLISHED if round.number in unfinished else Round.Status.CLOSED
        values = {"status": status, "published_place": write.competition.version}
        if round.pk:
            importing.alter(round, **values)
        else:
            vars(round).update(values, cycles=0)
        if round.number in unfinished:
            return round.number
    return len(rounds)


def _matches(importing: Importing, round: Round, rows: Sequence[ResultRow], opened: int) -> list[Match]:
    if round.is_published:
        return [match_of(importing, row, round, round.number) for row in rows]
    # Until some of the round has been played, its bye waits for it to be published.
    is_begun = any(row.result and row.kind != BYE for row in rows)
    return [
        match_of(importing, row, round, round.number, early_in=opened if row.result else None)
        for row in rows
        if is_begun or row.kind != BYE
    ]


def _tell_of_rounds(
    importing: Importing, season: Season, new: Sequence[Round], by_round: ByRound, postponed: Collection[int]
) -> None:
    def leaves_one_out(round: Round) -> bool:
        rows = by_round[round.number]
        if season.divisions:
            return bool(_odd_ones(season, {id for row in rows for id in row.pair}))
        return sum(len(row.teams) for row in rows) == len(season.contenders) - 1

    def has_a_bye(round: Round) -> bool:
        return any(row.kind == BYE for row in by_round[round.number])

    if left := [each for each in new if each.number in postponed]:
        importing.notes.append(
            f"Later rounds have been played, so the fixtures left in {_named(left)} are postponed. "
            "They can still be reported."
        )
    if empty := [each for each in new if not by_round[each.number]]:
        importing.notes.append(f"The sheet has no match in {_named(empty)}.")
    if past := [each for each in new if not each.is_planned and leaves_one_out(each)]:
        importing.notes.append(
            f"One team sits out {_named(past)} with no row for a bye, so it gets no points for that."
        )
    if any(each.is_planned and (leaves_one_out(each) or has_a_bye(each)) for each in new):
        importing.notes.append(
            "In a round still to come, the odd team out has its bye once that round is published."
        )


def _named(rounds: Sequence[Round]) -> str:
    numbers = [each.number for each in rounds]
    which = words.listed(numbers) if len(numbers) < 6 else f"{numbers[0]} to {numbers[-1]}"
    return f"round {which}" if len(numbers) == 1 else f"rounds {which}"
