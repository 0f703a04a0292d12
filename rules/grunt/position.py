"""How a battle stands after some of its taps. It holds all that the next tap needs, so it can be saved."""

from dataclasses import dataclass, field
from uuid import UUID

from rules.grunt.army import Unit
from rules.grunt.cards import Card
from rules.grunt.handicap import Force, Forces
from rules.grunt.report import DRAW, Account, Report, Tally, points_of
from rules.grunt.settings import CARD, CITY, TOWER, Settings
from rules.refusal import Refusal
from rules.results import Side, other


@dataclass(eq=False)
class Fighter:
    """`attacks`, `attackers`, `has_earned` and `range` are for this turn.

    `cards` have been played on it and still hold. `last_tap` is the number of the last tap that named it.
    """

    unit: Unit
    side: Side
    is_extra: bool = False
    wounds: int = 0
    tally: Tally = field(default_factory=Tally)
    attacks: int = 0
    attackers: list[UUID] = field(default_factory=list)
    has_earned: bool = False
    range: int | None = None
    cards: list[Card] = field(default_factory=list)
    last_tap: int = 0

    def __str__(self) -> str:
        return self.unit.name

    @property
    def earns(self) -> bool:
        return not (self.unit.is_grunt or self.is_extra)

    @property
    def left(self) -> int:
        return max(0, self.unit.hit_points - self.wounds)

    def gang_before(self, attacker: UUID) -> int:
        """How many others attacked it this turn before that one first did."""
        return [*self.attackers, attacker].index(attacker)


@dataclass
class Camp:
    """One side's money, cities, castle and cards.

    `towers` counts those at the enemy's walls too. `cards_due` were drawn, bought or brought, and not noted.
    `drawn_early` were earned this turn and noted before its end. `awaited` are the ranks that cards have
    brought, whose stats are still to be rolled.
    """

    name: str
    money: int
    cities: int
    city_turns: int = 0
    markers: int = 0
    card_money: int = 0
    spent: int = 0
    on_units: int = 0
    joined: list[Unit] = field(default_factory=list)
    is_drawbridge_down: bool = False
    towers: int = 0
    towers_arrived: int = 0
    cards_due: int = 0
    drawn_early: int = 0
    hand: list[Card] = field(default_factory=list)
    notes_cards: bool = False
    awaited: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, force: Force) -> "Camp":
        cities, towers, cards = (force.kit.get(thing, 0) for thing in (CITY, TOWER, CARD))
        return cls(force.name, force.money, 1 + cities, towers=towers, cards_due=cards)


@dataclass(frozen=True)
class Told:
    """What a tap did. An attack's `working` is its dice and columns."""

    outcome: str
    working: str = ""

    def __str__(self) -> str:
        return f"{self.outcome} {self.working}".rstrip()


@dataclass(eq=False)
class Position:
    """`busy` are the units that this turn's taps have named. `latest` are the last taps, with their turns.

    `was_played` says whether the log holds more than units added for a short report.
    """

    settings: Settings
    camps: dict[Side, Camp]
    fighters: dict[UUID, Fighter]
    turn: int = 1
    taps: int = 0
    was_played: bool = False
    busy: list[UUID] = field(default_factory=list)
    latest: list[tuple[int, Told]] = field(default_factory=list)

    def living(self, side: Side) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.side == side and each.left]

    def fighter(self, id: UUID) -> Fighter:
        if id not in self.fighters:
            raise Refusal("That unit is not in this battle.")
        if not self.fighters[id].left:
            raise Refusal(f"{self.called(self.fighters[id])} is dead.")
        return self.fighters[id]

    def called(self, fighter: Fighter) -> str:
        return f"{fighter} of {self.camps[fighter.side].name}"

    def involve(self, *fighters: Fighter) -> None:
        """In the tap that is being played."""
        for each in fighters:
            each.last_tap = self.taps + 1
            if each.unit.id not in self.busy:
                self.busy.append(each.unit.id)

    def points(self, fighter: Fighter) -> int:
        return points_of(fighter.unit, fighter.tally, self.settings) if fighter.earns else 0

    def cards_owed(self, side: Side) -> int:
        """One for each unit that has earned points this turn and lives, less those drawn already."""
        busy = (self.fighters[id] for id in self.busy)
        earned = sum(each.has_earned for each in busy if each.side == side and each.left)
        return max(0, earned - self.camps[side].drawn_early)

    def cards_to_note(self, side: Side) -> int:
        return self.camps[side].cards_due + self.cards_owed(side)

    def is_castle_open(self, side: Side) -> bool:
        return self.camps[side].is_drawbridge_down or self.camps[other(side)].towers_arrived > 0

    def report(self) -> Report:
        """As if it were left unfinished now. The turn in progress earns its income and its cards."""
        accounts = {}
        for side, camp in self.camps.items():
            theirs = [each for each in self.fighters.values() if each.side == side]
            accounts[side] = Account(
                tallies={each.unit.id: each.tally for each in theirs if each.earns and each.tally != Tally()},
                fallen=tuple(each.unit.id for each in theirs if not each.left),
                joined=tuple(camp.joined),
                on_units=camp.on_units,
                cities=camp.cities,
                odd_turns=camp.city_turns - (self.turn - 1) * camp.cities,
                markers=camp.markers,
                card_money=camp.card_money,
                spent=camp.spent,
                # A side that notes no card has played its own unseen.
                unused_cards=len(camp.hand) + self.cards_to_note(side) if camp.notes_cards else 0,
            )
        return Report(ending=DRAW, winner=None, turns=self.turn, accounts=accounts)


def line_up(forces: Forces) -> dict[UUID, Fighter]:
    return {
        unit.id: Fighter(unit, side, is_extra)
        for side, force in forces.items()
        for is_extra, units in ((False, force.units), (True, force.extras))
        for unit in units
    }
