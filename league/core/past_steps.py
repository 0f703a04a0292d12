"""Changing or withdrawing one past step, in any game, and asking an organiser to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from league.core.corrections import Change
from league.core.games import Revision
from league.core.mending import bring_into_line, replacement
from league.core.models import Action, Appeal, Competition, Entrant
from league.core.text import clean_note
from league.core.write import Caller, Write, action
from rules.audit import WrittenOff, linked
from rules.refusal import Refusal

# The verb of an organiser's ruling that a report stands.
UPHELD = "uphold_report"


def is_a_step(competition: Competition, done: Action) -> bool:
    return done.is_live and (done.is_step or done.verb in competition.plays.adjustments)


def may_be_appealed(competition: Competition, done: Action) -> bool:
    return is_a_step(competition, done) or (done.is_live and done.verb in competition.plays.reports)


def why_not_take_back(caller: Caller, steps: Iterable[Action]) -> str:
    if not caller.is_organiser and any(step.correction_id for step in steps):
        return "An organiser has corrected that step, so only an organiser can change it."
    return ""


def correctable(caller: Caller, actions: Iterable[Action]) -> set[int]:
    """Those that this person can correct, or ask to have corrected."""
    ids = {each.pk for each in actions if may_be_appealed(caller.competition, each)}
    if caller.competition.has_ended or not caller.is_member or not ids:
        return set()
    if caller.is_organiser:
        return ids
    return set(Action.objects.filter(pk__in=ids, entrants__coach=caller.user).values_list("pk", flat=True))


@dataclass(frozen=True)
class PastStep:
    """`actions` are all that stand or fall with it. `before` is the fold of the book up to the first."""

    entrant: Entrant
    actions: list[Action]
    before: Any
    entries: list[Any]

    @property
    def revision(self) -> Revision | None:
        return self.entrant.competition.plays.revision(self.entrant, self.before, self.entries)


def past_step(competition: Competition, step: Action) -> PastStep:
    books = competition.plays.books
    if books is None or not is_a_step(competition, step):
        raise Refusal("That step no longer stands.")
    entrant = competition.entrants.filter(entries__action=step)[0]
    book, before = books.steps(entrant), books.auditor.empty()
    together = linked(book, next(each for each in book if each.id == step.pk), books.auditor)
    for earlier in book[: book.index(together[0])]:
        for entry in earlier.entries:
            books.auditor.apply(before, entry)
    entries = [entry for each in together for entry in each.entries]
    for entry in entries:
        if isinstance(entry, WrittenOff):
            books.auditor.apply(before, entry)
    actions = Action.objects.filter(pk__in=[each.id for each in together]).order_by("place")
    return PastStep(entrant, list(actions), before, entries)


def changing(competition: Competition, step: Action, values: Mapping[str, Any] | None) -> Change:
    """With no values, the step is withdrawn."""
    past = past_step(competition, step)
    entrant = past.entrant
    return Change(
        title=f"{'Withdrew' if values is None else 'Corrected'} a step of {entrant}",
        entrants=[entrant],
        make=partial(withdraw_step, step=step)
        if values is None
        else partial(change_step, step=step, values=values),
        subject=step.subject,
        step=" ".join(each.summary for each in past.actions),
    )


@action
def withdraw_step(write: Write, *, step: Action) -> None:
    write.require_organiser()
    past = past_step(write.competition, step)
    summary = f"Withdrew a step of {past.entrant}: {' '.join(each.summary for each in past.actions)}"
    write.record(summary, past.entrant, subject=step.subject, voiding=past.actions)
    bring_into_line(write, past.entrant)


@action
def change_step(write: Write, *, step: Action, values: Mapping[str, Any]) -> None:
    """`values` answer the fields of the step's revision."""
    write.require_organiser()
    past, books = past_step(write.competition, step), write.competition.plays.books
    if books is None or (revision := past.revision) is None:
        raise Refusal("That step can be withdrawn, but has nothing to change.")
    entries, told = revision.entries(values), []
    if list(entries) == past.entries[-len(entries) :]:
        raise Refusal("That is what the step says already.")
    for entry in entries:
        books.auditor.apply(past.before, entry)
        told.append(books.auditor.tell(entry, past.before))
    (done,) = write.record_all(
        [replacement(write, past.actions[0], " ".join(told), voiding=past.actions[1:])]
    )
    books.append(
        past.entrant, done, [*(each for each in past.entries if isinstance(each, WrittenOff)), *entries]
    )
    bring_into_line(write, past.entrant)


def open_appeals(competition: Competition | int) -> QuerySet[Appeal]:
    return Appeal.objects.filter(competition=competition, action__is_live=True).select_related(
        "action", "entrant"
    )


@action
def ask_for_correction(write: Write, *, entrant: Entrant, step: Action, reason: str) -> None:
    write.require_coach(entrant)
    if not may_be_appealed(write.competition, step) or not step.entrants.filter(pk=entrant.pk).exists():
        raise Refusal(f"That no longer stands, or does not concern {entrant}.")
    why = clean_note(reason, "The reason")
    write.competition.appeals.update_or_create(action=step, entrant=entrant, defaults={"reason": why})
    write.record(
        f"{entrant} asked for a correction: “{why}” It is about this: {step.summary}",
        acting_for=entrant,
        subject=_reported(write.competition, step),
    )


def _reported(competition: Competition, done: Action) -> UUID | None:
    """If it is a report, its match, whose own history tells of a dispute."""
    return done.subject if done.verb in competition.plays.reports else None


@action
def let_stand(write: Write, *, appeal: Appeal) -> None:
    """An organiser's answer, or the coach thinking better of it."""
    write.require_coach(appeal.entrant)
    said = (
        "Ruled that this stands" if write.is_organiser else f"{appeal.entrant} no longer ask to correct this"
    )
    subject = _reported(write.competition, appeal.action)
    verb = UPHELD if subject and write.is_organiser else write.verb
    write.record(f"{said}: {appeal.action.summary}", appeal.entrant, subject=subject, verb=verb)
    appeal.delete()
