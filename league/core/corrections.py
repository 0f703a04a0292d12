"""Changing the past: the change itself, what becomes of later steps, and undoing all of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Max

from league.core import rows
from league.core.mending import WRITTEN_OFF, as_it_now_reads, mend, take_back
from league.core.models import Action, Correction, Entrant
from league.core.previews import KnockOn, Preview, changes_between, require_agreed
from league.core.text import clean_note
from league.core.write import Write, action
from rules.audit import audit
from rules.refusal import Refusal

# As a place in `keep`, it answers for every step that has no answer of its own.
THE_REST = 0
# Each label costs another fold of the book.
MOST_LABELLED = 4


@dataclass(frozen=True, kw_only=True)
class Change:
    """`make` calls the actions that make it. They touch only these entrants' books, and these plain rows."""

    title: str
    entrants: Sequence[Entrant]
    make: Callable[[Write], object]
    subject: UUID | None = None
    plain_rows: Sequence[rows.Address] = field(default_factory=list)
    undoes: Correction | None = None
    # For a change to one step, how that reads now.
    step: str = ""


@action
def correct(write: Write, *, change: Change, reason: str, keep: Mapping[int, bool], previewed: str) -> None:
    """Raises Unseen, with the preview, unless `previewed` is its digest and `keep` answers all its choices.

    `keep` says by place whether a step that is short of cash or XP stays, with that written off.
    """
    write.require_organiser()
    competition, game, entrants = write.competition, write.competition.plays, change.entrants
    latest = competition.actions.filter(entrants__in=entrants).aggregate(Max("id"))
    figures, before = (
        game.figures(competition, entrants, change.subject),
        list(map(rows.snapshot, change.plain_rows)),
    )
    correction = write.correction = Correction.objects.create(
        competition=competition, subject=change.subject, title=change.title, undoes=change.undoes
    )
    void = list(
        competition.actions.filter(entrants__in=entrants, is_step=True, is_live=False).values_list(
            "pk", flat=True
        )
    )
    change.make(write)
    the_step = [("The step", "It reads", change.step, _as_changed(write.recorded[0]))] if change.step else []
    knock_ons = [each for entrant in entrants for each in _mend(write, entrant, keep)]
    write.correction, made = None, len(write.recorded)
    notes = list(game.corrected(write, entrants))
    back = competition.actions.filter(pk__in=void, is_live=True).order_by("place")
    preview = Preview(
        the_step + changes_between(figures, game.figures(competition, entrants, change.subject)),
        knock_ons,
        notes=[
            *(f"Stands again: {each}" for each in back),
            *(each.summary for each in write.recorded[made:]),
            *notes,
        ],
        basis=latest,
    )
    require_agreed(preview, previewed)

    correction.reason = clean_note(reason, "The reason")
    correction.changes, correction.knock_ons = preview.changes, list(map(asdict, knock_ons))
    correction.rows = [
        {"where": where, "before": was, "after": rows.snapshot(where)}
        for where, was in zip(change.plain_rows, before, strict=True)
    ]
    correction.save()
    write.correction = correction
    write.record(f"{change.title}: “{correction.reason}”", *entrants, subject=change.subject)


def _as_changed(done: Action) -> str:
    return done.summary if done.entries.exists() else "withdrawn"


def _mend(write: Write, entrant: Entrant, keep: Mapping[int, bool]) -> list[KnockOn]:
    game = write.competition.plays
    if (books := game.books) is None:
        return []
    book = books.steps(entrant)

    def audited(answers: Mapping[int, bool]) -> tuple[Any, list[Any]]:
        return audit(
            book, books.auditor, keeps=lambda place: answers.get(place, answers.get(THE_REST, False))
        )

    (state, findings), knock_ons = audited(keep), []
    steps = Action.objects.in_bulk([each.step.id for each in findings])
    occasions = game.occasions(write.competition, {each.subject for each in steps.values() if each.subject})
    labelled = [each for each in findings if each.is_a_choice][:MOST_LABELLED]
    for finding in findings:
        place, step, labels = finding.step.place, steps[finding.step.id], {}
        if finding in labelled:
            is_kept = finding.fate == "kept"
            otherwise = audited({**keep, place: not is_kept})[0]
            labels = {
                kept: game.headline(entrant, state if kept == is_kept else otherwise)
                for kept in (False, True)
            }
        knock_ons.append(
            KnockOn(
                place=place,
                whose=f"{entrant} ({occasions[step.subject]})" if step.subject in occasions else entrant.name,
                # What a choice now lacks includes whatever was written off before.
                step=step.summary.partition(WRITTEN_OFF)[0] if finding.is_a_choice else step.summary,
                fate=finding.fate,
                why=finding.why,
                now=as_it_now_reads(finding, step) if finding.fate == "restated" else "",
                short=finding.short,
                is_a_choice=finding.is_a_choice,
                is_decided=not finding.is_a_choice or place in keep or THE_REST in keep,
                if_reversed=labels.get(False, ""),
                if_kept=labels.get(True, ""),
            )
        )
    mend(write, entrant, books, findings)
    game.keep(write, entrant, state)
    return knock_ons


def undoing(correction: Correction) -> Change:
    """An undoing is a correction too, so it is previewed, and can be undone."""
    title = correction.undoes.title if correction.undoes else f"Undid a correction ({correction.title})"
    return Change(
        title=title,
        entrants=list(Entrant.objects.filter(actions__correction=correction).distinct()),
        make=partial(undo_correction, correction=correction),
        subject=correction.subject,
        plain_rows=[tuple(row["where"]) for row in correction.rows],
        undoes=correction,
    )


def why_not_undo(correction: Correction) -> str:
    first, *_, last = correction.actions.all()
    if not last.is_live:
        return "This correction has been undone."
    if not first.is_live:
        return (
            "What it corrected has been changed again since. Undo the later correction first, "
            "from the history."
        )
    return ""


@action
def undo_correction(write: Write, *, correction: Correction) -> None:
    write.require_organiser()
    if reason := why_not_undo(correction):
        raise Refusal(reason)
    for row in correction.rows:
        rows.put_back(row["where"], before=row["before"], after=row["after"])
    take_back(write, correction.actions.all(), "Took back all that the correction did.")
