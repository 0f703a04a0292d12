"""What a team can buy between matches."""

from dataclasses import dataclass
from functools import cached_property

from league.dreadball.queries.content import positions_of, settings_of, staff_of
from league.season.models import Team as TeamRow
from rules.dreadball import roster, sequence
from rules.dreadball.content import Position, Staff
from rules.dreadball.grants import Turn
from rules.dreadball.team import Team


@dataclass(frozen=True)
class Ware:
    """`kind` is the step that buys it, and `key` says which position or member of staff."""

    kind: str
    key: str
    name: str
    offer: roster.Offer


class Shop:
    """It reads its stock once, and can then price it for the team as it is or as it would be."""

    def __init__(self, row: TeamRow) -> None:
        self.row, self.settings = row, settings_of(row.competition)

    def wares(self, team: Team) -> list[Ware]:
        if sequence.due(team) or not team.granted(Turn):
            return []
        return [
            *(
                Ware("player", each.key, each.name, roster.player_offer(team, each, self.settings))
                for each in self._positions
            ),
            Ware("card", "", "Card", roster.card_offer(team, self.settings)),
            Ware("die", "", "Coaching die", roster.die_offer(team, self.settings)),
            *(Ware("staff", each.key, each.name, roster.staff_offer(team, each)) for each in self._staff),
        ]

    def within_reach(self, team: Team, *, cash_held: int) -> list[Ware]:
        cash = team.cash - cash_held
        return [each for each in self.wares(team) if not each.offer.closed and each.offer.price <= cash]

    @cached_property
    def _positions(self) -> list[Position]:
        return [each for each in positions_of(self.row) if not each.is_retired]

    @cached_property
    def _staff(self) -> list[Staff]:
        return list(staff_of(self.row.competition).values())
