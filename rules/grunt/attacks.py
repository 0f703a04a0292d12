"""What a tap does to the units: attacks, an Archer's range, and wounds from elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from rules import words
from rules.grunt import combat, taps
from rules.grunt.ground import OPEN
from rules.grunt.position import Fighter, Position, Told
from rules.grunt.report import MOST
from rules.grunt.settings import VICTIMS
from rules.refusal import Refusal


def blows(now: Position, attack: taps.Attack) -> tuple[combat.Blow, ...]:
    attacker, target = now.fighter(attack.attacker), now.fighter(attack.target)
    if attacker.side == target.side:
        raise Refusal(f"{attacker} and {target} are on the same side.")
    ground, cards, holders = attack.ground, (attacker.cards, target.cards), now.camps[target.side]
    if ground.city and not holders.cities:
        raise Refusal(f"{holders.name} hold no city.")
    if attack.is_shot:
        if attack.retreats:
            raise Refusal("A defender retreats from melee, not from a shot.")
        return (
            combat.shot(
                attacker.unit,
                target.unit,
                ground=ground,
                cards=cards,
                modifier=attack.modifiers[0],
                settings=now.settings,
            ),
        )
    if ground.castle and not now.is_castle_open(target.side):
        raise Refusal(
            f"Only archers can reach the castle of {holders.name}, "
            "until its drawbridge is down or a siege tower arrives."
        )
    return combat.melee(
        attacker.unit,
        target.unit,
        gang=target.gang_before(attack.attacker),
        retreats=attack.retreats,
        ground=ground,
        cards=cards,
        modifiers=attack.modifiers,
        settings=now.settings,
    )


def attack(now: Position, tap: taps.Attack) -> Told:
    struck = blows(now, tap)
    attacker, target = now.fighters[tap.attacker], now.fighters[tap.target]
    if len(tap.rolls) != len(struck):
        raise Refusal("A shot takes one die." if tap.is_shot else "Melee takes two dice, one for each blow.")
    wounds = [blow.wounds(roll) for blow, roll in zip(struck, tap.rolls, strict=True)]
    working = _working(tap, struck, in_full=bool(tap.ground != OPEN or attacker.cards or target.cards))
    dealt, taken = wounds[0], sum(wounds[1:])
    now.involve(attacker, target)
    target.wounds += dealt
    attacker.wounds += taken
    attacker.attacks += 1
    if not tap.is_shot and tap.attacker not in target.attackers:
        target.attackers.append(tap.attacker)
    _use_up_cards(attacker, unused="defense" if tap.is_shot else "")
    _use_up_cards(target, unused="attack" if tap.is_shot else "")

    told = [f"{now.called(attacker)} {_outcome(attacker, target, dealt, taken, is_shot=tap.is_shot)}."]
    earned = {}
    if not target.left:
        earned[attacker] = _credit(now, attacker, kill=target.unit.rank, final=tap.is_final_defender)
    elif tap.retreats:
        earned[attacker] = _credit(now, attacker, retreat=True)
    if not attacker.left:
        earned[target] = _credit(now, target, kill=attacker.unit.rank)

    name = now.called if str(attacker) == str(target) else str
    if tap.retreats and target.left:
        told.append(f"{name(target)} retreated.")
    told += [f"{name(who)} earned {words.count(n, 'point')}." for who, n in earned.items() if n]
    return Told(" ".join(told), working)


def _use_up_cards(fighter: Fighter, *, unused: str) -> None:
    """A bonus for one combat waits for one in which it counts."""
    fighter.cards = [card for card in fighter.cards if card.lasts == "turn" or card.effect == unused]


def _outcome(attacker: Fighter, target: Fighter, dealt: int, taken: int, *, is_shot: bool) -> str:
    if not target.left:
        did = f"shot {target} dead" if is_shot else f"killed {target}"
    elif dealt:
        did = f"{'shot' if is_shot else 'wounded'} {target} ({target.left} HP left)"
    else:
        did = f"{'shot at' if is_shot else 'attacked'} {target} in vain"
    if taken:
        did += f", and is down to {attacker.left} HP" if attacker.left else ", and died"
    return did


def _credit(
    now: Position, fighter: Fighter, *, kill: str = "", final: bool = False, retreat: bool = False
) -> int:
    """Adds to the fighter's tally, and gives the points that this earned."""
    before, tally = now.points(fighter), fighter.tally
    fighter.tally = replace(
        tally,
        kills=tuple(kills + (rank == kill) for kills, rank in zip(tally.kills, VICTIMS, strict=True)),
        retreats=tally.retreats + retreat,
        final_defenders=tally.final_defenders + final,
    )
    earned = now.points(fighter) - before
    fighter.has_earned |= earned > 0
    return earned


def _working(tap: taps.Attack, struck: Sequence[combat.Blow], *, in_full: bool) -> str:
    """`in_full` shows how each column adds up."""
    openings = ("The app rolled" if tap.by_app else "Rolled", "Reply")
    return " ".join(
        f"{opening} {roll} on column {words.signed(blow.column)}{f', from {blow.sums}' * in_full}: "
        f"{words.count(blow.wounds(roll), 'wound')}."
        for opening, roll, blow in zip(openings, tap.rolls, struck, strict=False)
    )


def archer_to_range(now: Position, tap: taps.Range) -> Fighter:
    archer = now.fighter(tap.unit)
    combat.require_archer(archer.unit)
    if archer.range:
        raise Refusal(f"{now.called(archer)} has a range of {_inches(archer.range)} for this turn already.")
    return archer


def find_range(now: Position, tap: taps.Range) -> Told:
    archer = archer_to_range(now, tap)
    archer.range = combat.look_up(now.settings.archer_range, tap.roll or 0)
    now.involve(archer)
    return Told(
        f"{now.called(archer)} can shoot {_inches(archer.range)} this turn.",
        f"{'The app rolled' if tap.by_app else 'Rolled'} {tap.roll} for range.",
    )


def _inches(number: int) -> str:
    return words.count(number, "inch", "inches")


def wound(now: Position, tap: taps.Wounds) -> Told:
    fighter, change = now.fighter(tap.unit), tap.change
    if not change or not -fighter.wounds <= change <= MOST:
        raise Refusal(
            f"{fighter} has {words.count(fighter.wounds, 'wound')}, so the change cannot be {change}."
        )
    now.involve(fighter)
    fighter.wounds += change
    did = f"{'took' if change > 0 else 'healed'} {words.count(abs(change), 'wound')}"
    return Told(f"{now.called(fighter)} {did}, and {f'has {fighter.left} left' if fighter.left else 'died'}.")
