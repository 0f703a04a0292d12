"""Arranging a battle, reporting it, and taking either back."""

from collections.abc import Callable
from dataclasses import replace

from django.utils import timezone

from campaigns.access import (
    is_latest,
    may_take_steps,
    require_recorder,
    require_under_way,
    steps_since_battle,
)
from campaigns.actions.handicap import keep_handicap
from campaigns.book import BOOKS, folded
from campaigns.models import Army, Battle
from league.core.books import to_json
from league.core.corrections import Change
from league.core.mending import bring_into_line, replacement
from league.core.models import Action
from league.core.past_steps import open_appeals, why_not_take_back
from league.core.rows import address
from league.core.text import clean_note
from league.core.write import Caller, Write, action, even_after_the_end
from rules import words
from rules.grunt import report as reports
from rules.grunt.book import fold
from rules.grunt.entries import Marched
from rules.grunt.handicap import Force
from rules.refusal import Refusal
from rules.results import Side

REPORT = "report_battle"


def why_not_fight(army: Army) -> str:
    if army.is_out or army.is_disbanded:
        return f"{army} are out of the campaign."
    if army.in_battle:
        return f"{army} are in another battle."
    return f"{army} have a step to take first: {army.due.lower()}." if army.due else ""


def why_not_set_up(caller: Caller, battle: Battle) -> str:
    if all(map(caller.coaches, battle.armies.values())) and not caller.is_organiser:
        return "Both armies are yours, so it takes an organiser to set this battle up."
    return ""


@action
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
    if battle.status != Battle.Status.CHALLENGE:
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
    summary = f"Set up {battle}, worth {battle.home_worth} and {battle.away_worth}."
    done = write.record(summary, *battle.armies.values(), subject=battle.uuid)
    _march(battle, done)
    for row in battle.armies.values():
        bring_into_line(write, row)


def _march(battle: Battle, done: Action) -> None:
    for side, row in battle.armies.items():
        BOOKS.append(row, done, [Marched(battle=battle.uuid, worth=battle.worths[side])])


@action
def call_off(write: Write, *, battle: Battle) -> None:
    """Declines or withdraws a challenge, or takes back a battle's setting up."""
    require_recorder(write, battle)
    if battle.is_over:
        raise Refusal("This battle has been fought. Reopen its report first.")
    if battle.is_withdrawn:
        # Its row stays, so that the withdrawal can still be undone.
        write.require_organiser()
        battle.is_dismissed = True
        battle.save()
        write.record(f"Left {battle} unreported.", *battle.armies.values(), subject=battle.uuid)
        return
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
        bring_into_line(write, army)
    write.competition.scoresheets.filter(subject=battle.uuid).delete()
    battle.delete()


@action
def report_battle(write: Write, *, battle: Battle, report: reports.Report, seen: int) -> None:
    require_under_way(write, battle, seen)
    battle.has_begun, battle.kept_log, battle.fought_at = True, battle.log, battle.fought_at or timezone.now()
    _enter_report(write, battle, report)


def _enter_report(
    write: Write, battle: Battle, report: reports.Report, replacing: Action | None = None
) -> None:
    settings, forces = battle.settings, battle.forces
    reports.check(report, forces, settings)
    battle.status, battle.ending, battle.winner = Battle.Status.OVER, report.ending, report.winner or ""
    battle.kept_report, battle.version = to_json(report), battle.version + 1
    battle.home_agrees, battle.away_agrees = map(write.coaches, battle.armies.values())
    battle.save()
    summary = f"{battle.told}, in {words.count(report.turns, 'turn')}."
    done = write.record(
        summary, *battle.armies.values(), subject=battle.uuid, verb=REPORT, replacing=replacing
    )
    for side, row in battle.armies.items():
        army = fold(BOOKS.read(row, before=done))
        fought = reports.fought(
            army, battle=battle.uuid, side=side, force=forces[side], report=report, settings=settings
        )
        # A correction may have taken money that the army had marched with.
        lacking = None if replacing else BOOKS.auditor.shortfall(army, fought)
        BOOKS.append(row, done, [lacking, fought] if lacking else [fought])
        bring_into_line(write, row)


def _latest(write: Write, battle: Battle, verb: str) -> Action:
    """The one that stands, or else the last that did."""
    return write.competition.actions.filter(subject=battle.uuid, verb=verb).latest("is_live", "id")


def _require_reported(write: Write, battle: Battle, seen: int) -> None:
    write.require_organiser()
    if not (battle.is_over or battle.is_withdrawn) or seen != battle.version:
        raise Refusal("This battle has changed since the page was loaded. Check it, and have another go.")


@action
def replace_report(write: Write, *, battle: Battle, report: reports.Report, seen: int) -> None:
    """One that was withdrawn goes back in where it was, between the armies of its day."""
    _require_reported(write, battle, seen)
    if battle.is_withdrawn:
        set_up = _latest(write, battle, accept_challenge.__name__)
        _march(battle, write.record_all([replacement(write, set_up, set_up.summary)])[0])
    elif battle.report and _in_order(report) == _in_order(battle.report):
        raise Refusal("That is what the report says already.")
    _enter_report(write, battle, report, _latest(write, battle, REPORT))


def _in_order(report: reports.Report) -> reports.Report:
    accounts = {
        side: replace(each, fallen=tuple(sorted(each.fallen))) for side, each in report.accounts.items()
    }
    return replace(report, accounts=accounts)


@action
def withdraw_report(write: Write, *, battle: Battle, seen: int) -> None:
    """Both armies go on as if it had not been fought, until it is reported again."""
    _require_reported(write, battle, seen)
    if battle.is_withdrawn:
        raise Refusal("This report is withdrawn already.")
    gone = [_latest(write, battle, verb) for verb in (accept_challenge.__name__, REPORT)]
    summary = f"Withdrew the report that {battle.told}."
    write.record(summary, *battle.armies.values(), subject=battle.uuid, voiding=gone)
    battle.status, battle.is_dismissed, battle.version = Battle.Status.WITHDRAWN, False, battle.version + 1
    battle.save()
    for army in battle.armies.values():
        bring_into_line(write, army)


@action
def confirm_report(write: Write, *, battle: Battle, seen: int) -> None:
    require_recorder(write, battle)
    if not battle.is_over or seen != battle.version:
        raise Refusal("The report has changed since the page was loaded. Check it again.")
    for side, army in battle.armies.items():
        if write.coaches(army) and not battle.agrees(army):
            setattr(battle, f"{side}_agrees", True)
            battle.save()
            open_appeals(write.competition).filter(
                action__subject=battle.uuid, action__verb=REPORT, entrant=army
            ).delete()
            write.record(f"{army} confirmed the report of {battle}.", acting_for=army, subject=battle.uuid)


def correction_of(battle: Battle, make: Callable[[Write], object], *, verb: str = "Corrected") -> Change:
    return Change(
        title=f"{verb} the report of {battle}",
        entrants=list(battle.armies.values()),
        make=make,
        subject=battle.uuid,
        plain_rows=[address(Battle, battle.pk)],
    )


@action
def reopen_report(write: Write, *, battle: Battle) -> None:
    """Both armies go back to the end of the battle, and the report is kept as a draft."""
    require_recorder(write, battle)
    if not battle.is_over:
        raise Refusal("This battle has no report to reopen.")
    if write.competition.corrections.filter(subject=battle.uuid).exists():
        write.require(write.is_organiser, "An organiser has corrected this report, so ask them to change it.")
    steps = []
    for army in battle.armies.values():
        if not is_latest(battle, army):
            raise Refusal(f"{army} have set up a battle since, so this needs a correction by an organiser.")
        if theirs := list(steps_since_battle(army)):
            write.require(
                may_take_steps(write, army) and not why_not_take_back(write, theirs),
                f"{army} have begun their aftermath, so it takes an organiser to reopen this.",
            )
        steps += theirs
    reported = write.competition.actions.filter(subject=battle.uuid, verb=REPORT, is_live=True)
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
        bring_into_line(write, army)


@action
@even_after_the_end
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
