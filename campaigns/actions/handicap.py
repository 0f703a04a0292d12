"""How the weaker army takes its handicap. Until it says otherwise, that is all in Infantry Grunts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from campaigns.actions.armies import roll_stats
from campaigns.actions.permissions import require_under_way
from campaigns.models import Army, Battle
from league.core.journal.action import action
from league.core.journal.rolls import RollFor
from league.core.journal.stored_json import to_json
from league.core.journal.write import Caller, Write
from rules import words
from rules.grunt import handicap
from rules.grunt.army import Unit
from rules.grunt.settings import GENERAL, SOLDIER
from rules.grunt.units import dice_for, raise_units
from rules.refusal import Refusal
from rules.results import Side

HIGHER_RANKS = (SOLDIER, GENERAL)


def keep_handicap(battle: Battle, *, ranks: Sequence[Unit], archers: int) -> None:
    forces, taken = battle.forces, handicap.handicap(battle.worths, ranks=ranks, settings=battle.settings)
    if taken.side:
        extras = handicap.extras(taken, battle=battle.uuid, archers=archers, settings=battle.settings)
        forces[taken.side] = replace(forces[taken.side], extras=extras)
    battle.kept_forces, battle.version = to_json(forces, dict[Side, handicap.Force]), battle.version + 1
    battle.save()


def archers_in(battle: Battle) -> int:
    return sum(unit.is_grunt and unit.is_archer for force in battle.forces.values() for unit in force.extras)


def is_fixed(battle: Battle) -> bool:
    """By a tap or a report. Undoing every tap frees it again."""
    return battle.has_begun and bool(battle.kept_report or battle.log)


def may_take_handicap(caller: Caller, battle: Battle, army: Army) -> bool:
    return caller.may_act_for(army) or caller.may_stand_in_for(army, opponent=battle.opponent_of(army))


@action("agree_to_ranks")
def agree_to_ranks(write: Write, *, battle: Battle) -> None:
    stronger = battle.opponent_of(_weaker(write, battle))
    write.require_coach(stronger)
    battle.ranks_agreed = True
    battle.save(update_fields=["ranks_agreed"])
    write.record(
        f"{stronger} agreed to higher ranks in the handicap.", acting_for=stronger, subject=battle.uuid
    )


@action("choose_handicap")
def choose_handicap(
    write: Write, *, battle: Battle, archers: int, territory: str, ranked_archers: Sequence[UUID] = ()
) -> None:
    """`archers` are among its Grunts, and `ranked_archers` among the rest. `territory` can wait."""
    army, taken = _theirs(write, battle), battle.handicap
    if not 0 <= archers <= taken.grunts:
        raise Refusal(f"Of {words.count(taken.grunts, 'extra Grunt')}, 0 to {taken.grunts} can be Archers.")
    if territory not in ("first", "last", ""):
        raise Refusal("Choose whether to pick your territory first or last.")
    battle.territory = territory
    keep_handicap(
        battle,
        ranks=[replace(unit, is_archer=unit.id in ranked_archers) for unit in taken.ranks],
        archers=archers,
    )
    figures = [*taken.ranks, *([words.count(taken.grunts, "Grunt")] if taken.grunts else [])]
    summary = f"{army} take {words.listed(figures) or 'no figure'} as their handicap."
    summary += f" They pick their territory {territory}." if territory else ""
    write.record(summary, acting_for=army, subject=battle.uuid)


@action("take_handicap_steps")
def take_handicap_steps(write: Write, *, battle: Battle, steps: Sequence[Callable[..., object]]) -> None:
    """Some of this module's actions, all or none, so that one form can hold them."""
    for step in steps:
        step(write, battle=battle)


def extra_dice(battle: Battle, army: Army, rank: str) -> RollFor:
    """Keyed by the army's count of battles, so that calling this one off brings no new roll.

    Those that were withdrawn still count, or the next would have their dice.
    """
    battles = army.battles + Battle.of(army).filter(status=Battle.Status.WITHDRAWN).count()
    return RollFor(
        army,
        army.uuid,
        "handicap",
        f"{battles} {rank} {sum(unit.rank == rank for unit in battle.handicap.ranks)}",
    )


@action("add_higher_rank")
def add_higher_rank(write: Write, *, battle: Battle, rank: str, faces: Sequence[int] | None = None) -> None:
    army, taken, settings = _theirs(write, battle), battle.handicap, battle.settings
    if not battle.ranks_agreed:
        raise Refusal(f"Higher ranks need the agreement of {battle.opponent_of(army)}.")
    if rank not in HIGHER_RANKS:
        raise Refusal("A handicap can be taken as Grunts, Soldiers or Generals.")
    roll = roll_stats(write, extra_dice(battle, army, rank), dice_for([rank], settings), faces)
    (unit,) = raise_units(
        [rank], roll.faces, beside=taken.ranks, new_id=uuid4, settings=settings, prefix=handicap.EXTRA
    )
    told = f"a {rank} worth {unit.worth} ({unit.stat_line})"
    if unit.worth <= taken.left:
        keep_handicap(battle, ranks=[*taken.ranks, unit], archers=archers_in(battle))
        write.record(f"{army} rolled {told} for their handicap.", acting_for=army, subject=battle.uuid)
    elif roll.by_app:
        # Not a refusal, which would roll the dice back and let them be thrown again.
        write.record(
            f"{army} rolled {told}, which is over the {taken.left} left, so that unit does not serve.",
            acting_for=army,
            subject=battle.uuid,
        )
    else:
        raise Refusal(f"That is {told}, and only {taken.left} of the handicap is left.")


@action("drop_higher_rank")
def drop_higher_rank(write: Write, *, battle: Battle) -> None:
    army, ranks = _theirs(write, battle), battle.handicap.ranks
    if not ranks:
        raise Refusal("The handicap has no higher rank to drop.")
    keep_handicap(battle, ranks=ranks[:-1], archers=archers_in(battle))
    write.record(f"{army} dropped {ranks[-1]} from their handicap.", acting_for=army, subject=battle.uuid)


def _weaker(write: Write, battle: Battle) -> Army:
    require_under_way(write, battle)
    if is_fixed(battle):
        raise Refusal("The battle has begun, so its handicap is locked.")
    if battle.weaker is None:
        raise Refusal("The two armies are worth the same, so there is no handicap.")
    return battle.weaker


def _theirs(write: Write, battle: Battle) -> Army:
    army = _weaker(write, battle)
    write.require(
        may_take_handicap(write, battle, army), f"The handicap is for the commander of {army} to take."
    )
    return army
