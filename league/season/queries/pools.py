"""The teams that are paired among themselves: a division's, or all of a league that has none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from league.season.models import Division, Match, Team
from league.season.queries.briefs import Brief
from rules.fixtures import Record, cycle_reached


@dataclass(frozen=True)
class Pool:
    division: Division | None
    teams: list[Team]

    @cached_property
    def ids(self) -> set[int]:
        return {team.pk for team in self.teams}

    @property
    def pairs(self) -> Iterator[tuple[Team, Team]]:
        return combinations(self.teams, 2)

    def holds(self, match: Brief | Match) -> bool:
        return match.home_id in self.ids and match.away_id in self.ids

    def times_all_have_met(self, record: Record) -> int:
        return min((record.met(one.pk, other.pk) for one, other in self.pairs), default=0)

    def cycle(self, matches: Iterable[Brief | Match]) -> int:
        """Which time round its round robin is on."""
        counted = defaultdict(list)
        for match in matches:
            if match.is_in_the_table and match.away_id and self.holds(match):
                counted[match.round_number].append((match.home_id, match.away_id))
        return cycle_reached(counted.values())


def pools_of(contenders: list[Team], divisions: Sequence[Division]) -> list[Pool]:
    """A team that is alone in its division is in none, or it would win a bye in every round."""
    if not divisions:
        return [Pool(None, contenders)]
    pools = (Pool(each, [team for team in contenders if team.division_id == each.pk]) for each in divisions)
    return [pool for pool in pools if len(pool.teams) > 1]


def house_teams_for(division: Division | None, teams: Iterable[Team]) -> list[Team]:
    """Those that may make up its odd number: its own, and then the ones that belong to no division."""
    houses = [team for team in teams if team.is_house and not team.withdrawal]
    if division is None:
        return houses
    return [team for id in (division.pk, None) for team in houses if team.division_id == id]
