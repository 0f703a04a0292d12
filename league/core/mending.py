"""Bringing an entrant's models into line with its book, after anything but a new entry at its end."""

from collections.abc import Iterable, Sequence
from typing import Any

from league.core.books import Books
from league.core.models import Action, Appeal, Entrant, Entry
from league.core.verify import void_actions
from league.core.write import Draft, Write
from rules.audit import Finding, audit
from rules.refusal import Refusal

WRITTEN_OFF = " Written off: "


def bring_into_line(write: Write, entrant: Entrant, *, since: int = 0) -> None:
    """Refuses, and so rolls the action back, if it has taken away what a later step rests on.

    `since` is the first place that has changed.
    """
    books = write.competition.plays.books
    # A correction settles all that itself, once its whole change is made.
    if books is None or write.correction:
        return
    state, findings = audit(books.steps(entrant), books.auditor, keeps=lambda place: False, since=since)
    for finding in findings:
        if finding.fate != "restated":
            why = (
                f"{entrant} would be {finding.short} short" if finding.short else f"without it {finding.why}"
            )
            later = Action.objects.get(pk=finding.step.id)
            raise Refusal(f"Something later rests on that, and {why}. Undo this first: {later.summary}")
    mend(write, entrant, books, findings)
    write.competition.plays.keep(write, entrant, state)


def mend(write: Write, entrant: Entrant, books: Books[Any, Any], findings: Sequence[Finding[Any]]) -> None:
    if not findings:
        return
    olds = Action.objects.prefetch_related("entrants").in_bulk([each.step.id for each in findings])
    drafts = [_mended(write, entrant, each, olds[each.step.id]) for each in findings]
    standing = [
        (finding, new)
        for finding, new in zip(findings, write.record_all(drafts), strict=True)
        if finding.fate != "reversed"
    ]
    replaced = {finding.step.id: new for finding, new in standing}
    entries = [row for finding, new in standing for row in books.rows(entrant, new, finding.entries)]
    # A battle is in both armies' books.
    for row in Entry.objects.filter(action__in=replaced).exclude(entrant=entrant).order_by("id"):
        row.pk, row.action = None, replaced[row.action_id]
        entries.append(row)
    Entry.objects.bulk_create(entries)
    for appeal in Appeal.objects.filter(action__in=replaced):
        appeal.action = replaced[appeal.action_id]
        appeal.save(update_fields=["action"])


def _mended(write: Write, entrant: Entrant, finding: Finding[Any], old: Action) -> Draft:
    if finding.fate != "reversed":
        return replacement(write, old, as_it_now_reads(finding, old))
    summary = f"Reversed a step of {entrant}: {old.summary}"
    return write.draft(summary, entrant, subject=old.subject, voiding=[old])


def as_it_now_reads(finding: Finding[Any], old: Action) -> str:
    told = finding.told or old.summary.partition(WRITTEN_OFF)[0]
    return f"{told}{WRITTEN_OFF}{finding.written_off}." if finding.written_off else told


def replacement(write: Write, old: Action, summary: str, *, voiding: Iterable[Action] = ()) -> Draft:
    return write.draft(
        summary,
        *old.entrants.all(),
        subject=old.subject,
        verb=old.verb,
        is_step=old.is_step,
        replacing=old,
        voiding=voiding,
    )


def take_back(write: Write, actions: Iterable[Action], summary: str) -> None:
    """Unlike any other voiding, this brings back to life what those actions had voided."""
    write.record(summary, is_minor=True).voids.add(*actions)
    every, void = write.competition.actions, void_actions(write.competition)
    marked = set(every.filter(is_live=False).values_list("id", flat=True))
    every.filter(pk__in=marked - void).update(is_live=True)
    every.filter(pk__in=void - marked).update(is_live=False)


def open_book(write: Write, entrant: Entrant, books: Books[Any, Any], opening: Any) -> None:
    """Apart from the founding, which still stands if an import opens the book afresh."""
    books.append(entrant, write.record(f"Opened the book of {entrant}.", entrant, is_minor=True), [opening])
    bring_into_line(write, entrant)
