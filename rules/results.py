from dataclasses import dataclass, replace
from typing import Literal

Side = Literal["home", "away"]
Verdict = Literal["won", "drawn", "lost"]
SIDES: tuple[Side, Side] = ("home", "away")
# The one ending that every game has.
FORFEIT = "forfeit"


def other(side: Side) -> Side:
    return "away" if side == "home" else "home"


@dataclass(frozen=True)
class Result:
    """How a match came out. The winner is named, since level scores can still have one."""

    home_score: int
    away_score: int
    winner: Side | None
    ending: str = ""

    @property
    def margin(self) -> int:
        return abs(self.home_score - self.away_score)

    def bears_out(self, earlier: "Result") -> bool:
        """A score of 5-3 says no more than a win by 2 did, which is kept as 2-0."""
        floor = min(self.home_score, self.away_score)
        return earlier in (
            self,
            replace(self, home_score=self.home_score - floor, away_score=self.away_score - floor),
        )

    def score(self, side: Side) -> int:
        return self.home_score if side == "home" else self.away_score

    def verdict(self, side: Side) -> Verdict:
        if self.winner is None:
            return "drawn"
        return "won" if self.winner == side else "lost"
