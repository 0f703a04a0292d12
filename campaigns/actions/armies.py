"""Raising an army, and everything that it does between battles. Faces left as None are rolled by the app."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from campaigns.access import require_step_taker, steps_since_battle
from campaigns.book import BOOKS, enter, folded
from campaigns.models import Army
from campaigns.present import settings_of
from league.core import entrants
from league.core.mending import bring_into_line, open_book
from league.core.models import Action
from league.core.past_steps import why_not_take_back
from league.core.rolls import RollFor
from league.core.text import clean_name, clean_note
from league.core.write import Write, action
from rules.dice import Roll
from rules.grunt import aftermath, muster
from rules.grunt.army import Unit
from rules.grunt.entries import Description, MoneyAdjusted, Opened
from rules.grunt.report import MOST
from rules.grunt.units import dice_for
from rules.refusal import Refusal


@action
def found_army(
    write: Write,
    *,
    name: str,
    colour: str,
    is_mine: bool = True,
    coach_label: str = "",
    opponent_may_act: bool = False,
) -> None:
    army = Army()
    entrants.enter(
        write,
        army,
        name=name,
        colour=colour,
        is_mine=is_mine,
        coach_label=coach_label,
        opponent_may_act=opponent_may_act,
    )
    write.record(f"Founded {army}.", acting_for=army)
    open_book(write, army, BOOKS, Opened(money=settings_of(army).starting_money))


def muster_dice(army: Army) -> RollFor:
    return RollFor(army, army.uuid, "muster")


def recruit_dice(army: Army, rank: str, beside: Iterable[Unit]) -> RollFor:
    """Keyed by how many of his rank the army has had, so the next of that rank is the same after an undo."""
    return RollFor(army, army.uuid, "recruit", f"{rank} {sum(unit.rank == rank for unit in beside)}")


def roll_stats(write: Write, dice: RollFor, sides: Sequence[int], typed: Sequence[int] | None) -> Roll:
    if not sides:
        return Roll(())
    if typed is None:
        return dice.roll(write, sides)
    dice.allow_typing(write)
    return Roll(tuple(typed))


@action
def muster_army(write: Write, *, army: Army, faces: Sequence[int] | None = None) -> None:
    """Attack, Defense and Hit Points for the Leader, then each General, then each Soldier."""
    require_step_taker(write, army)
    now, settings = folded(army), settings_of(army)
    roll = roll_stats(write, muster_dice(army), dice_for(muster.new_ranks(settings), settings), faces)
    enter(write, army, now, muster.muster(now, roll=roll, new_id=uuid4, settings=settings))


@action
def describe_units(write: Write, *, army: Army, units: Iterable[Description]) -> None:
    write.require_coach(army)
    now = folded(army)
    wanted = [
        replace(
            each,
            name=clean_name(each.name, "A unit’s name"),
            figure=clean_name(each.figure, "A figure", optional=True),
        )
        for each in units
    ]
    if entries := muster.describe(now, wanted=wanted, may_retrain=write.is_organiser):
        enter(write, army, now, entries, is_step=False)


@action
def take_level(write: Write, *, army: Army, unit: UUID, level: int, bonus: int) -> None:
    require_step_taker(write, army)
    now = folded(army)
    enter(write, army, now, aftermath.take_level(now, unit=unit, level=level, bonus=bonus))


@action
def cash_cards(write: Write, *, army: Army) -> None:
    require_step_taker(write, army)
    now = folded(army)
    enter(write, army, now, aftermath.cash_cards(now))


@action
def recruit(
    write: Write, *, army: Army, rank: str, count: int = 1, faces: Sequence[int] | None = None
) -> None:
    require_step_taker(write, army)
    now, settings = folded(army), settings_of(army)
    sides = muster.require_recruit(now, rank, settings, count)
    roll = roll_stats(write, recruit_dice(army, rank, now.units.values()), sides, faces)
    enter(
        write,
        army,
        now,
        muster.recruit(now, rank=rank, count=count, roll=roll, new_id=uuid4, settings=settings),
    )


@action
def buy_kit(write: Write, *, army: Army, thing: str) -> None:
    require_step_taker(write, army)
    now = folded(army)
    enter(write, army, now, aftermath.buy_kit(now, thing=thing, settings=settings_of(army)))


@action
def promote_general(write: Write, *, army: Army, unit: UUID) -> None:
    require_step_taker(write, army)
    now = folded(army)
    enter(write, army, now, aftermath.promote(now, unit=unit))


@action
def undo_step(write: Write, *, army: Army, step: Action) -> None:
    require_step_taker(write, army)
    steps = list(steps_since_battle(army))
    if step not in steps:
        raise Refusal("That step is undone already, or the army has set up a battle since.")
    if step != steps[-1]:
        raise Refusal(f"A later step must be undone first: {steps[-1].summary}")
    reason = why_not_take_back(write, [step])
    write.require(not reason, reason)
    write.record(f"Undid a step of {army}: {step.summary}", acting_for=army, voiding=[step])
    bring_into_line(write, army, since=step.place)


@action
def adjust_money(write: Write, *, army: Army, change: int, reason: str) -> None:
    write.require_organiser()
    now = folded(army)
    if now.in_battle:
        raise Refusal(f"{army} took their money into a battle. Adjust it once that is over.")
    if not change or not -now.money <= change <= MOST:
        raise Refusal(f"{army} have {now.money}, so the change is from {-now.money} to {MOST:,}, and not 0.")
    enter(
        write,
        army,
        now,
        [MoneyAdjusted(change=change, reason=clean_note(reason, "The reason"))],
        is_step=False,
    )
