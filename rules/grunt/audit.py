"""Whether each entry of an army's book still holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from rules import words
from rules.audit import Auditor, Conflict, Step, WrittenOff
from rules.grunt import entries as e
from rules.grunt import story
from rules.grunt.army import MOST_UNITS, Army, Cards, Unit
from rules.grunt.book import apply
from rules.grunt.settings import LEADER


class ArmyAuditor(Auditor[e.ArmyEntry, Army]):
    def empty(self) -> Army:
        return Army()

    def apply(self, state: Army, entry: e.ArmyEntry) -> None:
        apply(state, entry)

    def copy(self, state: Army) -> Army:
        units = {id: replace(each) for id, each in state.units.items()}
        return replace(state, units=units, kit=dict(state.kit), grants=list(state.grants))

    def is_fixed(self, entry: e.ArmyEntry) -> bool:
        return isinstance(entry, e.Opened | e.Marched | e.Fought)

    def used_up(self, book: Sequence[Step[e.ArmyEntry]]) -> set[int]:
        return {step.id for steps in kit_taken(book).values() for step in steps}

    def tell(self, entry: e.ArmyEntry, state: Army) -> str:
        return story.tell(entry, state)

    def tell_shortfall(self, lacking: WrittenOff, state: Army) -> str:
        return words.count(lacking.amount, "victory point") if lacking.member else f"{lacking.amount} money"

    def shortfall(self, state: Army, entry: e.ArmyEntry) -> WrittenOff | None:
        member, lacking = None, 0
        match entry:
            case e.LevelTaken():
                member, lacking = entry.unit, entry.points - state.units[entry.unit].points
            case e.Recruited() | e.KitBought() | e.MarchedV3():
                lacking = entry.price - state.money
            case e.MoneyAdjusted():
                lacking = -entry.change - state.money
            case e.Fought():
                lacking = -entry.takings - state.money
        return WrittenOff(amount=lacking, member=member) if lacking > 0 else None

    def restate(self, state: Army, entry: e.ArmyEntry) -> e.ArmyEntry:
        match entry:
            case e.Marched() if not state.units:
                raise Conflict("the army has marched to a battle")
            case e.Mustered() if state.units:
                raise Conflict("the army was mustered already")
            case e.LevelTaken():
                if (unit := _living(state, entry.unit)).level != entry.level - 1:
                    raise Conflict(f"{unit} was at level {unit.level}, not level {entry.level - 1}")
            case e.CardsCashed():
                for cards in state.grants:
                    if isinstance(cards, Cards) and cards.battle == entry.battle:
                        return replace(entry, count=cards.count, amount=cards.count * cards.price)
                raise Conflict("that battle leaves them no cards to cash in")
            case e.Recruited():
                if not state.units:
                    raise Conflict("the army was not mustered")
                if len(state.living) + len(entry.units) > MOST_UNITS:
                    raise Conflict("the army had no room")
                if entry.units[0].rank == LEADER:
                    _check_no_leader(state)
            case e.Promoted():
                _living(state, entry.unit)
                _check_no_leader(state)
        return entry


@dataclass(frozen=True, kw_only=True)
class March:
    """What a battle shows that an army took to it, the prices of its day, and how its setting up reads."""

    army: str
    kit: dict[str, int]
    prices: Mapping[str, int]
    told: str


class UpdatingAuditor(ArmyAuditor):
    """It gives a battle its second version of the entry wherever the first would now leave another army.

    `told` is how each of those battles then reads in the history.
    It also charges each of the `marches` for any of its kit that the army no longer had.
    """

    def __init__(
        self,
        second_versions: Mapping[UUID, e.FoughtV2],
        told: Mapping[UUID, str],
        marches: Mapping[UUID, March],
    ) -> None:
        self.second_versions, self.told, self.marches = second_versions, told, marches

    def tell(self, entry: e.ArmyEntry, state: Army) -> str:
        if isinstance(entry, e.Marched):
            march = self.marches[entry.battle]
            return f"{march.told} {story.tell_payment(march.army, entry)}".rstrip()
        return (
            self.told.get(entry.battle, "") if isinstance(entry, e.FoughtV2) else super().tell(entry, state)
        )

    def restate(self, state: Army, entry: e.ArmyEntry) -> e.ArmyEntry:
        if isinstance(entry, e.FoughtV1) and (second := self.second_versions.get(entry.battle)):
            return entry if self._survivors(state, entry) == self._survivors(state, second) else second
        if isinstance(entry, e.Marched):
            entry = self._paid_for(state, entry)
        return super().restate(state, entry)

    def _paid_for(self, state: Army, entry: e.Marched) -> e.Marched:
        march = self.marches[entry.battle]
        if lacking := Counter(march.kit) - Counter(state.kit):
            price = sum(march.prices[thing] * count for thing, count in lacking.items())
            return e.MarchedV3(
                battle=entry.battle, worth=entry.worth, kit=march.kit, bought=dict(lacking), price=price
            )
        if isinstance(entry, e.MarchedV3):
            return e.MarchedV2(battle=entry.battle, worth=entry.worth, kit=entry.kit)
        return entry

    def _survivors(self, state: Army, entry: e.ArmyEntry) -> Counter[tuple[str, str, int]]:
        apply(after := self.copy(state), entry)
        return Counter((unit.rank, unit.type, unit.worth) for unit in after.living)


def kit_taken(book: Sequence[Step[e.ArmyEntry]]) -> dict[UUID, list[Step[e.ArmyEntry]]]:
    """By battle, the purchases that the army took to it."""
    taken: dict[UUID, list[Step[e.ArmyEntry]]] = {}
    held: list[tuple[str, Step[e.ArmyEntry]]] = []
    for step in book:
        for entry in step.entries:
            if isinstance(entry, e.KitBought):
                held.append((entry.thing, step))
            elif isinstance(entry, e.Marched):
                kit = entry.kit if isinstance(entry, e.MarchedV2) else Counter(thing for thing, _ in held)
                taken[entry.battle] = gone = [
                    bought
                    for thing, count in kit.items()
                    for bought in [each for its, each in held if its == thing][:count]
                ]
                held = [(thing, each) for thing, each in held if each not in gone]
    return taken


def _living(army: Army, id: UUID) -> Unit:
    if id not in army.units:
        raise Conflict("the unit was not in the army")
    if army.units[id].fell_in:
        raise Conflict(f"{army.units[id]} was dead by then")
    return army.units[id]


def _check_no_leader(army: Army) -> None:
    if army.leader:
        name = "" if army.leader.name == LEADER else f", {army.leader}"
        raise Conflict(f"the army still had its Leader{name}")
