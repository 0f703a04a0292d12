"""The campaign table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.grunt.report import CASTLE
from rules.results import Verdict


@dataclass
class ArmyRow:
    army: int
    worth: int
    position: int = 0
    wins: int = 0
    lost: int = 0
    castles: int = 0


def table(
    *, worths: Mapping[int, int], outcomes: Iterable[tuple[int, Verdict, str]], order: Sequence[str]
) -> list[ArmyRow]:
    """`outcomes` are an army, its verdict and the battle's ending. Level armies share a position."""
    lines = {army: ArmyRow(army, worth) for army, worth in worths.items()}
    for army, verdict, ending in outcomes:
        line = lines[army]
        line.wins += verdict == "won"
        line.lost += verdict == "lost"
        line.castles += verdict == "won" and ending == CASTLE
    measures = {army: tuple(-getattr(line, measure) for measure in order) for army, line in lines.items()}
    ordered = sorted(lines.values(), key=lambda line: measures[line.army])
    positions: dict[tuple[int, ...], int] = {}
    for place, line in enumerate(ordered, start=1):
        line.position = positions.setdefault(measures[line.army], place)
    return ordered
