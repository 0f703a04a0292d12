"""What takes every result to work out. It holds no rows, so that all of a league's readers can share it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.season.models import Match
from league.season.queries.briefs import Brief
from league.season.queries.latest import latest_results
from league.season.queries.lean_season import LeanSeason
from rules.standings import TableRow


@dataclass(frozen=True)
class Sums:
    # The table now. Each line keeps only the outcomes that make its form.
    lines: list[TableRow]
    latest_results: Sequence[Brief | Match]
    # The ids of the rounds in which a match has a result.
    played: set[int | None]


def sums_of(season: LeanSeason) -> Sums:
    return Sums(
        [replace(line, outcomes=line.form) for line in season.lines],
        latest_results(season),
        {match.round_id for match in season.all_briefs if match.has_result and match.away_id},
    )
