"""Pairing a whole round at once. Whoever is left out of the pairs has the bye."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations

Pairs = list[tuple[int, int]]
# Each outweighs every sum of the next: a repeat, one coach's teams meeting, a method's own wishes.
REPEAT, SAME_COACH = 10**14, 10**10
# In a big league, matching is far quicker when far-apart teams are left out, and seldom needs them.
NEAR = 12
BYE = -1


class Record:
    """What has been paired so far: each match as home and away, or a bye with no away team."""

    def __init__(
        self,
        matches: Iterable[tuple[int, int | None]],
        *,
        coaches: Mapping[int, int],
        share_byes: bool = True,
    ) -> None:
        self.coaches, self.share_byes = coaches, share_byes
        self.meetings: Counter[frozenset[int]] = Counter()
        self.byes: Counter[int] = Counter()
        self.played: Counter[int] = Counter()
        self.at_home: Counter[int] = Counter()
        for home, away in matches:
            if away is None:
                self.byes[home] += 1
            else:
                self.meetings[frozenset((home, away))] += 1
                self.played.update((home, away))
                self.at_home.update({home: 1, away: -1})

    def met(self, one: int, other: int) -> int:
        return self.meetings[frozenset((one, other))]

    def share_a_coach(self, one: int, other: int) -> bool:
        return one in self.coaches and self.coaches[one] == self.coaches.get(other)

    def clash(self, one: int, other: int) -> int:
        return self.met(one, other) * REPEAT + self.share_a_coach(one, other) * SAME_COACH

    def may_rest(self, teams: Sequence[int]) -> list[int]:
        fewest = min(self.byes[team] for team in teams)
        return [team for team in teams if self.byes[team] == fewest or not self.share_byes]


def swiss(table: Sequence[int], record: Record) -> Pairs:
    """Teams near each other in the table, which is best first. The bye goes as low as it can."""
    place = {team: n for n, team in enumerate(table)}
    return _best(
        table,
        record,
        gap=lambda a, b: (place[a] - place[b]) ** 2,
        rest=lambda team: (len(table) - place[team]) ** 2,
    )


def club_night(present: Sequence[int], record: Record) -> Pairs:
    """`present` is shuffled. With an odd number, whoever has played most sits out."""
    return _best(
        present,
        record,
        gap=lambda a, b: 0,
        rest=lambda team: max(record.played.values(), default=0) - record.played[team],
    )


def round_robin(teams: Sequence[int], record: Record, *, rounds_played: int) -> Pairs:
    """The circle method, with home and away swapped the second time round. `teams` are in a lasting order.

    After a change of teams or of method the circle no longer fits, and the fewest repeats will do.
    """
    seats = [*teams, BYE] if len(teams) % 2 else list(teams)
    turns = len(seats) - 1
    circles = [_circle(seats, (rounds_played + n) % turns) for n in range(turns)]

    def repeats(pairs: Pairs) -> int:
        return sum(record.met(*pair) for pair in pairs)

    may_rest = set(record.may_rest(teams))
    fair = [pairs for pairs in circles if set(teams).difference(*pairs) <= may_rest]
    pairs = min(fair, key=repeats)
    fewest = min(record.met(*pair) for pair in combinations(teams, 2))
    if repeats(pairs) > fewest * len(pairs) and repeats(other := club_night(teams, record)) < repeats(pairs):
        return other
    return [(away, home) if record.met(home, away) % 2 else (home, away) for home, away in pairs]


def _circle(seats: Sequence[int], turn: int) -> Pairs:
    *ring, centre = seats
    pairs = [(ring[turn], centre) if turn % 2 else (centre, ring[turn])]
    for step in range(1, len(seats) // 2):
        ahead, behind = ring[(turn + step) % len(ring)], ring[(turn - step) % len(ring)]
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return [pair for pair in pairs if BYE not in pair]


def _best(
    teams: Sequence[int], record: Record, *, gap: Callable[[int, int], int], rest: Callable[[int], int]
) -> Pairs:
    # It takes a while to import, and most requests never pair a round.
    import networkx

    pairs: Pairs = []
    for reach in dict.fromkeys([min(NEAR, len(teams)), len(teams)]):
        costs = {
            (one, other): record.clash(one, other) + gap(one, other)
            for n, one in enumerate(teams)
            for other in teams[n + 1 : n + 1 + reach]
        }
        costs |= {(team, BYE): rest(team) for team in (record.may_rest(teams) if len(teams) % 2 else ())}
        ceiling, graph = max(costs.values(), default=0) + 1, networkx.Graph()
        graph.add_weighted_edges_from((*pair, ceiling - cost) for pair, cost in costs.items())
        matched = networkx.max_weight_matching(graph, maxcardinality=True)
        pairs = [pair for pair in costs if BYE not in pair and (pair in matched or pair[::-1] in matched)]
        if 2 * len(matched) >= len(teams) and not any(record.clash(*pair) for pair in pairs):
            break
    return [
        (one, other) if record.at_home[one] <= record.at_home[other] else (other, one) for one, other in pairs
    ]
