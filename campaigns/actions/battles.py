"""Arranging a battle, reporting it, and taking either back."""

from django.utils import timezone

from campaigns.access import (
    may_take_steps,
    require_recorder,
    require_running,
    require_under_way,
    steps_since_battle,
)
from campaigns.actions.handicap import keep_handicap
from campaigns.book import BOOKS, bring_into_line, folded
from campaigns.models import Army, Battle
from league.core.books import live_entries, to_json
from league.core.text import clean_note
from league.core.write import Write, action
from rules import words
from rules.grunt import report as reports
from rules.grunt.entries import Marched
from rules.grunt.handicap import Force
from rules.refusal import Refusal
from rules.results import Side


def why_not_fight(army: Army) -> str:
    if army.is_out or army.is_disbanded:
        return f"{army} are out of the campaign."
    if army.in_battle:
        return f"{army} are in another battle."
    return f"{army} have a step to take first: {army.due.lower()}." if army.due else ""


@action
def challenge(write: Write, *, home: Army, away: Army, at_once: bool = False) -> None:
    """`at_once` is for someone who can answer for both armies."""
    write.require_coach(home)
    require_running(write)
    if home == away:
        raise Refusal("A battle needs two different armies.")
    for army in (home, away):
        if army.is_out or army.is_disbanded:
            raise Refusal(why_not_fight(army))
    battle = write.competition.battles.filter(
        status=Battle.Status.CHALLENGE, home__in=[home, away], away__in=[home, away]
    ).first()
    if battle and not at_once:
        raise Refusal(f"{battle.home} have challenged {battle.away} already.")
    battle = battle or Battle.objects.create(competition=write.competition, home=home, away=away)
    if at_once:
        write.require_coach(away)
        accept_challenge(write, battle=battle)
    else:
        write.record(f"{home} challenged {away}.", away, acting_for=home, subject=battle.uuid)


@action
def accept_challenge(write: Write, *, battle: Battle) -> None:
    """This fixes both armies, their worths and the campaign's settings for the battle."""
    write.require_coach(battle.away)
    require_running(write)
    if battle.status != Battle.Status.CHALLENGE:
        raise Refusal("This battle is set up already.")
    if battle.home.coach_id and battle.home.coach_id == battle.away.coach_id:
        write.require(
            write.is_organiser, "Both armies are yours, so it takes an organiser to set this battle up."
        )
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
    summary = f"Set up {battle}, worth {battle.home_worth} and {battle.away_worth}."
    done = write.record(summary, *battle.armies.values(), subject=battle.uuid)
    for row in battle.armies.values():
        BOOKS.append(row, done, [Marched(battle=battle.uuid, worth=row.worth)])
        bring_into_line(row)


@action
def call_off(write: Write, *, battle: Battle) -> None:
    """Declines or withdraws a challenge, or takes back a battle's setting up."""
    require_recorder(write, battle)
    if battle.is_over:
        raise Refusal("This battle has been fought. Reopen its report first.")
    if battle.has_begun:
        write.require(
            write.is_organiser,
            "The battle has begun, so only an organiser can call it off. An unfinished one is a draw.",
        )
    marched = write.competition.actions.filter(
        subject=battle.uuid, verb=accept_challenge.__name__, is_live=True
    )
    write.record(f"Called off {battle}.", *battle.armies.values(), voiding=marched)
    for army in battle.armies.values():
        bring_into_line(army)
    battle.delete()


@action
def report_battle(write: Write, *, battle: Battle, report: reports.Report, seen: int) -> None:
    require_under_way(write, battle, seen)
    settings = battle.settings
    reports.check(report, battle.forces, settings)
    battle.status, battle.ending, battle.winner = Battle.Status.OVER, report.ending, report.winner or ""
    battle.kept_report, battle.version = to_json(report), battle.version + 1
    battle.has_begun, battle.kept_log = True, battle.log
    battle.fought_at = battle.fought_at or timezone.now()
    battle.save()
    done = write.record(
        f"{battle.told}, in {words.count(report.turns, 'turn')}.",
        *battle.armies.values(),
        subject=battle.uuid,
    )
    for side, army in battle.armies.items():
        BOOKS.append(
            army,
            done,
            [reports.fought(folded(army), battle=battle.uuid, side=side, report=report, settings=settings)],
        )
        bring_into_line(army)


@action
def reopen_report(write: Write, *, battle: Battle) -> None:
    """Both armies go back to the end of the battle, and the report is kept as a draft."""
    require_recorder(write, battle)
    if not battle.is_over:
        raise Refusal("This battle has no report to reopen.")
    steps = []
    for army in battle.armies.values():
        if live_entries(army).filter(kind=Marched.kind).last().data["battle"] != str(battle.uuid):  # type: ignore[union-attr]
            raise Refusal(f"{army} have set up a battle since. That one must be taken back first.")
        if theirs := list(steps_since_battle(army)):
            write.require(
                may_take_steps(write, army),
                f"{army} have begun their aftermath, so it takes an organiser to reopen this.",
            )
        steps += theirs
    reported = write.competition.actions.filter(
        subject=battle.uuid, verb=report_battle.__name__, is_live=True
    )
    summary = f"Reopened the report that {battle.told}." + (
        f" That took back {words.count(len(steps), 'step')}." if steps else ""
    )
    write.record(summary, *battle.armies.values(), subject=battle.uuid, voiding=[*reported, *steps])
    battle.status, battle.ending, battle.winner, battle.version = (
        Battle.Status.SET_UP,
        "",
        "",
        battle.version + 1,
    )
    battle.save()
    for army in battle.armies.values():
        bring_into_line(army)


@action
def write_note(write: Write, *, battle: Battle, army: Army, note: str) -> None:
    """For the chronicle. An empty one takes it out."""
    write.require_coach(army)
    if army not in battle.armies.values():
        raise Refusal(f"{army} were not in this battle.")
    field = f"{battle.side_of(army)}_note"
    setattr(battle, field, clean_note(note, "The note") if note.strip() else "")
    battle.save(update_fields=[field])
    write.record(
        f"{army} {'wrote' if note.strip() else 'took out'} their account of {battle}.",
        acting_for=army,
        subject=battle.uuid,
    )
