"""Line charts, laid out here and drawn as SVG by core/chart.html."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from league.core.models import Entrant

LEFT, RIGHT, TOP, BOTTOM = 34, 350, 8, 168


@dataclass(frozen=True)
class Chart:
    """Each line's points and last value, and each axis's marks as a place and a figure."""

    lines: list[tuple[Entrant, str, int]]
    across: list[tuple[int, int]]
    up: list[tuple[int, int]]


def line_chart(series: Mapping[Entrant, Sequence[tuple[int, int]]]) -> Chart:
    """Across runs from 0."""
    last = max(1, *(x for points in series.values() for x, _ in points))
    values = [y for points in series.values() for _, y in points]
    step = _round_step(max(values) - min(values))
    low = min(values) // step * step
    high = max(low + step, -(-max(values) // step) * step)

    def across(x: int) -> int:
        return LEFT + (RIGHT - LEFT) * x // last

    def up(y: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (y - low) // (high - low)

    return Chart(
        lines=[
            (who, " ".join(f"{across(x)},{up(y)}" for x, y in points), points[-1][1])
            for who, points in series.items()
        ],
        across=[(across(x), x) for x in range(0, last + 1, _round_step(last))],
        up=[(up(y), y) for y in range(low, high + 1, step)],
    )


def _round_step(span: int) -> int:
    """1, 2, 5, 10, 20 and so on: the first that needs no more than five steps."""
    return next(
        step for power in count() for digit in (1, 2, 5) if (step := int(digit * 10**power)) * 5 >= span
    )
