"""A league's table, division by division."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from league.core.models import Competition
from league.season.game import game_of
from league.season.models import Division, Team
from league.season.models.divisions import MOST_DIVISIONS
from rules.standings import TableRow

Lines = list[tuple[Team, TableRow]]
# Each team's division, by the team's id.
Placing = Mapping[int, Division | None]


@dataclass(frozen=True)
class Table:
    """One division's, or else that of the teams in none. `name` is empty if the league has no divisions."""

    division: Division | None
    name: str
    lines: Lines

    @property
    def teams(self) -> list[Team]:
        return [team for team, _ in self.lines]


def levels_of(placing: Placing) -> dict[int, int]:
    """The teams with no division come last."""
    return {id: division.level if division else MOST_DIVISIONS + 1 for id, division in placing.items()}


def tables_of(lines: Iterable[tuple[Team, TableRow]], placing: Placing) -> list[Table]:
    parts = [list(part) for _, part in groupby(lines, key=lambda each: each[1].level)]
    divisions = [placing[part[0][0].pk] for part in parts]
    return [
        Table(division, str(division) if division else "No division" * any(divisions), part)
        for division, part in zip(divisions, parts, strict=True)
    ]


def ordering_of(league: Competition) -> dict[str, object]:
    """For a table's template. A leading measure with no column of its own goes under each team's name."""
    game, order = game_of(league), league.settings["table_order"]
    leading = order.split(",")[0]
    name = "" if leading in ("ranking", "points", "difference") else game.measure_names[leading]
    return {
        "order": game.tell_order(order),
        "leading_measure": leading,
        "leading_name": name,
        # In a few Swiss rounds it decides most places.
        "with_opponents": league.is_event and "opponents_points" in order.split(","),
        "how_points_are_won": game.tell_points(league),
    }
