"""Elo ratings, in whole points so that each change can be checked by hand."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.results import Verdict

START, MOST_AT_STAKE, TEN_TO_ONE = 1500, 32, 400
SCORES: dict[Verdict, float] = {"won": 1, "drawn": 0.5, "lost": 0}
REVERSED: dict[Verdict, Verdict] = {"won": "lost", "drawn": "drawn", "lost": "won"}

Who = TypeVar("Who", bound=Hashable)
Where = TypeVar("Where")


def expected(rating: int, against: int) -> float:
    """The score to expect, where a win is 1 and a draw a half."""
    return 1 / (1 + 10 ** ((against - rating) / TEN_TO_ONE))


@dataclass(frozen=True)
class Change(Generic[Where]):
    where: Where
    verdict: Verdict
    before: int
    against: int
    points: int

    @property
    def expected(self) -> float:
        return expected(self.before, self.against)

    @property
    def after(self) -> int:
        return self.before + self.points


@dataclass
class Rating(Generic[Where]):
    changes: list[Change[Where]] = field(default_factory=list)

    @property
    def now(self) -> int:
        return self.changes[-1].after if self.changes else START

    @property
    def trail(self) -> list[int]:
        """Every rating that they have had, from the start."""
        return [START, *(each.after for each in self.changes)]

    @property
    def best(self) -> int:
        return max(self.trail)

    @property
    def span(self) -> int:
        """From their lowest to their best."""
        return self.best - min(self.trail)


def rate(results: Iterable[tuple[Who, Who, Verdict, Where]]) -> dict[Who, Rating[Where]]:
    """From results, oldest first, each with the verdict of the first named."""
    ratings: dict[Who, Rating[Where]] = defaultdict(Rating)
    for one, other, verdict, where in results:
        if one == other:
            continue
        ours, theirs = ratings[one].now, ratings[other].now
        points = round(MOST_AT_STAKE * (SCORES[verdict] - expected(ours, theirs)))
        ratings[one].changes.append(Change(where, verdict, ours, theirs, points))
        ratings[other].changes.append(Change(where, REVERSED[verdict], theirs, ours, -points))
    return dict(ratings)
