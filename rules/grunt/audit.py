"""Whether each entry of an army's book still holds."""

from dataclasses import replace
from uuid import UUID

from rules import words
from rules.audit import Auditor, Conflict, WrittenOff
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

    def tell(self, entry: e.ArmyEntry, state: Army) -> str:
        return story.tell(entry, state)

    def tell_shortfall(self, lacking: WrittenOff, state: Army) -> str:
        return words.count(lacking.amount, "victory point") if lacking.member else f"{lacking.amount} money"

    def shortfall(self, state: Army, entry: e.ArmyEntry) -> WrittenOff | None:
        member, lacking = None, 0
        match entry:
            case e.LevelTaken():
                member, lacking = entry.unit, entry.points - state.units[entry.unit].points
            case e.Recruited() | e.KitBought():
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


def _living(army: Army, id: UUID) -> Unit:
    if id not in army.units:
        raise Conflict("he was not in the army")
    if army.units[id].fell_in:
        raise Conflict(f"{army.units[id]} was dead by then")
    return army.units[id]


def _check_no_leader(army: Army) -> None:
    if army.leader:
        name = "" if army.leader.name == LEADER else f", {army.leader}"
        raise Conflict(f"the army still had its Leader{name}")
