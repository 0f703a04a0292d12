"""Book entries as sentences, for the history and for units' careers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from uuid import UUID

from rules import words
from rules.audit import WrittenOff
from rules.grunt import entries as e
from rules.grunt.army import Army, Unit
from rules.grunt.book import apply
from rules.grunt.handicap import Force
from rules.grunt.settings import CITY, KIT, VICTIMS
from rules.grunt.units import with_rank


def tell(entry: e.ArmyEntry, army: Army) -> str:
    """`army` is as the entry left it. Entries of a founding or a battle are told by their action."""
    match entry:
        case e.Mustered():
            how = "with the app’s dice" if entry.by_app else "from dice rolled at the table"
            return f"Mustered {words.count(len(entry.units), 'unit')} {how}."
        case e.Described():
            return f"Set the names, figures or types of {words.count(len(entry.units), 'unit')}."
        case e.LevelTaken():
            return f"{army.units[entry.unit]} reached level {entry.level} and took {entry.bonus}."
        case e.CardsCashed():
            return f"Cashed in {words.count(entry.count, 'Battle Card')} for {entry.amount}."
        case e.Recruited(units=[unit]) if not unit.is_grunt:
            return f"Recruited {unit} for {entry.price}: {_stats(unit)}{' (the app’s roll)' * entry.by_app}."
        case e.Recruited():
            return f"Recruited {words.count(len(entry.units), 'Grunt')} for {entry.price}."
        case e.KitBought():
            return f"Bought a {KIT[entry.thing]} for the next battle, for {entry.price}."
        case e.Promoted():
            return f"Promoted {army.units[entry.unit]} to Leader."
        case e.MoneyAdjusted():
            return f"Adjusted money by {words.signed(entry.change)}: “{entry.reason}”"
        case _:
            return ""


def _stats(unit: Unit) -> str:
    return f"Attack {unit.attack}, Defense {unit.defense}, Hit Points {unit.hit_points}"


def tell_kit(kit: Mapping[str, int]) -> str:
    return words.listed(
        words.count(count, KIT[thing], "cities" if thing == CITY else "") for thing, count in kit.items()
    )


def tell_payment(army: str, entry: e.ArmyEntry) -> str:
    if not isinstance(entry, e.MarchedV3):
        return ""
    return f"{army} paid {entry.price} for {tell_kit(entry.bought)} that no earlier purchase covers."


def tell_units(units: Iterable[Unit], *, by_type: bool = False, ranks: bool = False) -> str:
    """Grunts are alike, so they are counted and not named."""
    units = list(units)
    named = [with_rank(unit) if ranks else unit.name for unit in units if not unit.is_grunt]
    grunts = Counter(f"{unit.type} Grunt" if by_type else "Grunt" for unit in units if unit.is_grunt)
    return words.listed([*named, *(words.count(grunts[kind], kind) for kind in sorted(grunts, reverse=True))])


def tell_changes(force: Force, army: Army) -> list[str]:
    """How `army`, the corrected book up to a battle, differs from the force that marched to it."""
    came = {unit.id: unit for unit in force.units if not unit.is_grunt}
    living = {unit.id: unit for unit in army.living if not unit.is_grunt}
    told = []
    for id, unit in came.items():
        if id not in living:
            told.append(
                f"{unit} of {force.name} was {'already dead' if id in army.units else 'not in the army'}."
            )
        elif _standing(living[id]) != _standing(unit):
            told.append(f"{unit} of {force.name} would have come as {_standing(living[id])}.")
    if absent := [unit for id, unit in living.items() if id not in came]:
        told.append(f"{force.name} would also have had {words.listed(absent)}.")
    grunts, had = (
        tell_units((unit for unit in units if unit.is_grunt), by_type=True) or "0 Grunts"
        for units in (army.living, force.units)
    )
    if grunts != had:
        told.append(f"{force.name} would have had {grunts}, not {had}.")
    if army.money != force.money:
        told.append(f"{force.name} would have come with {army.money} money, not {force.money}.")
    if unbought := Counter(force.kit) - Counter(army.kit):
        told.append(f"{force.name} would have come without {tell_kit(unbought)}.")
    if bought := Counter(army.kit) - Counter(force.kit):
        told.append(f"{force.name} would also have had {tell_kit(bought)}.")
    return told


def _standing(unit: Unit) -> str:
    points = words.count(unit.points, "victory point")
    return f"a level {unit.level} {unit.rank} ({unit.stat_line}, Movement {unit.movement}) with {points}"


def tell_deeds(deeds: e.Deeds) -> str:
    kills = [words.count(count, rank) for count, rank in zip(deeds.kills, VICTIMS, strict=True) if count]
    did = [f"killed {words.listed(kills)}"] if kills else []
    did += [f"felled {words.count(deeds.final_defenders, 'final defender')}"] if deeds.final_defenders else []
    did += [f"forced {words.count(deeds.retreats, 'retreat')}"] if deeds.retreats else []
    did += ["saw the enemy surrender"] if deeds.for_surrender else []
    return words.sentence(f"{'; '.join(did)}: {words.count(deeds.points, 'victory point')}")


def career(entries: Iterable[e.ArmyEntry], id: UUID) -> dict[UUID | None, list[str]]:
    """What the book says of one unit, under the battle that each line follows. None is before the first."""
    army, latest = Army(), None
    told: dict[UUID | None, list[str]] = {}
    for entry in entries:
        was = army.units.get(id)
        is_new, was_dead = was is None, bool(was and was.fell_in)
        apply(army, entry)
        latest = entry.battle if isinstance(entry, e.Fought) else latest
        if id not in army.units or was_dead:
            continue
        lines = [f"Joined with {_stats(army.units[id])}."] if is_new else []
        if isinstance(entry, e.Fought):
            lines += [tell_deeds(deeds) for deeds in entry.deeds if deeds.unit == id]
            if army.units[id].fell_in:
                lines.append("Fell.")
            elif not lines and id in entry.served:
                lines.append("Fought, and lived.")
        elif isinstance(entry, WrittenOff) and entry.member == id:
            lines.append(
                f"A correction wrote off {words.count(entry.amount, 'victory point')} that the unit lacked."
            )
        elif getattr(entry, "unit", None) == id:
            lines.append(tell(entry, army))
        if lines:
            told.setdefault(latest, []).extend(lines)
    return told
