"""What happened in a match, in as much of its order as anyone recorded."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from uuid import UUID

from rules import words
from rules.dreadball import scoresheet as taps
from rules.dreadball.match_story import player_names
from rules.dreadball.odds import KILLED, SENT_OFF
from rules.dreadball.report import SERIOUS, Injury, LineUp, Report
from rules.dreadball.scoresheet import RUSHES, Tap
from rules.match_story import Event, Passage
from rules.results import SIDES, Side, other

Names = Mapping[UUID | None, str]


def passages(report: Report, line_ups: Mapping[Side, LineUp], log: Sequence[Tap] = ()) -> list[Passage]:
    """A report orders at most its strikes. A scoresheet orders the rest, unless the report says otherwise."""
    names = player_names(line_ups)
    if log and _bears_out(report, log):
        events, is_counted = list(_tapped(report, line_ups, log)), _counts_rushes(log)
        if not is_counted:
            events = [replace(each, when="") for each in events]
        found = [Passage("Rush by rush" if is_counted else "As it happened", events, True, "Rush")]
    else:
        heading = "Strike by strike" if report.every_strike else "Strikes noted"
        found = [
            Passage(heading, list(_strikes(report, names)), report.every_strike),
            Passage("Injuries and deaths", [_injury(each, names) for each in report.injuries]),
        ]
    return [each for each in found if each.events]


def _strikes(report: Report, names: Names) -> Iterator[Event]:
    score = dict.fromkeys(SIDES, 0)
    for each in report.strikes:
        score[each.side] += each.points
        text = f"{names[each.player]} strikes" if each.player in names else "A strike"
        yield Event(
            each.side, text, f"+{each.points}", f"{score['home']}–{score['away']}" * report.every_strike
        )


def _injury(injury: Injury, names: Names) -> Event:
    """It goes under the crest of whoever is named first."""
    victim, figure = names.get(injury.victim), "Dead" if injury.killed else "Injured"
    if injury.by in names:
        text = f"{names[injury.by]} {'kills' if injury.killed else 'injures'} {victim or 'an opponent'}"
        return Event(other(injury.side), text, figure * injury.killed, is_grave=injury.killed)
    return Event(injury.side, f"{victim or 'A player'} goes down", figure, is_grave=injury.killed)


def _bears_out(report: Report, log: Sequence[Tap]) -> bool:
    strikes = [
        (each.player if isinstance(each, taps.Strike) else each.side, each.points)
        for each in log
        if isinstance(each, taps.Strike | taps.TeamStrike)
    ]
    hurt = [each for each in log if isinstance(each, taps.Injury) and each.hits >= SERIOUS]
    return (
        report.every_strike
        and strikes == [(each.player or each.side, each.points) for each in report.strikes]
        and Counter((each.player, each.by, each.hits == KILLED) for each in hurt)
        == Counter((each.victim, each.by, each.killed) for each in report.injuries)
    )


def _rushes(log: Sequence[Tap]) -> list[int]:
    """The rush in which each tap was made. Sudden death is one past the last."""
    ends = (isinstance(each, taps.Clock) for each in log)
    return list(accumulate(ends, initial=1))[:-1]


def _counts_rushes(log: Sequence[Tap]) -> bool:
    """Many count them on the board. They skip to full time, or seem to strike twice in a rush."""
    timed = list(zip(_rushes(log), log, strict=True))
    clock = [(rush, each.tap) for rush, each in timed if isinstance(each, taps.Clock)]
    strikes = [rush for rush, each in timed if isinstance(each, taps.Strike | taps.TeamStrike)]
    is_skipped = any(tap == "full-time" and rush < RUSHES for rush, tap in clock)
    return bool(clock) and not is_skipped and len(set(strikes)) == len(strikes)


def _tapped(report: Report, line_ups: Mapping[Side, LineUp], log: Sequence[Tap]) -> Iterator[Event]:
    names = player_names(line_ups)
    sides = {member.id: side for side, line_up in line_ups.items() for member in line_up.members}
    strikes, injuries = _strikes(report, names), {(e.victim, e.by, e.killed): e for e in report.injuries}
    for rush, tap in zip(_rushes(log), log, strict=True):
        match tap:
            case taps.Strike() | taps.TeamStrike():
                event = next(strikes)
            case taps.Injury() if tap.hits >= SERIOUS:
                event = _injury(injuries[tap.player, tap.by, tap.hits == KILLED], names)
            case taps.SendingOff() if tap.player in sides:
                length = "the match" if tap.turns == SENT_OFF else words.count(tap.turns, "turn")
                event = Event(sides[tap.player], f"{names[tap.player]} is sent off for {length}")
            case _:
                continue
        yield replace(event, when=str(rush) if rush <= RUSHES else f"{RUSHES}+")
