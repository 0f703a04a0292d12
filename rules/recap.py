"""What a round did to a table: its upsets, its leaders, and who moved most."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.standings import TableRow

# One table's rows, by team.
Rows = Mapping[int, TableRow]
LEAST_GAP = LEAST_MOVE = 2


def upset_gap(teams: int) -> int:
    """A quarter of the table, rounded up, and at least two places."""
    return max(LEAST_GAP, -(-teams // 4))


def is_upset(winner: int, loser: int, before: Rows) -> bool:
    """Places alone are not enough, since a tie-break can put many between teams that are level."""
    if winner not in before or loser not in before:
        return False
    low, high = before[winner], before[loser]
    return high.points > low.points and low.position - high.position >= upset_gap(len(before))


def leaders(rows: Rows) -> list[int]:
    return [team for team, row in rows.items() if row.position == 1]


@dataclass(frozen=True)
class Move:
    team: int
    was: int
    now: int

    @property
    def places(self) -> int:
        return abs(self.was - self.now)


def biggest_moves(before: Rows, after: Rows) -> tuple[list[Move], list[Move]]:
    """The climbs and the falls, of two places or more. Several teams can share either."""
    moves = [Move(team, before[team].position, row.position) for team, row in after.items() if team in before]
    return (
        _biggest(each for each in moves if each.now < each.was),
        _biggest(each for each in moves if each.now > each.was),
    )


def _biggest(moves: Iterable[Move]) -> list[Move]:
    moves = list(moves)
    most = max([LEAST_MOVE, *(each.places for each in moves)])
    return [each for each in moves if each.places == most]
