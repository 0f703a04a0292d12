"""Arranging a battle, and calling it off."""

from django.db.models import Q

from campaigns.actions.handicap import keep_handicap
from campaigns.actions.permissions import (
    require_recorder,
)
from campaigns.journal.book import BOOKS, folded
from campaigns.models import Army, Battle
from campaigns.queries.campaign import Campaign
from campaigns.queries.readiness import why_not_fight
from league.core.journal.action import action
from league.core.journal.stored_json import to_json
from league.core.journal.write import Caller, Write
from league.core.models import Action
from rules.grunt.entries import MarchedV2
from rules.grunt.handicap import Force
from rules.refusal import Refusal
from rules.results import Side

BY_TURNS = "This campaign goes by turns, so each army fights its neighbour, and there are no challenges."


def why_not_set_up(caller: Caller, battle: Battle) -> str:
    if all(map(caller.coaches, battle.armies.values())) and not caller.is_organiser:
        return "Both armies are yours, so it takes an organiser to set this battle up."
    return ""


@action("challenge")
def challenge(write: Write, *, home: Army, away: Army, at_once: bool = False) -> None:
    """`at_once` is for an organiser, who can answer for both armies."""
    write.require_coach(home)
    if home == away:
        raise Refusal("A battle needs two different armies.")
    for army in (home, away):
        if army.is_out or army.is_disbanded:
            raise Refusal(why_not_fight(army))
    battle = write.competition.battles.filter(
        status=Battle.Status.CHALLENGE, home__in=[home, away], away__in=[home, away]
    ).first()
    if battle and not at_once:
        raise Refusal(
            f"{home} and {away} are neighbours, so they have a battle to set up already."
            if battle.turn_id
            else f"{battle.home} have challenged {battle.away} already."
        )
    if not (battle or Campaign(write.competition).takes_challenges):
        raise Refusal(BY_TURNS)
    battle = battle or Battle.objects.create(competition=write.competition, home=home, away=away)
    if at_once:
        write.require_coach(away)
        accept_challenge(write, battle=battle)
    else:
        write.record(f"{home} challenged {away}.", away, acting_for=home, subject=battle.uuid)


@action("accept_challenge")
def accept_challenge(write: Write, *, battle: Battle) -> None:
    """This fixes both armies, their worths and the campaign's settings for the battle."""
    if battle.turn_id:
        require_recorder(write, battle)
    else:
        write.require_coach(battle.away)
    if not battle.is_waiting:
        raise Refusal("This battle is set up already.")
    not_theirs = why_not_set_up(write, battle)
    write.require(not not_theirs, not_theirs)
    forces: dict[Side, Force] = {}
    for side, row in battle.armies.items():
        army = folded(row)
        if reason := why_not_fight(row) or ("" if army.living else f"{row} have nobody left to fight."):
            raise Refusal(reason)
        forces[side] = Force(
            name=row.name, worth=row.worth, money=army.money, units=tuple(army.living), kit=army.kit
        )
    battle.home_worth, battle.away_worth = battle.home.worth, battle.away.worth
    battle.status, battle.kept_settings = Battle.Status.SET_UP, write.competition.settings
    battle.kept_forces = to_json(forces, dict[Side, Force])
    keep_handicap(battle, ranks=(), archers=0)
    march(write, battle, write.record(battle.setting_up, *battle.armies.values(), subject=battle.uuid))


def march(write: Write, battle: Battle, done: Action) -> None:
    for side, force in battle.forces.items():
        marched = MarchedV2(battle=battle.uuid, worth=battle.worths[side], kit=force.kit)
        BOOKS.append(write, battle.armies[side], done, [marched])


@action("call_off")
def call_off(write: Write, *, battle: Battle) -> None:
    """Declines or withdraws a challenge, or takes back a battle's setting up. Neighbours stay neighbours."""
    require_recorder(write, battle)
    write.require_seen(Q(subject=battle.uuid))
    if not write.competition.is_listed:
        raise Refusal("A one-off battle is not called off. Delete it instead.")
    if battle.is_over:
        raise Refusal("This battle has been fought. Reopen its report first.")
    if battle.is_withdrawn:
        # Its row stays, so that the withdrawal can still be undone.
        write.require_organiser()
        battle.is_dismissed = True
        battle.save()
        write.record(f"Left {battle} unreported.", *battle.armies.values(), subject=battle.uuid)
        return
    turn = battle.turn
    if turn and battle.is_waiting:
        write.require(write.is_organiser, "Only an organiser can drop a battle between neighbours.")
        drop(write, battle, f"Dropped {battle} from turn {turn.number}.")
        return
    if battle.has_begun:
        write.require(
            write.is_organiser,
            "The battle has begun, so only an organiser can call it off. An unfinished one is a draw.",
        )
    if turn and turn == write.competition.turns.last():
        drop(write, battle, f"Called off the set-up of {battle}. They are still neighbours.")
        # A new row, so that no tap, dispute or correction of the old one can come to belong to it.
        Battle.objects.create(competition=write.competition, turn=turn, home=battle.home, away=battle.away)
    else:
        drop(write, battle, f"Called off {battle}.")


def drop(write: Write, battle: Battle, summary: str) -> None:
    """Both armies go back to how they were before it was set up."""
    marched = list(
        write.competition.actions.filter(subject=battle.uuid, verb="accept_challenge", is_live=True)
    )
    subject = battle.turn.uuid if battle.turn else None
    done = write.record(summary, *battle.armies.values(), subject=subject, voiding=marched, verb="call_off")
    for army in battle.armies.values():
        write.mark_changed(army, since=min(each.place for each in (*marched, done)))
    write.competition.scoresheets.filter(subject=battle.uuid).delete()
    battle.delete()
