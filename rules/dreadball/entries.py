"""The entries of a DreadBall team's book. These classes are the stored format."""

from dataclasses import dataclass
from uuid import UUID

from rules.audit import WrittenOff
from rules.dreadball.grants import Chance, Grant
from rules.dreadball.team import Advancement, Player, StaffMember
from rules.journal import Entry


@dataclass(frozen=True, kw_only=True)
class Opened(Entry):
    kind = "opened"
    players: tuple[Player, ...]
    cash: int
    cards: int
    cards_value: int
    dice: int
    dice_value: int
    grants: tuple[Grant, ...]
    staff: tuple[StaffMember, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Shirt:
    player: UUID
    number: int
    name: str


@dataclass(frozen=True, kw_only=True)
class Renamed(Entry):
    kind = "renamed"
    shirts: tuple[Shirt, ...]


@dataclass(frozen=True, kw_only=True)
class KickedOff(Entry):
    """Ends the turn to buy."""

    kind = "kicked-off"
    match: UUID
    ranking: int


@dataclass(frozen=True, kw_only=True)
class Feat:
    """What one player did in a match, and what was done to them."""

    player: UUID
    strikes: tuple[int, ...] = ()
    injuries: int = 0
    kills: int = 0
    xp: int = 0
    killed: bool = False


@dataclass(frozen=True, kw_only=True)
class Played(Entry):
    kind = "played"
    match: UUID
    players: tuple[UUID, ...]
    feats: tuple[Feat, ...]
    grants: tuple[Grant, ...]
    bonus_kept: int = 0


@dataclass(frozen=True, kw_only=True)
class Awarded(Entry):
    kind = "awarded"
    match: UUID
    player: UUID
    xp: int
    by_app: bool


@dataclass(frozen=True, kw_only=True)
class AwardedToHire(Entry):
    kind = "awarded-to-hire"
    match: UUID
    name: str
    by_app: bool


@dataclass(frozen=True, kw_only=True)
class AdvancementRolled(Entry):
    kind = "advancement-rolled"

    match: UUID
    player: UUID
    rank: int
    table: str
    face: int
    by_app: bool
    dice_spent: int = 0
    dice_value: int = 0


@dataclass(frozen=True, kw_only=True)
class Advanced(Entry):
    kind = "advanced"
    match: UUID
    player: UUID
    advancement: Advancement
    chosen: bool
    xp: int
    value: int


@dataclass(frozen=True, kw_only=True)
class AdvancementPassed(Entry):
    kind = "advancement-passed"
    match: UUID
    player: UUID


@dataclass(frozen=True, kw_only=True)
class RevenueBanked(Entry):
    """`faces` is empty where only the total was typed. A correction took the `dropped` ones away."""

    kind = "revenue-banked"
    match: UUID
    dice: int
    faces: tuple[int, ...]
    by_app: bool
    amount: int
    dropped: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class RevivalRolled(Entry):
    kind = "revival-rolled"
    match: UUID
    player: UUID
    face: int
    by_app: bool


@dataclass(frozen=True, kw_only=True)
class Revived(Entry):
    kind = "revived"
    match: UUID
    player: UUID
    price: int


@dataclass(frozen=True, kw_only=True)
class Sold(Entry):
    kind = "sold"
    match: UUID
    player: UUID
    price: int


@dataclass(frozen=True, kw_only=True)
class Room:
    """The roster's limits when a player joined it."""

    of_his_position: int
    in_all: int


@dataclass(frozen=True, kw_only=True)
class PlayerBought(Entry):
    kind = "player-bought"
    match: UUID | None
    player: Player
    price: int
    room: Room


@dataclass(frozen=True, kw_only=True)
class CardBought(Entry):
    kind = "card-bought"
    match: UUID | None
    price: int
    value: int
    limit: int


@dataclass(frozen=True, kw_only=True)
class DieBought(Entry):
    kind = "die-bought"
    match: UUID | None
    price: int
    value: int
    limit: int


@dataclass(frozen=True, kw_only=True)
class Released(Entry):
    kind = "released"
    match: UUID | None
    player: UUID
    price: int


@dataclass(frozen=True, kw_only=True)
class StaffBought(Entry):
    kind = "staff-bought"
    match: UUID | None
    member: StaffMember
    price: int
    limit: int


@dataclass(frozen=True, kw_only=True)
class MvpHired(Entry):
    kind = "mvp-hired"
    match: UUID
    name: str
    from_bonus: int
    from_cash: int


@dataclass(frozen=True, kw_only=True)
class RankBought(Entry):
    """For an exhibition: an advancement roll paid for in cash."""

    kind = "rank-bought"
    player: UUID
    price: int
    chance: Chance


@dataclass(frozen=True, kw_only=True)
class HoldingsAdjusted(Entry):
    """Each figure is a change, but for the two limits."""

    kind = "holdings-adjusted"
    cash: int
    cards: int
    cards_value: int
    dice: int
    dice_value: int
    most_cards: int
    most_dice: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class XpAdjusted(Entry):
    kind = "xp-adjusted"
    player: UUID
    xp: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class PlayerAdded(Entry):
    kind = "player-added"
    player: Player
    room: Room
    reason: str


@dataclass(frozen=True, kw_only=True)
class PlayerRemoved(Entry):
    kind = "player-removed"
    player: UUID
    reason: str


@dataclass(frozen=True, kw_only=True)
class PlayerRestored(Entry):
    kind = "player-restored"

    player: UUID
    room: Room
    reason: str


Adjustment = HoldingsAdjusted | XpAdjusted | PlayerAdded | PlayerRemoved | PlayerRestored
TeamEntry = (
    Opened
    | Renamed
    | KickedOff
    | Played
    | Awarded
    | AwardedToHire
    | AdvancementRolled
    | Advanced
    | AdvancementPassed
    | RevenueBanked
    | RevivalRolled
    | Revived
    | Sold
    | PlayerBought
    | CardBought
    | DieBought
    | Released
    | StaffBought
    | MvpHired
    | RankBought
    | WrittenOff
    | Adjustment
)
