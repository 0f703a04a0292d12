"""Recording a battle turn by turn. Its log tells the taps, so the history leaves them out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from uuid import uuid4

from campaigns.actions.armies import roll_stats
from campaigns.actions.permissions import require_under_way
from campaigns.journal.book import folded
from campaigns.journal.checkpoints import position_of
from campaigns.journal.recruiting import RecruitDice
from campaigns.models import Battle
from league.core.journal import scoresheets
from league.core.journal.action import action
from league.core.journal.rolls import RollFor
from league.core.journal.write import Write
from rules import words
from rules.grunt import attacks, hands, taps
from rules.grunt.army import Unit
from rules.grunt.field import play
from rules.grunt.position import Position
from rules.grunt.settings import GRUNT, RANKS
from rules.grunt.units import dice_for, raise_units
from rules.refusal import Refusal
from rules.results import Side


def attack_dice(battle: Battle, now: Position, attack: taps.Attack) -> RollFor:
    """Not keyed by the target, so undoing and choosing another gives the same dice."""
    attacker = now.fighter(attack.attacker)
    subject = f"{now.turn} {attack.attacker.hex[:12]} {attacker.attacks}"
    return RollFor(battle.armies[attacker.side], battle.uuid, "attack", subject)


@action("record_tap")
def record_tap(write: Write, *, battle: Battle, tap: taps.Tap | Callable[[Position], taps.Tap]) -> None:
    """An attack or a range with no dice is rolled by the app.

    A tap that depends on the position is given as a function of it, so that it is read under the lock.
    """
    require_under_way(write, battle)
    now = position_of(battle, saving=True)
    tap = tap(now) if callable(tap) else tap
    # A unit that is added for a short report is part of that report, which either commander may write.
    if not (isinstance(tap, taps.Arrival) and tap.afterwards):
        scoresheets.in_hand(write, battle.uuid)
    tap = _completed(write, battle, now, tap)
    told = play(now, tap)
    scoresheets.add_tap(write, battle.uuid, tap)
    _changed(write, battle, str(told))


def _completed(write: Write, battle: Battle, now: Position, tap: taps.Tap) -> taps.Tap:
    """With what the app supplies, which is dice and new Grunts, so that the log alone can be played again."""
    match tap:
        case taps.Attack():
            blows, dice = attacks.blows(now, tap), attack_dice(battle, now, tap)
            roll = dice.take(write, tap.rolls or None, dice=len(blows))
            return replace(tap, rolls=roll.faces, by_app=roll.by_app)
        case taps.Range():
            army = battle.armies[attacks.archer_to_range(now, tap).side]
            die = RollFor(army, battle.uuid, "range", f"{now.turn} {tap.unit.hex[:12]}")
            roll = die.take(write, None if tap.roll is None else [tap.roll], dice=1)
            return replace(tap, roll=roll.faces[0], by_app=roll.by_app)
        case taps.CardPlayed() if hands.brings_grunts(tap.card):
            grunts = _raised(battle, now, tap.side, [GRUNT] * tap.card.amount, faces=[])
            return replace(tap, grunts=tuple(replace(each, is_archer=tap.as_archers) for each in grunts))
    return tap


def _raised(
    battle: Battle, now: Position, side: Side, ranks: Sequence[str], *, faces: Sequence[int]
) -> tuple[Unit, ...]:
    beside = [*folded(battle.armies[side]).units.values(), *now.camps[side].joined]
    return raise_units(ranks, faces, beside=beside, new_id=uuid4, settings=now.settings)


@action("reinforce")
def reinforce(
    write: Write,
    *,
    battle: Battle,
    side: Side,
    rank: str,
    is_bought: bool,
    is_archer: bool = False,
    afterwards: bool = False,
    faces: Sequence[int] | None = None,
) -> None:
    require_under_way(write, battle)
    if rank not in RANKS:
        raise Refusal(f"The ranks are {words.listed(RANKS)}.")

    def arrival(now: Position) -> taps.Arrival:
        dice = RecruitDice(battle.armies[side], now.camps[side].joined).for_next(rank)
        roll = roll_stats(write, dice, dice_for([rank], now.settings), faces)
        (unit,) = _raised(battle, now, side, [rank], faces=roll.faces)
        return taps.Arrival(
            side=side, unit=replace(unit, is_archer=is_archer), is_bought=is_bought, afterwards=afterwards
        )

    record_tap(write, battle=battle, tap=arrival)


@action("undo_tap")
def undo_tap(write: Write, *, battle: Battle) -> None:
    require_under_way(write, battle)
    told = position_of(battle, saving=True).latest
    dropped = scoresheets.drop_tap(write, battle.uuid)
    _changed(write, battle, f"Undid this: {told[-1][1]}", is_minor=not dropped.get("by_app"))


@action("pass_scoresheet")
def pass_scoresheet(write: Write, *, battle: Battle, take: bool) -> None:
    require_under_way(write, battle)
    scoresheets.pass_on(write, battle.uuid, take=take)


def _changed(write: Write, battle: Battle, told: str, *, is_minor: bool = True) -> None:
    """An app's roll that is undone has been seen, so that much does go in the history."""
    battle.version, battle.has_begun = battle.version + 1, True
    battle.save(update_fields=["version", "has_begun"])
    write.record(told, subject=battle.uuid, is_minor=is_minor)
