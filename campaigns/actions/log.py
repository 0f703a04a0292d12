"""Recording a battle turn by turn. Its log tells the taps, so the history leaves them out."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from campaigns.access import require_under_way
from campaigns.actions.armies import recruit_dice, roll_stats
from campaigns.book import folded
from campaigns.models import Battle
from league.core.books import from_json, to_json
from league.core.rolls import RollFor
from league.core.write import Write, action
from rules import words
from rules.grunt import taps
from rules.grunt.field import Field
from rules.grunt.settings import RANKS
from rules.grunt.units import dice_for, raise_units
from rules.refusal import Refusal
from rules.results import Side

MOST_TAPS = 5000


def field_of(battle: Battle) -> Field:
    log = from_json(battle.log, list[taps.Tap])
    return Field(battle.forces, battle.settings, log)


def attack_dice(battle: Battle, field: Field, attack: taps.Attack) -> RollFor:
    """Not keyed by the target, so undoing and choosing another gives the same dice."""
    attacker = field.fighter(attack.attacker)
    subject = f"{field.turn} {attack.attacker.hex[:12]} {attacker.attacks}"
    return RollFor(battle.armies[attacker.side], battle.uuid, "attack", subject)


@action
def record_tap(write: Write, *, battle: Battle, tap: taps.Tap, seen: int) -> None:
    """An attack with no rolls is rolled by the app."""
    require_under_way(write, battle, seen)
    field = field_of(battle)
    if isinstance(tap, taps.Attack):
        blows, dice = field.blows(tap), attack_dice(battle, field, tap)
        if tap.rolls:
            dice.allow_typing(write)
        else:
            tap = replace(tap, rolls=dice.take(write, None, dice=len(blows)).faces, by_app=True)
    if len(field.story) >= MOST_TAPS:
        raise Refusal(f"A battle’s log holds {MOST_TAPS:,} taps at most.")
    told = field.play(tap)
    battle.taps.create(number=len(field.story) + 1, data=to_json(tap))
    _changed(write, battle, told)


@action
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
    army, settings = battle.armies[side], battle.settings
    beside = [*folded(army).units.values(), *field_of(battle).camps[side].joined]
    roll = roll_stats(write, recruit_dice(army, rank, beside), dice_for([rank], settings), faces)
    (unit,) = raise_units([rank], roll.faces, beside=beside, new_id=uuid4, settings=settings)
    arrival = taps.Arrival(
        side=side, unit=replace(unit, is_archer=is_archer), is_bought=is_bought, afterwards=afterwards
    )
    record_tap(write, battle=battle, tap=arrival, seen=battle.version)


@action
def undo_tap(write: Write, *, battle: Battle, seen: int) -> None:
    require_under_way(write, battle, seen)
    if not (story := field_of(battle).story):
        raise Refusal("There is nothing to undo.")
    latest = battle.taps.get(number=len(story))
    latest.delete()
    _changed(write, battle, f"Undid this: {story[-1][1]}", is_minor=not latest.data.get("by_app"))


def _changed(write: Write, battle: Battle, told: str, *, is_minor: bool = True) -> None:
    """An app's roll that is undone has been seen, so that much does go in the history."""
    battle.version, battle.has_begun = battle.version + 1, True
    battle.save(update_fields=["version", "has_begun"])
    write.record(told, subject=battle.uuid, is_minor=is_minor)
