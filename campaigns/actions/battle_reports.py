"""Reporting a battle, and confirming, changing or taking back the report."""

from collections.abc import Callable

from django.db.models import Q
from django.utils import timezone

from campaigns.actions.battles import march
from campaigns.actions.permissions import (
    is_latest,
    may_take_steps,
    require_recorder,
    require_under_way,
    steps_since_battle,
)
from campaigns.journal.book import BOOKS
from campaigns.models import Army, Battle
from campaigns.queries.battle_names import BattleNames
from campaigns.queries.disputes import REPORT
from league.core.corrections.appeals import open_appeals
from league.core.corrections.correcting import Change
from league.core.corrections.past_steps import why_not_take_back
from league.core.corrections.rows import address
from league.core.journal.action import action, even_after_the_end
from league.core.journal.restating import replacement
from league.core.journal.stored_json import from_json, to_json
from league.core.journal.write import OutOfDate, Write
from league.core.models import Action
from league.core.text import clean_note
from rules import words
from rules.grunt import report as reports
from rules.grunt.book import fold
from rules.grunt.facts import differences
from rules.grunt.kills import Kill, logged_kills
from rules.grunt.taps import Tap
from rules.refusal import Refusal


@action("report_battle")
def report_battle(write: Write, *, battle: Battle, report: reports.Report, seen: int) -> None:
    """One that agrees with a report that is saved already confirms it."""
    require_recorder(write, battle)
    if battle.is_over and (saved := battle.report):
        _require_agreement(battle, saved, report, seen)
        confirm_report(write, battle=battle, seen=battle.version)
        return
    require_under_way(write, battle, seen)
    # After a reopening it goes back where it was, ahead of the names given to units that it brought.
    reopened = _latest(write, battle, REPORT) if battle.kept_report else None
    battle.has_begun, battle.kept_log, battle.fought_at = True, battle.log, battle.fought_at or timezone.now()
    log = from_json(battle.kept_log, list[Tap])
    battle.kept_kills = to_json(logged_kills(battle.forces, battle.settings, log), list[Kill])
    _enter_report(write, battle, report, place=reopened.place if reopened else None)


def _require_agreement(battle: Battle, saved: reports.Report, report: reports.Report, seen: int) -> None:
    told = [f"This battle is reported already: {battle.told}."]
    if any(reports.mistakes(report, battle.forces, battle.settings)):
        told.append("Yours says otherwise.")
    else:
        told += [
            f"{label}: {theirs} in that report, and {yours} in yours."
            for label, theirs, yours in differences(saved, report, battle.forces)
        ]
    if told[1:]:
        refusal = Refusal if seen == battle.version else OutOfDate
        raise refusal(" ".join([*told, "Nothing was saved. If it is wrong, say so on the battle’s page."]))


def _enter_report(
    write: Write,
    battle: Battle,
    report: reports.Report,
    *,
    replacing: Action | None = None,
    place: int | None = None,
) -> None:
    settings, forces = battle.settings, battle.forces
    reports.check(report, forces, settings)
    battle.status, battle.ending, battle.winner = Battle.Status.OVER, report.ending, report.winner or ""
    battle.kept_report, battle.version = to_json(report), battle.version + 1
    battle.home_agrees, battle.away_agrees = (
        write.coaches(army) or not write.competition.is_listed for army in battle.armies.values()
    )
    battle.save()
    done = write.record(
        battle.summary,
        *battle.armies.values(),
        subject=battle.uuid,
        verb=REPORT,
        replacing=replacing,
        place=place,
    )
    for side, row in battle.armies.items():
        army = fold(BOOKS.read(row, before=done))
        fought = reports.fought(
            battle=battle.uuid, side=side, force=forces[side], report=report, settings=settings
        )
        # A correction may have taken money that the army had marched with.
        lacking = None if replacing else BOOKS.auditor.shortfall(army, fought)
        BOOKS.append(write, row, done, [lacking, fought] if lacking else [fought])


def _latest(write: Write, battle: Battle, verb: str) -> Action:
    """The one that stands, or else the last that did."""
    return write.competition.actions.filter(subject=battle.uuid, verb=verb).latest("is_live", "id")


def _require_reported(write: Write, battle: Battle, seen: int) -> None:
    write.require_organiser()
    if not (battle.is_over or battle.is_withdrawn) or seen != battle.version:
        raise OutOfDate("This battle has changed since the page was loaded. Check it, and have another go.")


@action("replace_report")
def replace_report(write: Write, *, battle: Battle, report: reports.Report, seen: int) -> None:
    """One that was withdrawn goes back in where it was, between the armies of its day."""
    _require_reported(write, battle, seen)
    if battle.is_withdrawn:
        set_up = _latest(write, battle, "accept_challenge")
        march(write, battle, write.record_all([replacement(write, set_up, battle.setting_up)])[0])
    elif battle.report and not differences(report, battle.report, battle.forces):
        raise Refusal("That is what the report says already.")
    _enter_report(write, battle, report, replacing=_latest(write, battle, REPORT))


@action("withdraw_report")
def withdraw_report(write: Write, *, battle: Battle, seen: int) -> None:
    """Both armies go on as if it had not been fought, until it is reported again."""
    _require_reported(write, battle, seen)
    if battle.is_withdrawn:
        raise Refusal("This report is withdrawn already.")
    gone = [_latest(write, battle, verb) for verb in ("accept_challenge", REPORT)]
    summary = f"Withdrew the report that {battle.told}."
    write.record(summary, *battle.armies.values(), subject=battle.uuid, voiding=gone)
    battle.status, battle.is_dismissed, battle.version = Battle.Status.WITHDRAWN, False, battle.version + 1
    battle.save()
    for army in battle.armies.values():
        write.mark_changed(army)


@action("confirm_report")
def confirm_report(write: Write, *, battle: Battle, seen: int) -> None:
    require_recorder(write, battle)
    if not battle.is_over or seen != battle.version:
        raise OutOfDate("The report has changed since the page was loaded. Check it again.")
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
        title=f"{verb} the report of {BattleNames(battle.competition)[battle.uuid]}",
        entrants=list(battle.armies.values()),
        make=make,
        subject=battle.uuid,
        plain_rows=[address(Battle, battle.pk)],
    )


@action("reopen_report")
def reopen_report(write: Write, *, battle: Battle) -> None:
    """Both armies go back to the end of the battle, and the report is kept as a draft."""
    require_recorder(write, battle)
    if not battle.is_over:
        raise Refusal("This battle has no report to reopen.")
    armies = list(battle.armies.values())
    write.require_seen(Q(subject=battle.uuid, verb=REPORT) | Q(entrants__in=armies, is_step=True))
    if write.competition.corrections.filter(subject=battle.uuid).exists():
        write.require(write.is_organiser, "An organiser has corrected this report, so ask them to change it.")
    steps = []
    for army in armies:
        if not is_latest(battle, army):
            raise Refusal(f"{army} have set up a battle since, so this needs a correction by an organiser.")
        if theirs := list(steps_since_battle(army)):
            write.require(
                may_take_steps(write, army) and not why_not_take_back(write, theirs),
                f"{army} have begun their aftermath, so it takes an organiser to reopen this.",
            )
        steps += theirs
    reported = _latest(write, battle, REPORT)
    summary = f"Reopened the report that {battle.told}." + (
        f" That took back {words.count(len(steps), 'step')}." if steps else ""
    )
    write.record(summary, *battle.armies.values(), subject=battle.uuid, voiding=[reported, *steps])
    battle.status, battle.ending, battle.winner, battle.version = (
        Battle.Status.SET_UP,
        "",
        "",
        battle.version + 1,
    )
    battle.save()
    for army in battle.armies.values():
        write.mark_changed(army, since=reported.place)


@action("write_note")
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
