"""A battle in progress: its taps, played over the two forces."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never
from uuid import UUID

from rules import words
from rules.grunt import aftermath, combat, taps
from rules.grunt.army import MOST_UNITS, Unit
from rules.grunt.handicap import Forces
from rules.grunt.report import DRAW, MOST, Account, Report, Tally, points_of
from rules.grunt.settings import CITY, KIT, LEADER, VICTIMS, Settings
from rules.refusal import Refusal
from rules.results import SIDES, Side, other


@dataclass(eq=False)
class Fighter:
    """`attacks`, `attackers` and `has_earned` are for this turn."""

    unit: Unit
    side: Side
    is_extra: bool = False
    wounds: int = 0
    tally: Tally = field(default_factory=Tally)
    attacks: int = 0
    attackers: list[UUID] = field(default_factory=list)
    has_earned: bool = False

    def __str__(self) -> str:
        return self.unit.name

    @property
    def earns(self) -> bool:
        return not (self.unit.is_grunt or self.is_extra)

    @property
    def left(self) -> int:
        return max(0, self.unit.hit_points - self.wounds)


@dataclass
class Camp:
    """One side's money and cities."""

    name: str
    money: int
    cities: int
    city_turns: int = 0
    markers: int = 0
    card_money: int = 0
    spent: int = 0
    on_units: int = 0
    joined: list[Unit] = field(default_factory=list)


@dataclass(frozen=True)
class Told:
    """What a tap did. An attack's `working` is its dice and columns."""

    outcome: str
    working: str = ""

    def __str__(self) -> str:
        return f"{self.outcome} {self.working}".rstrip()


class Field:
    def __init__(self, forces: Forces, settings: Settings, log: Sequence[taps.Tap] = ()) -> None:
        self.settings, self.log, self.turn = settings, log, 1
        self.camps = {
            side: Camp(force.name, force.money, 1 + force.kit.get(CITY, 0)) for side, force in forces.items()
        }
        self.fighters = {
            unit.id: Fighter(unit, side, is_extra=unit in force.extras)
            for side, force in forces.items()
            for unit in (*force.units, *force.extras)
        }
        self.told = [(self.turn, self.play(tap)) for tap in log]

    @property
    def story(self) -> list[tuple[int, str]]:
        """Each tap of the log in full, with its turn."""
        return [(turn, str(told)) for turn, told in self.told]

    @property
    def arrivals(self) -> int:
        return sum(len(camp.joined) for camp in self.camps.values())

    @property
    def was_played(self) -> bool:
        """Whether the log holds more than units added for a short report."""
        return len(self.log) > self.arrivals

    def living(self, side: Side) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.side == side and each.left]

    def fighter(self, id: UUID) -> Fighter:
        if id not in self.fighters:
            raise Refusal("That unit is not in this battle.")
        if not self.fighters[id].left:
            raise Refusal(f"{self._called(self.fighters[id])} is dead.")
        return self.fighters[id]

    def points(self, fighter: Fighter) -> int:
        return points_of(fighter.unit, fighter.tally, self.settings) if fighter.earns else 0

    def cards_owed(self, side: Side) -> int:
        """One for each unit that has earned points this turn and lives."""
        return sum(each.has_earned for each in self.living(side))

    def blows(self, attack: taps.Attack) -> tuple[combat.Blow, ...]:
        attacker, target = self.fighter(attack.attacker), self.fighter(attack.target)
        if attacker.side == target.side:
            raise Refusal(f"{attacker} and {target} are on the same side.")
        if attack.is_shot:
            if attack.retreats:
                raise Refusal("A defender retreats from melee, not from a shot.")
            return (
                combat.shot(attacker.unit, target.unit, modifier=attack.modifiers[0], settings=self.settings),
            )
        gang = [*target.attackers, attack.attacker].index(attack.attacker)
        return combat.melee(
            attacker.unit,
            target.unit,
            gang=gang,
            retreats=attack.retreats,
            modifiers=attack.modifiers,
            settings=self.settings,
        )

    def play(self, tap: taps.Tap) -> Told:
        match tap:
            case taps.Attack():
                return self._attack(tap)
            case taps.NextTurn():
                return Told(self._next_turn(tap))
            case taps.Wounds():
                return Told(self._wounds(self.fighter(tap.unit), tap.change))
            case taps.City():
                return Told(self._city(tap))
            case taps.Arrival():
                return Told(self._arrive(tap))
            case _:
                return Told(self._money(tap))

    def report(self) -> Report:
        """As if it were left unfinished now. The turn in progress earns its income."""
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
            )
        return Report(ending=DRAW, winner=None, turns=self.turn, accounts=accounts)

    def _attack(self, attack: taps.Attack) -> Told:
        blows = self.blows(attack)
        attacker, target = self.fighters[attack.attacker], self.fighters[attack.target]
        if len(attack.rolls) != len(blows):
            raise Refusal(
                "A shot takes one die." if attack.is_shot else "Melee takes two dice, one for each blow."
            )
        wounds = [blow.wounds(roll) for blow, roll in zip(blows, attack.rolls, strict=True)]
        dealt, taken = wounds[0], sum(wounds[1:])
        target.wounds += dealt
        attacker.wounds += taken
        attacker.attacks += 1
        if not attack.is_shot and attack.attacker not in target.attackers:
            target.attackers.append(attack.attacker)

        told = [self._outcome(attacker, target, dealt, taken, is_shot=attack.is_shot)]
        earned = {}
        if not target.left:
            earned[attacker] = self._credit(attacker, kill=target.unit.rank, final=attack.is_final_defender)
        elif attack.retreats:
            earned[attacker] = self._credit(attacker, retreat=True)
        if not attacker.left:
            earned[target] = self._credit(target, kill=attacker.unit.rank)

        name = self._called if str(attacker) == str(target) else str
        if attack.retreats and target.left:
            told.append(f"{name(target)} retreated.")
        told += [f"{name(who)} earned {words.count(n, 'point')}." for who, n in earned.items() if n]
        return Told(" ".join(told), _working(attack, blows))

    def _outcome(self, attacker: Fighter, target: Fighter, dealt: int, taken: int, *, is_shot: bool) -> str:
        if not target.left:
            did = f"shot {target} dead" if is_shot else f"killed {target}"
        elif dealt:
            did = f"{'shot' if is_shot else 'wounded'} {target} ({target.left} HP left)"
        else:
            did = f"{'shot at' if is_shot else 'attacked'} {target} in vain"
        if taken:
            did += f", and is down to {attacker.left} HP" if attacker.left else ", and died"
        return f"{self._called(attacker)} {did}."

    def _credit(self, fighter: Fighter, *, kill: str = "", final: bool = False, retreat: bool = False) -> int:
        """Adds to his tally, and gives the points that it earned him."""
        before, tally = self.points(fighter), fighter.tally
        fighter.tally = replace(
            tally,
            kills=tuple(kills + (rank == kill) for kills, rank in zip(tally.kills, VICTIMS, strict=True)),
            retreats=tally.retreats + retreat,
            final_defenders=tally.final_defenders + final,
        )
        earned = self.points(fighter) - before
        fighter.has_earned |= earned > 0
        return earned

    def _money(self, tap: taps.MarkerDestroyed | taps.CardMoney | taps.Purchase) -> str:
        camp = self.camps[tap.side]
        match tap:
            case taps.MarkerDestroyed():
                camp.markers, camp.money = camp.markers + 1, camp.money + self.settings.marker_money
                return (
                    f"{camp.name} destroyed a fortification marker, for {self.settings.marker_money} money."
                )
            case taps.CardMoney():
                if not 1 <= tap.amount <= MOST - camp.card_money:
                    raise Refusal(f"Battle Cards bring 1 to {MOST:,} in one battle.")
                camp.card_money, camp.money = camp.card_money + tap.amount, camp.money + tap.amount
                return f"A Battle Card brought {camp.name} {tap.amount} money."
            case taps.Purchase():
                price = aftermath.price_of(tap.thing, money=camp.money, settings=self.settings)
                camp.spent, camp.money = camp.spent + price, camp.money - price
                camp.cities += tap.thing == CITY
                return f"{camp.name} bought a {KIT[tap.thing]} for {price}."
            case _:
                assert_never(tap)

    def _next_turn(self, tap: taps.NextTurn) -> str:
        resting = [each for each in map(self.fighter, set(tap.in_cities)) if each.wounds]
        told = [f"Turn {self.turn} ended."]
        for side in SIDES:
            camp, cards = self.camps[side], self.cards_owed(side)
            camp.city_turns += camp.cities
            camp.money += (income := camp.cities * self.settings.city_income)
            told.append(
                f"{camp.name} earned {income} money"
                + (f", and draw {words.count(cards, 'Battle Card')}." if cards else ".")
            )
        for each in self.fighters.values():
            each.attacks, each.attackers, each.has_earned = 0, [], False
        for each in resting:
            each.wounds = max(0, each.wounds - self.settings.city_healing)
        self.turn += 1
        return " ".join(
            told + ([f"{words.count(len(resting), 'unit')} healed in a city."] if resting else [])
        )

    def _wounds(self, fighter: Fighter, change: int) -> str:
        if not change or not -fighter.wounds <= change <= MOST:
            raise Refusal(
                f"{fighter} has {words.count(fighter.wounds, 'wound')}, so the change cannot be {change}."
            )
        fighter.wounds += change
        did = (
            f"took {words.count(change, 'wound')}"
            if change > 0
            else f"healed {words.count(-change, 'wound')}"
        )
        return f"{self._called(fighter)} {did}, and " + (
            f"has {fighter.left} left." if fighter.left else "died."
        )

    def _city(self, tap: taps.City) -> str:
        camp, enemy = self.camps[tap.side], self.camps[other(tap.side)]
        if loser := {"taken": enemy, "lost": camp}.get(tap.how):
            if not loser.cities:
                raise Refusal(f"{loser.name} hold no city.")
            loser.cities -= 1
        camp.cities += tap.how != "lost"
        return (
            f"{camp.name} took a city from {enemy.name}."
            if tap.how == "taken"
            else f"{camp.name} {tap.how} a city."
        )

    def _arrive(self, tap: taps.Arrival) -> str:
        camp, unit = self.camps[tap.side], tap.unit
        price, ranks = (
            self.settings.prices[unit.rank] * tap.is_bought,
            Counter(each.unit.rank for each in self.living(tap.side)),
        )
        if unit.rank == LEADER and ranks[LEADER] and not tap.afterwards:
            raise Refusal("A Leader can join only to replace one.")
        if ranks.total() >= MOST_UNITS:
            raise Refusal(f"An army holds {MOST_UNITS:,} units at most.")
        if not tap.afterwards and (reason := aftermath.too_dear(camp.money, price)):
            raise Refusal(reason)
        camp.joined.append(unit)
        camp.on_units, camp.money = camp.on_units + price, camp.money - price
        self.fighters[unit.id] = Fighter(unit, tap.side)
        how = f"for {price}" if tap.is_bought else "by a Battle Card"
        return f"{unit} ({unit.attack}/{unit.defense}/{unit.hit_points}) joined {camp.name} {how}."

    def _called(self, fighter: Fighter) -> str:
        return f"{fighter} of {self.camps[fighter.side].name}"


def _working(attack: taps.Attack, blows: Sequence[combat.Blow]) -> str:
    openings = ("The app rolled" if attack.by_app else "Rolled", "Reply")
    return " ".join(
        f"{opening} {roll} on column {words.signed(blow.column)}: {words.count(blow.wounds(roll), 'wound')}."
        for opening, roll, blow in zip(openings, attack.rolls, blows, strict=False)
    )
