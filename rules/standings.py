"""The league table, for any game: named measures, compared in the league's chosen order."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from rules.results import Verdict


class Outcome(NamedTuple):
    """What one match gave one team. A bye has no opponent."""

    team: int
    opponent: int | None
    verdict: Verdict
    points: int
    scored: int = 0
    conceded: int = 0
    difference: int = 0


class Carried(NamedTuple):
    """What a team brings from a season begun elsewhere."""

    points: int = 0
    difference: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass
class TableRow:
    team: int
    ranking: int
    # Its division's place in the order. `position` counts within the division.
    level: int = 0
    position: int = 0
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    difference: int = 0
    points: int = 0
    # Added up only where the table's order has it.
    opponents_points: int | None = None
    outcomes: list[Outcome] = field(default_factory=list)
    # Its value for each measure that was looked at, while some other team was still level with it.
    measures: dict[str, int | Fraction] = field(default_factory=dict)

    @property
    def leading(self) -> int | Fraction:
        return next(iter(self.measures.values()), 0)

    @property
    def form(self) -> list[Outcome]:
        return self.outcomes[-5:]

    def add(self, outcome: Outcome) -> None:
        self.played += 1
        self.won += outcome.verdict == "won"
        self.drawn += outcome.verdict == "drawn"
        self.lost += outcome.verdict == "lost"
        self.scored += outcome.scored
        self.conceded += outcome.conceded
        self.difference += outcome.difference
        self.points += outcome.points
        self.outcomes.append(outcome)


# A measure sees one line, the teams still tied with it, and the whole table.
Measure = Callable[[TableRow, set[int], Mapping[int, TableRow]], int | Fraction]

MEASURES: dict[str, Measure] = {
    "ranking": lambda line, tied, table: line.ranking,
    "points": lambda line, tied, table: line.points,
    "difference": lambda line, tied, table: line.difference,
    "scored": lambda line, tied, table: line.scored,
    "wins": lambda line, tied, table: line.won,
    "head_to_head": lambda line, tied, table: sum(o.points for o in line.outcomes if o.opponent in tied),
    "points_per_match": lambda line, tied, table: Fraction(line.points, line.played or 1),
    "opponents_points": lambda line, tied, table: line.opponents_points or 0,
}


def standings(
    *,
    rankings: Mapping[int, int],
    outcomes: Iterable[Outcome],
    order: Sequence[str],
    rulings: Iterable[tuple[int, int]] = (),
    off_table: Container[int] = (),
    carried: Iterable[tuple[int, Carried]] = (),
    levels: Mapping[int, int] | None = None,
) -> list[TableRow]:
    """Best first. Teams that nothing splits share a position.

    `rulings` are a team and the points added to it. Results against a team that is `off_table` count.
    """
    table = {team: TableRow(team, ranking) for team, ranking in rankings.items()}
    for team, brought in carried:
        played = brought.won + brought.drawn + brought.lost
        table[team] = TableRow(team, rankings[team], played=played, **brought._asdict())
    for outcome in outcomes:
        table[outcome.team].add(outcome)

    for team, points in rulings:
        table[team].points += points
    return placed(table, order=order, off_table=off_table, levels=levels)


def placed(
    table: Mapping[int, TableRow],
    *,
    order: Sequence[str],
    off_table: Container[int] = (),
    levels: Mapping[int, int] | None = None,
) -> list[TableRow]:
    """Gives lines that are added up already their positions, division by division from the lowest level."""
    divisions: dict[int, list[TableRow]] = {}
    for line in table.values():
        if line.team not in off_table:
            line.level = levels[line.team] if levels else 0
            if "opponents_points" in order:
                line.opponents_points = sum(
                    table[o.opponent].points for o in line.outcomes if o.opponent is not None
                )
            divisions.setdefault(line.level, []).append(line)
    return [line for level in sorted(divisions) for line in _ordered(divisions[level], order, table)]


def _ordered(division: list[TableRow], order: Sequence[str], table: Mapping[int, TableRow]) -> list[TableRow]:
    groups = [division]
    for name in order:
        groups = [part for group in groups for part in _split(group, name, table)]

    lines: list[TableRow] = []
    for group in groups:
        for line in group:
            line.position = len(lines) + 1
        lines += group
    return lines


def _split(group: list[TableRow], name: str, table: Mapping[int, TableRow]) -> list[list[TableRow]]:
    if len(group) < 2:
        return [group]
    tied = {line.team for line in group}
    value = {line.team: MEASURES[name](line, tied, table) for line in group}
    for line in group:
        line.measures[name] = value[line.team]
    ordered = sorted(group, key=lambda line: -value[line.team])
    return [list(part) for _, part in groupby(ordered, key=lambda line: value[line.team])]


def splits(lines: Sequence[TableRow]) -> Iterator[tuple[TableRow, TableRow, list[str], str]]:
    """Neighbours who are level on the first measure: what they are level on, and what splits them."""
    for above, below in pairwise(lines):
        if above.level != below.level:
            continue
        tied_on = []
        for name, value in above.measures.items():
            if value != below.measures[name]:
                break
            tied_on.append(name)
        else:
            name = ""
        if tied_on:
            yield above, below, tied_on, name
