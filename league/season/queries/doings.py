"""What a game can have to tell of its matches besides their results."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from league.core.models import Competition
from league.season.game import game_of
from league.season.models import Match, Round, Team


@dataclass(frozen=True)
class Death:
    """Of a player of `team`. A name is empty where the report gives none."""

    match: Match
    team: Team
    victim: str
    killer: str

    @property
    def told(self) -> str:
        who, others = f"{self.victim or 'A player'} of {self.team}", self.match.opponent_of(self.team)
        return f"{who} was killed {f'by {self.killer} of' if self.killer else 'against'} {others}."


@dataclass(frozen=True)
class Hire:
    """`price` has its unit. `place` is when it was made, and an imported one may lack its team."""

    round_number: int
    name: str
    team_id: int | None
    amount: int
    price: str
    url: str
    place: int = 0


class Doings:
    """For a game in which players die or are hired. A league's `News` inherits it."""

    # A heading in a round's recap.
    dearest_hire = "The dearest hire"

    def deaths(self, matches: Sequence[Match]) -> list[Death]:
        """In those matches, in order."""
        return []

    def latest_hires(self, league: Competition) -> list[Hire]:
        """Those of the last round that had any."""
        return []

    def hires_in(self, round: Round) -> list[Hire]:
        return []


def doings_of(league: Competition) -> Doings:
    return cast(Doings, game_of(league).news)
