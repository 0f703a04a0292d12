"""Putting imported matches into rounds, so that play resumes at the first that is unfinished."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from league.season.models import ClosingRanking, Match, Round, game_of
from league.season.pairings import number_tables
from league.season.season import Season
from league.season.sheets.lines import BYE, Line
from league.sheets.importing import Importing
from rules import words
from rules.results import Result

# More than this many rounds with nothing in them is a slip, such as a year in the round's column.
MOST_EMPTY = 100
TO_MOVE = " To move matches, first undo the import that brought them, or drop the planned rounds."


def result_fields(importing: Importing, result: Result) -> dict[str, Any]:
    return {
        **dict.fromkeys(["has_result", "is_imported", "home_agrees", "away_agrees"], True),
        **vars(result),
        "winner": result.winner or "",
        "result_place": importing.write.competition.version,
    }


def match_of(importing: Importing, line: Line, round: Round | None, number: int, **more: Any) -> Match:
    is_its_rounds_day = round and line.day == round.plays_on and not line.result
    return Match(
        competition=importing.write.competition,
        round=round,
        round_number=number,
        home=line.home,
        away=line.away,
        played_on=None if is_its_rounds_day else line.day,
        **(result_fields(importing, line.result) if line.result else {}),
        **more,
    )


def number_rounds(importing: Importing, season: Season, lines: Sequence[Line]) -> None:
    """Gives a round to each line that has none, and notes those that their round has no room for."""
    busy: dict[tuple[int, int], Match | Line] = {
        (match.round_number, team.pk): match
        for match in season.all_matches
        if match.round_id
        for team in match.teams.values()
    }
    last = len(season.all_rounds)
    if loose := [line for line in lines if line.number is None]:
        latest: dict[int, int] = defaultdict(lambda: last)
        for line in _in_order(loose):
            line.number = 1 + max(latest[team.pk] for team in line.teams)
            latest.update(dict.fromkeys(line.pair, line.number))
        importing.notes.append(
            "With no round given, each match goes in the first after both its teams’ last."
        )
    numbers = sorted({line.number for line in lines if line.number and line.number > last})
    too_far = {number for count, number in enumerate(numbers, start=1) if number - last - count > MOST_EMPTY}
    for line in lines:
        number = line.number or 0
        if number in too_far:
            line.row.fault(
                "round", f"Round {number} would leave over {MOST_EMPTY} rounds with no match in them."
            )
        elif number <= last and season.all_rounds[number - 1].is_pairing:
            line.row.fault("round", f"Round {number} is being paired. Publish it or cancel it first.")
        elif (
            line.result is None and number < len(season.rounds) and not season.rounds[number - 1].is_imported
        ):
            line.row.fault("round", f"Round {number} is closed, so it can take a result but no new fixture.")
        for side, team in zip(("home", "away"), line.teams, strict=False):
            if (first := busy.setdefault((number, team.pk), line)) is not line and line.row.is_sound:
                where = f"in {first.row}" if isinstance(first, Line) else f"here: {first}"
                line.row.fault(
                    side,
                    f"{team} have a match in round {number} already, {where}. A team plays once a round."
                    + (TO_MOVE if isinstance(first, Match) else ""),
                )


def _in_order(lines: Sequence[Line]) -> Sequence[Line]:
    return sorted(lines, key=lambda line: line.day or date.max) if all(line.day for line in lines) else lines


def bring_in(
    importing: Importing, season: Season, lines: Sequence[Line], *, is_changed: bool, before_play_offs: bool
) -> list[Match]:
    if not lines and not is_changed:
        return []
    league, theirs = season.league, defaultdict[int, list[Line]](list)
    for line in lines:
        theirs[line.number or 0].append(line)
    had = defaultdict[int, list[Match]](list)
    for match in season.all_matches:
        if match.round_id:
            had[match.round_number].append(match)
    new = [
        Round(
            competition=league,
            number=number,
            status=Round.Status.PLANNED,
            method=Round.Method.BY_HAND,
            cycles=1,
            is_imported=True,
            plays_on=min(filter(None, (line.day for line in theirs[number])), default=None),
        )
        for number in range(len(season.all_rounds) + 1, max(theirs, default=0) + 1)
    ]
    rounds = [*season.all_rounds, *new]
    unfinished = {number for number, its in theirs.items() if not all(line.result for line in its)}
    unfinished |= {number for number, its in had.items() if not all(match.has_result for match in its)}
    postponed = {number for number in unfinished if number < _last_played(theirs, had)}
    unfinished -= postponed
    opened = _open_rounds(importing, season, rounds, unfinished)
    _tell_of_rounds(importing, season, new, theirs, sorted(postponed & {each.number for each in new}))
    for round in new:
        playing = {team.pk for line in theirs[round.number] for team in line.teams}
        if round.status != Round.Status.CLOSED and playing:
            resting = [
                id
                for id, team in season.teams.items()
                if id not in playing and not (team.withdrawal or team.is_house)
            ]
            # As in a round robin, a planned round's odd team out has its bye once that is published.
            round.absent = (
                [] if round.is_planned and len(resting) == 1 and round.number in unfinished else resting
            )
    importing.make(new)
    matches = []
    for round in rounds:
        its = theirs[round.number]
        is_begun = any(line.result and line.kind != BYE for line in its)
        for line in its:
            if round.is_published or is_begun or line.kind != BYE:
                early_in = opened if line.result and not round.is_published else None
                matches.append(match_of(importing, line, round, round.number, early_in=early_in))
    importing.make(matches)
    if opened > len(season.rounds) and opened in unfinished:
        number_tables(rounds[opened - 1])
    if opened and not rounds[opened - 1].stage and not before_play_offs:
        importing.told.append(f"Play resumes at round {opened if opened in unfinished else opened + 1}.")
    if ahead := sorted({match.round_number for match in matches if match.is_early}):
        importing.notes.append(
            f"Round {opened} is unfinished, so the results from round {ahead[0]} on count as played early."
        )
    return matches


def _last_played(theirs: Mapping[int, Sequence[Line]], had: Mapping[int, Sequence[Match]]) -> int:
    """The last round with most of its results in. What is left before it was postponed, not waited for."""

    def is_played(number: int) -> bool:
        results = [line.result is not None for line in theirs.get(number, ()) if line.away]
        results += [match.has_result for match in had.get(number, ()) if not match.is_bye]
        return 2 * sum(results) > len(results)

    return max(filter(is_played, {*theirs, *had}), default=0)


def _tell_of_rounds(
    importing: Importing,
    season: Season,
    new: Sequence[Round],
    theirs: Mapping[int, Sequence[Line]],
    postponed: Sequence[int],
) -> None:
    def named(numbers: Sequence[int]) -> str:
        which = words.listed(numbers) if len(numbers) < 6 else f"{numbers[0]} to {numbers[-1]}"
        return f"round{'s' * (len(numbers) > 1)} {which}"

    if postponed:
        importing.notes.append(
            f"Later rounds have been played, so the fixtures left in {named(postponed)} are postponed. "
            "They can still be reported."
        )
    if empty := [each.number for each in new if not theirs[each.number]]:
        importing.notes.append(f"The sheet has no match in {named(empty)}.")
    playing = sum(not (team.withdrawal or team.is_house) for team in season.teams.values())
    odd = [each for each in new if sum(len(line.teams) for line in theirs[each.number]) == playing - 1]
    if past := [each.number for each in odd if not each.is_planned]:
        importing.notes.append(
            f"One team sits out {named(past)} with no row for a bye, so it gets no points for that."
        )
    if any(
        each.is_planned
        and (any(each is one for one in odd) or any(line.kind == BYE for line in theirs[each.number]))
        for each in new
    ):
        importing.notes.append(
            "In a round still to come, the odd team out has its bye once that round is published."
        )


def _open_rounds(importing: Importing, season: Season, rounds: Sequence[Round], unfinished: set[int]) -> int:
    """Closes each finished round in turn, and publishes the first that is not. Gives how many are open."""
    present, opened = season.round, len(season.rounds)
    is_held_up = season.unfinished_teams or any(match.has_result for match in season.unfinished_matches)
    if opened == len(rounds) or (present and (present.is_pairing or opened in unfinished or is_held_up)):
        return opened
    write = importing.write
    if present and present.status == Round.Status.PUBLISHED:
        game_of(season.league).round_closing(write, present)
        importing.alter(present, status=Round.Status.CLOSED)
        if any(not match.is_imported for match in season.matches_in(present)):
            importing.make(
                ClosingRanking(round=present, team=team, ranking=team.ranking)
                for team in Season(season.league).teams.values()
            )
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
