"""A team as it stands: what folding its book gives."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeVar
from uuid import UUID

from rules.dreadball.content import beside_name
from rules.dreadball.grants import Grant
from rules.refusal import Refusal

ACTIVE, DEAD, SOLD, RELEASED = "active", "dead", "sold", "released"
ON_ROSTER = (ACTIVE, DEAD)

G = TypeVar("G", bound=Grant)


@dataclass(frozen=True, kw_only=True)
class Gain:
    """What a rank brings: an ability, or one step on a stat."""

    name: str
    ability: str = ""
    stat: str = ""
    replaces: str = ""
    armour: int | None = None

    @property
    def key(self) -> str:
        return self.ability or self.stat


@dataclass(frozen=True, kw_only=True)
class Advancement:
    rank: int
    gain: Gain
    table: str
    face: int


@dataclass(kw_only=True)
class Player:
    id: UUID
    number: int
    name: str
    position: str
    # Empty where the position is called after its role.
    position_name: str = ""
    role: str
    move: int
    strength: int
    speed: int
    skill: int
    armour: int
    cost: int
    value: int
    abilities: tuple[str, ...] = ()
    rank: int = 1
    xp: int = 0
    status: str = ACTIVE
    advancements: tuple[Advancement, ...] = ()
    matches: int = 0
    strikes: int = 0
    injuries: int = 0
    kills: int = 0
    awards: int = 0
    deaths: int = 0

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"

    @property
    def plays_as(self) -> str:
        """The position, which is also the player's name until they are given one."""
        return self.position_name or self.role

    @property
    def beside_name(self) -> str:
        return beside_name(name=self.name, position_name=self.position_name, role=self.role)

    @property
    def improved(self) -> set[str]:
        return {advancement.gain.stat for advancement in self.advancements if advancement.gain.stat}


@dataclass(frozen=True, kw_only=True)
class StaffMember:
    key: str
    name: str
    value: int


@dataclass(kw_only=True)
class Team:
    players: dict[UUID, Player] = field(default_factory=dict)
    cash: int = 0
    cards: int = 0
    cards_value: int = 0
    dice: int = 0
    dice_value: int = 0
    staff: list[StaffMember] = field(default_factory=list)
    grants: list[Grant] = field(default_factory=list)

    @property
    def roster(self) -> list[Player]:
        """In shirt order. The dead stay on it until they are sold."""
        return sorted((p for p in self.players.values() if p.status in ON_ROSTER), key=lambda p: p.number)

    @property
    def players_value(self) -> int:
        return sum(player.value for player in self.roster)

    @property
    def staff_value(self) -> int:
        return sum(member.value for member in self.staff)

    @property
    def ranking(self) -> int:
        return self.players_value + self.cards_value + self.dice_value + self.staff_value + self.cash

    def copy(self) -> "Team":
        players = {id: Player(**vars(each)) for id, each in self.players.items()}
        return replace(self, players=players, grants=list(self.grants), staff=list(self.staff))

    def free_number(self) -> int:
        taken = {player.number for player in self.roster}
        return next(number for number in count(1) if number not in taken)

    def player(self, id: UUID) -> Player:
        player = self.players.get(id)
        if player is None or player.status not in ON_ROSTER:
            raise Refusal("That player is not on the roster.")
        return player

    def all_granted(self, kind: type[G]) -> list[G]:
        return [grant for grant in self.grants if isinstance(grant, kind)]

    def granted(self, kind: type[G]) -> G | None:
        return next(iter(self.all_granted(kind)), None)

    def grant_for(self, kind: type[G], match: UUID | None, player: UUID | None = None) -> G | None:
        for each in self.grants:
            if isinstance(each, kind) and each.match == match and getattr(each, "player", None) == player:
                return each
        return None
