"""A match's headline, and a few sentences about it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from uuid import UUID

from rules import words
from rules.dreadball import result as results
from rules.dreadball.report import FAR_STRIKE, LineUp, Report
from rules.dreadball.result import CONCEDED, NO_THROWER, STOPPED, SUDDEN_DEATH
from rules.dreadball.settings import Settings
from rules.match_story import Headline, both_scores, margin_only, winner_only, worst_deficit
from rules.results import SIDES, Result, Side

TAGS = {SUDDEN_DEATH: "Sudden death", NO_THROWER: "Sudden death", STOPPED: "Stopped early"}
# A lead of 1 is gone with any strike.
LEAST_COMEBACK = 2


def headline(result: Result, settings: Settings, report: Report | None = None) -> Headline:
    """A margin is stored as a score against 0, so only a report can say that the loser really scored none.

    A list reads no reports, so it always gives the margin.
    """
    if result.ending == CONCEDED:
        return winner_only(result.winner, "Conceded")
    tag = "Landslide" if results.is_landslide(result, settings) else TAGS.get(result.ending, "")
    listed = margin_only(result, tag)
    if min(result.home_score, result.away_score) or (report and not report.gives_only_the_margin):
        return replace(listed, score=both_scores(result).score)
    return listed


def player_names(line_ups: Mapping[Side, LineUp]) -> dict[UUID | None, str]:
    """With the shirt number where the name alone would not do, as before a coach has named anyone."""
    members = [member for line_up in line_ups.values() for member in line_up.members]
    names = Counter(each.name for each in members)
    return {
        each.id: str(each)
        if names[each.name] > 1 or each.name in (each.role, each.position_name)
        else each.name
        for each in members
    }


def sentences(
    result: Result,
    report: Report,
    *,
    teams: Mapping[Side, str],
    players: Mapping[UUID | None, str],
    settings: Settings,
    rankings: Mapping[Side, int] | None = None,
) -> list[str]:
    """`rankings` are those at kick-off, if they were kept."""
    return [
        f"{results.tell(result, teams, settings)}.",
        *_against_the_odds(result, report, settings, rankings),
        *_scorers(result, report, teams, players, settings),
        *_deaths(report, teams, players),
    ]


def _against_the_odds(
    result: Result,
    report: Report,
    settings: Settings,
    rankings: Mapping[Side, int] | None,
) -> Iterator[str]:
    if result.winner is None or result.ending == CONCEDED:
        return
    told = []
    if rankings and (gap := max(rankings.values()) - rankings[result.winner]) >= settings.outranked_step:
        told.append(f"were outranked by {gap}mc at kick-off")
    behind = worst_deficit([(each.side, each.points) for each in report.strikes], result.winner)
    if report.every_strike and behind >= LEAST_COMEBACK:
        told.append(f"came from {behind} behind")
    if told:
        yield f"The winners {', and '.join(told)}."


def _scorers(
    result: Result,
    report: Report,
    teams: Mapping[Side, str],
    players: Mapping[UUID | None, str],
    settings: Settings,
) -> Iterator[str]:
    named = [each for each in report.strikes if each.player in players]
    if not named:
        return
    points: Counter[UUID | None] = Counter()
    for each in named:
        points[each.player] += each.points
    # Of those who scored most, a winner is told of first.
    best = max(named, key=lambda each: (points[each.player], each.side == result.winner)).player
    theirs = [each for each in named if each.player == best]
    last, team = report.strikes[-1], teams[theirs[0].side]
    was_cut_short = result.ending == SUDDEN_DEATH or results.is_landslide(result, settings)
    ended_it = report.every_strike and was_cut_short and result.ending != CONCEDED and last in named
    ending = f"ended the match with a strike worth {last.points}"
    if len(theirs) > 1:
        # Any strike that was not noted, or has no name, may have been theirs too.
        is_exact = report.every_strike and len(named) == len(report.strikes)
        told = f"{players[best]} struck {'at least ' * (not is_exact)}{words.times(len(theirs))} for {team}"
        if ended_it and last.player == best:
            yield f"{told}, and {ending}."
            return
        yield f"{told}."
    elif not ended_it and theirs[0].points >= FAR_STRIKE:
        yield f"{players[best]} scored a strike worth {theirs[0].points} for {team}."
    if ended_it:
        yield f"{players[last.player]} of {teams[last.side]} {ending}."


def _deaths(report: Report, teams: Mapping[Side, str], players: Mapping[UUID | None, str]) -> Iterator[str]:
    """The dead can be revived, so nobody is said to be lost."""
    for side in SIDES:
        dead = [each for each in report.injuries if each.killed and each.side == side]
        names = [players[each.victim] for each in dead if each.victim in players]
        if len(dead) == 1:
            by = f" by {players[dead[0].by]}" if dead[0].by in players else ""
            yield f"{names[0] if names else 'A player'} of {teams[side]} was killed{by}."
        elif dead:
            who = f": {words.listed(names)}" if len(names) == len(dead) else ""
            yield f"{teams[side]} had {len(dead)} players killed{who}."
