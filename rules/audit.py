"""Holding each step of a book against what came before it, once something earlier has changed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, TypeVar, cast
from uuid import UUID

from rules.journal import Entry
from rules.refusal import Refusal

E = TypeVar("E", bound=Entry)
S = TypeVar("S")

SAVED_EVERY = 25


@dataclass(frozen=True, kw_only=True)
class WrittenOff(Entry):
    """What a kept step lacked: money, or a member's XP or victory points. It comes first in that step."""

    kind = "written-off"

    amount: int
    member: UUID | None = None


class Conflict(Exception):
    """Why an entry can no longer stand."""


class Auditor(ABC, Generic[E, S]):
    """What the audit needs of a game, whose books hold entries `E` and fold to `S`."""

    @abstractmethod
    def empty(self) -> S: ...

    @abstractmethod
    def apply(self, state: S, entry: E) -> None: ...

    @abstractmethod
    def restate(self, state: S, entry: E) -> E:
        """The entry with any amounts that follow from earlier ones. Raises Conflict if it cannot stand."""

    @abstractmethod
    def shortfall(self, state: S, entry: E) -> WrittenOff | None: ...

    @abstractmethod
    def is_fixed(self, entry: E) -> bool:
        """Whether it belongs to a match, which stays as it was played."""

    @abstractmethod
    def tell(self, entry: E, state: S) -> str:
        """`state` is as the entry left it."""

    @abstractmethod
    def tell_shortfall(self, lacking: WrittenOff, state: S) -> str: ...

    @abstractmethod
    def copy(self, state: S) -> S:
        """One that entries can be applied to, leaving this as it is."""

    def link(self, entry: E) -> Hashable:
        """Steps with the same link stand or fall together. Most entries have none."""
        return None

    def used_up(self, book: Sequence["Step[E]"]) -> set[int]:
        """The steps that bought what a later match has used. Like that match, they cannot be reversed."""
        return set()


@dataclass(frozen=True)
class Step(Generic[E]):
    """One action's entries in one book. Its place outlasts its being replaced, and its id does not."""

    id: int
    place: int
    entries: tuple[E, ...]


@dataclass(frozen=True, kw_only=True)
class Finding(Generic[E]):
    """A step that does not stand as it is. Unless it is reversed, `entries` take its place.

    `short` is what it lacks, if that is more than was written off before.
    """

    step: Step[E]
    fate: Literal["restated", "kept", "reversed"]
    why: str = ""
    entries: tuple[E, ...] = ()
    told: str = ""
    short: str = ""
    written_off: str = ""
    is_a_choice: bool = False


def audit(
    book: Sequence[Step[E]], auditor: Auditor[E, S], *, keeps: Callable[[int], bool], since: int = 0
) -> tuple[S, list[Finding[E]]]:
    """The fold of the book once it is put right, and a finding for each step that had to change.

    `keeps` says, by its place, whether a step that lacks money or points stays anyway.
    The steps before the place `since` are known to stand.
    """
    reversals: dict[int, Finding[E]] = {}
    found: dict[int, Finding[E]] = {}
    state, at, linkable = auditor.empty(), 0, list[Step[E]]()
    # Where a reversal can go back to, without folding the whole book again.
    saved = {0: auditor.empty()}
    used = auditor.used_up(book)
    while at < len(book):
        step = book[at]
        if step.place < since and step.id not in reversals:
            for entry in step.entries:
                auditor.apply(state, entry)
            at += 1
            continue
        if found and at % SAVED_EVERY == 0:
            saved[at] = auditor.copy(state)
        finding = (
            None
            if step.id in reversals
            else _check_step(step, state, auditor, keeps, is_used=step.id in used)
        )
        at += 1
        if finding and finding.fate == "reversed":
            linkable = linkable or [each for each in book if _has_a_link(each, auditor)]
            together = linked(linkable, step, auditor)
            for other in together:
                reversals[other.id] = Finding(step=other, fate="reversed", why="it is part of the same rank")
            reversals[step.id] = finding
            if together != [step] or len(step.entries) > 1:
                # Part of it may be in the fold already.
                first = next(n for n, each in enumerate(book) if each is together[0])
                saved = {n: each for n, each in saved.items() if n <= first}
                at = max(saved)
                state = auditor.copy(saved[at])
                for later in book[at:]:
                    found.pop(later.id, None)
            found |= reversals
        elif finding:
            found[step.id] = finding
    return state, [found[step.id] for step in book if step.id in found]


def linked(book: Sequence[Step[E]], step: Step[E], auditor: Auditor[E, S]) -> list[Step[E]]:
    """In order, with the step itself."""
    links = {auditor.link(entry) for entry in step.entries} - {None}
    if not links:
        return [step]
    return [other for other in book if not links.isdisjoint(map(auditor.link, other.entries))]


def _has_a_link(step: Step[E], auditor: Auditor[E, S]) -> bool:
    return any(auditor.link(entry) is not None for entry in step.entries)


def _check_step(
    step: Step[E], state: S, auditor: Auditor[E, S], keeps: Callable[[int], bool], *, is_used: bool
) -> Finding[E] | None:
    entries: list[E] = []
    short = written_off = ""
    is_a_choice = False
    for entry in step.entries:
        if isinstance(entry, WrittenOff):
            continue
        try:
            entry = auditor.restate(state, entry)
        except Conflict as conflict:
            if auditor.is_fixed(entry):
                raise Refusal(f"That cannot be done, since {conflict}.") from conflict
            return Finding(step=step, fate="reversed", why=str(conflict))
        if lacking := auditor.shortfall(state, entry):
            written_off = auditor.tell_shortfall(lacking, state)
            forgiven = {each.member: each.amount for each in step.entries if isinstance(each, WrittenOff)}
            if lacking.amount > forgiven.get(lacking.member, 0):
                short, is_a_choice = written_off, not (is_used or auditor.is_fixed(entry))
            if is_a_choice and not keeps(step.place):
                return Finding(step=step, fate="reversed", short=short, is_a_choice=True)
            entries.append(cast(E, lacking))
            auditor.apply(state, entries[-1])
        entries.append(entry)
        auditor.apply(state, entry)
    if tuple(entries) == step.entries:
        return None
    finding = Finding(
        step=step,
        fate="restated",
        entries=tuple(entries),
        told=" ".join(filter(None, (auditor.tell(entry, state) for entry in entries))),
        written_off=written_off,
    )
    return replace(finding, fate="kept", short=short, is_a_choice=is_a_choice) if short else finding
