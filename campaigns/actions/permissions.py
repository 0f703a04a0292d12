"""Who may do what to an army or a battle, for actions and for routes."""

from django.db.models import QuerySet

from campaigns.models import Army, Battle
from league.core.journal.books import live_entries
from league.core.journal.steps import steps_after
from league.core.journal.write import Caller, OutOfDate, Write
from league.core.models import Action
from rules.grunt.entries import Marched
from rules.refusal import Refusal


def latest_battle(army: Army) -> Battle | None:
    battles = Battle.of(army).filter(status=Battle.Status.OVER).select_related("home", "away", "competition")
    return battles.order_by("fought_at", "id").last()


def may_take_steps(caller: Caller, army: Army) -> bool:
    """Where it is allowed, so may its last opponent, until it sets up another battle."""
    if caller.may_act_for(army):
        return True
    battle = latest_battle(army) if caller.user and not army.in_battle else None
    return bool(battle and caller.may_stand_in_for(army, opponent=battle.opponent_of(army)))


def may_record(caller: Caller, battle: Battle) -> bool:
    return any(caller.may_act_for(army) for army in battle.armies.values())


def is_latest(battle: Battle, army: Army) -> bool:
    """Whether it is the last that the army marched to."""
    return (
        live_entries(army).filter(kind=Marched.kind).values_list("action__subject", flat=True).last()
        == battle.uuid
    )


def steps_since_battle(army: Army) -> QuerySet[Action]:
    marched = live_entries(army).filter(kind=Marched.kind).values_list("action__place", flat=True).last()
    return steps_after(army, marched)


def require_step_taker(write: Write, army: Army) -> None:
    write.require(
        may_take_steps(write, army) and not army.is_disbanded,
        f"Only the commander of {army}, an organiser, or an opponent whom they allow can do that.",
    )


def require_recorder(write: Write, battle: Battle) -> None:
    write.require(may_record(write, battle), "Only a commander in this battle, or an organiser, can do that.")


def require_under_way(write: Write, battle: Battle, seen: int | None = None) -> None:
    """`seen` is the battle's version when this person looked at it."""
    require_recorder(write, battle)
    if seen not in (None, battle.version):
        raise OutOfDate("This battle has changed since the page was loaded. Check it, and have another go.")
    if not battle.is_set_up:
        raise Refusal(
            f"This battle is reported already: {battle.told}."
            if battle.is_over
            else "An organiser has withdrawn this battle’s report."
            if battle.is_withdrawn
            else "This battle has not been set up yet."
            if battle.turn_id
            else "The challenge has not been accepted yet."
        )
