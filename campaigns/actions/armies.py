"""Raising an army, and everything that it does between battles. Faces left as None are rolled by the app."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack
from uuid import UUID, uuid4

from campaigns.actions.permissions import require_step_taker, steps_since_battle
from campaigns.journal.book import BOOKS, folded
from campaigns.journal.musters import PastMuster, dice_of_its_day, last_muster
from campaigns.journal.recruiting import RecruitDice
from campaigns.models import Army
from campaigns.queries.army_state import settings_of
from campaigns.queries.kept import described_as
from campaigns.queries.kingdom_names import free_name
from league.core.competitions import entrants
from league.core.corrections.past_steps import why_not_take_back
from league.core.journal.action import action
from league.core.journal.restating import replacement
from league.core.journal.rolls import RollFor
from league.core.journal.steps import require_the_last, void_step
from league.core.journal.write import Caller, Write
from league.core.models import Action
from league.core.text import clean_name, clean_note
from rules import words
from rules.dice import Roll
from rules.grunt import aftermath, muster, story
from rules.grunt.entries import Description, MoneyAdjusted, Opened
from rules.grunt.report import MOST
from rules.grunt.units import STATS, dice_for
from rules.refusal import Refusal


@action("found_army")
def found_army(write: Write, *, kingdom: str = "", **founding: Unpack[entrants.Founding]) -> None:
    army = Army()
    entrants.enter(write, army, **founding)
    if kingdom.strip():
        army.kingdom = free_name(write.competition, kingdom, of=army)
        army.save(update_fields=["kingdom"])
    write.record(f"Created {army}{f', who hold {army.kingdom}' if army.kingdom else ''}.", acting_for=army)
    BOOKS.open(write, army, Opened(money=settings_of(army).starting_money))


@action("name_kingdom")
def name_kingdom(write: Write, *, army: Army, kingdom: str) -> None:
    write.require_coach(army)
    was, army.kingdom = army.kingdom, free_name(write.competition, kingdom, of=army)
    if army.kingdom != was:
        army.save(update_fields=["kingdom"])
        told = f"Renamed the kingdom of {army} from {was} to" if was else f"Named the kingdom of {army}:"
        write.record(f"{told} {army.kingdom}.", acting_for=army)


def muster_dice(army: Army) -> RollFor:
    return RollFor(army, army.uuid, "muster")


def roll_stats(write: Write, dice: RollFor, sides: Sequence[int], typed: Sequence[int] | None) -> Roll:
    if not sides:
        return Roll(())
    if typed is None:
        return dice.roll(write, sides)
    dice.allow_typing(write)
    return Roll(tuple(typed))


@action("muster_army")
def muster_army(write: Write, *, army: Army, faces: Sequence[int] | None = None) -> None:
    """Attack, Defense and Hit Points for the Leader, then each General, then each Soldier."""
    require_step_taker(write, army)
    now, settings = folded(army), settings_of(army)
    ranks, undone = muster.new_ranks(settings), last_muster(army)
    roll = roll_stats(write, muster_dice(army), dice_for(ranks, settings), faces)
    if undone is None or undone.ranks != ranks:
        BOOKS.enter(write, army, now, muster.muster(now, roll=roll, new_id=uuid4, settings=settings))
        # A kept army's names have been waiting for units to go to.
        if kept := army.kept_teams.first():
            now = folded(army)
            if named := muster.describe(now, wanted=described_as(now, kept.details), may_retrain=False):
                BOOKS.enter(write, army, now, named, is_step=False)
        return
    # The same units in the same place in the book, so that they have their names, figures and types again.
    ids = (unit.id for unit in undone.entry.units)
    entries = muster.muster(now, roll=roll, new_id=ids.__next__, settings=settings)
    BOOKS.enter(write, army, now, entries, place=undone.step.place)


def why_not_fix(caller: Caller, army: Army, past: PastMuster | None) -> str:
    """A typed muster is its commander's to fix, until the army sets up a battle."""
    if past is None or not past.step.is_live:
        return f"{army} have no muster to fix."
    if not steps_since_battle(army).filter(pk=past.step.pk).exists():
        return f"{army} have gone into battle, so their muster takes a correction by an organiser."
    if past.entry.by_app and not caller.is_organiser:
        return "The app rolled this army, and that roll stands. Only an organiser can type over it."
    return why_not_take_back(caller, [past.step])


@action("fix_muster")
def fix_muster(write: Write, *, army: Army, faces: Sequence[int]) -> None:
    """The units keep their names, figures and types, and later steps stand."""
    require_step_taker(write, army)
    past = last_muster(army)
    if (reason := why_not_fix(write, army, past)) or past is None:
        raise Refusal(reason)
    was, now = past.entry, folded(army)
    units = muster.with_faces(was.units, faces, dice_of_its_day(army, was))
    fixed = [
        f"{stat} of {now.units[old.id]} from {before} to {after}"
        for old, new in zip(was.units, units, strict=True)
        for stat, before, after in zip(STATS, old.stats, new.stats, strict=True)
        if before != after
    ]
    if not fixed:
        raise Refusal("That is what the muster says already.")
    entry = replace(was, units=units, by_app=False)
    told = f"{story.tell(entry, now)} Changed the {words.listed(fixed)}."
    (done,) = write.record_all([replacement(write, past.step, told)])
    BOOKS.append(write, army, done, [entry])


@action("describe_units")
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
        BOOKS.enter(write, army, now, entries, is_step=False)


@action("take_level")
def take_level(write: Write, *, army: Army, unit: UUID, level: int, bonus: int) -> None:
    require_step_taker(write, army)
    now = folded(army)
    BOOKS.enter(write, army, now, aftermath.take_level(now, unit=unit, level=level, bonus=bonus))


@action("cash_cards")
def cash_cards(write: Write, *, army: Army) -> None:
    require_step_taker(write, army)
    now = folded(army)
    BOOKS.enter(write, army, now, aftermath.cash_cards(now))


@action("recruit")
def recruit(
    write: Write, *, army: Army, rank: str, count: int = 1, faces: Sequence[int] | None = None
) -> None:
    require_step_taker(write, army)
    now, settings = folded(army), settings_of(army)
    sides = muster.require_recruit(now, rank, settings, count)
    roll = roll_stats(write, RecruitDice(army).for_next(rank), sides, faces)
    BOOKS.enter(
        write,
        army,
        now,
        muster.recruit(now, rank=rank, count=count, roll=roll, new_id=uuid4, settings=settings),
    )


@action("buy_kit")
def buy_kit(write: Write, *, army: Army, thing: str) -> None:
    require_step_taker(write, army)
    now = folded(army)
    BOOKS.enter(write, army, now, aftermath.buy_kit(now, thing=thing, settings=settings_of(army)))


@action("promote_general")
def promote_general(write: Write, *, army: Army, unit: UUID) -> None:
    require_step_taker(write, army)
    now = folded(army)
    BOOKS.enter(write, army, now, aftermath.promote(now, unit=unit))


@action("undo_step")
def undo_step(write: Write, *, army: Army, step: Action) -> None:
    require_step_taker(write, army)
    too_late = "That step is undone already, or the army has set up a battle since."
    require_the_last(step, steps_since_battle(army), if_gone=too_late)
    reason = why_not_take_back(write, [step])
    write.require(not reason, reason)
    void_step(write, army, step, f"Undid a step of {army}: {step.summary}")


@action("adjust_money")
def adjust_money(write: Write, *, army: Army, change: int, reason: str) -> None:
    write.require_organiser()
    now = folded(army)
    if now.in_battle:
        raise Refusal(f"{army} took their money into a battle. Adjust it once that is over.")
    if not change or not -now.money <= change <= MOST:
        raise Refusal(f"{army} have {now.money}, so the change is from {-now.money} to {MOST:,}, and not 0.")
    BOOKS.enter(
        write,
        army,
        now,
        [MoneyAdjusted(change=change, reason=clean_note(reason, "The reason"))],
        is_step=False,
    )
