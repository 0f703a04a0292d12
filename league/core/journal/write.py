"""Who is asking, and what an action is given to check their permission and record what they did."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom
from typing import NamedTuple, TypedDict, Unpack
from uuid import UUID

from django.db import models

from league.core.models import Action, Competition, Correction, Entrant, Membership, User
from rules import words
from rules.refusal import Refusal

MOST_TOLD = 10


class NotAllowed(Refusal):
    """A refusal because of who is asking."""


class OutOfDate(Refusal):
    """It would replace or remove something that this person has not seen."""


@dataclass
class Caller:
    """Someone in a competition. No user is a visitor, or else the site itself: a command or the clock."""

    user: User | None
    competition: Competition
    request_key: str = ""
    rng: Random = field(default_factory=SystemRandom)
    is_site: bool = False
    # Tells one signed-in browser from another, even of the same person.
    phone: str = field(default="", kw_only=True)
    # The competition's version when the page that sent this was drawn, if a page did.
    page_version: int | None = field(default=None, kw_only=True)

    @cached_property
    def membership(self) -> Membership | None:
        return self.competition.memberships.filter(user=self.user).first() if self.user else None

    @property
    def is_organiser(self) -> bool:
        if self.is_site or (self.user and self.user.is_superuser):
            return True
        return bool(self.membership and self.membership.is_organiser)

    @property
    def is_member(self) -> bool:
        return self.is_organiser or self.membership is not None

    @property
    def may_read(self) -> bool:
        return self.competition.is_public or self.is_member

    def already_done(self) -> list[Action]:
        """What this request recorded the first time, if it is a repeat."""
        if not self.request_key:
            return []
        # Without the subquery, SQLite passes over the key's index and reads the whole history.
        with_the_key = Action.objects.filter(request_key=self.request_key).values("pk")
        return list(self.competition.actions.filter(actor=self.user, pk__in=with_the_key))

    def coaches(self, entrant: Entrant | None) -> bool:
        return bool(self.user and entrant and entrant.coach_id == self.user.pk)

    def may_act_for(self, entrant: Entrant) -> bool:
        return self.coaches(entrant) or self.is_organiser

    def may_stand_in_for(self, entrant: Entrant, *, opponent: Entrant | None) -> bool:
        """Whether this is the coach across the table, and one phone may do for both."""
        return (entrant.opponent_may_act or self.competition.opponents_may_act) and self.coaches(opponent)


class Particulars(TypedDict, total=False):
    """What an action can record besides its summary. A replacement takes the old one's place in the books."""

    acting_for: Entrant | None
    subject: UUID | None
    verb: str
    is_step: bool
    is_minor: bool
    replacing: Action | None
    voiding: Iterable[Action]
    place: int | None
    # The person whose name goes where the summary has PERSON.
    naming: str


class Draft(NamedTuple):
    action: Action
    entrants: set[int]
    voids: set[int]


class ChangedBook(NamedTuple):
    """`since` is the first place that has changed. `state` is what the book now folds to, if known."""

    entrant: Entrant
    since: int
    state: object


@dataclass
class Write(Caller):
    """A caller who holds the competition's lock."""

    verb: str = ""
    # The correction that this action is part of.
    correction: Correction | None = None
    is_permitted: bool = False
    despite_the_end: bool = False
    recorded: list[Action] = field(default_factory=list)
    # By entrant, the books that are ahead of their models.
    changed_books: dict[int, ChangedBook] = field(default_factory=dict)
    # How many actions came between the drawing of the page and this request.
    missed: int = 0

    def require(self, allowed: bool, otherwise: str) -> None:
        if not allowed:
            raise NotAllowed(otherwise)
        if self.competition.has_ended and not self.despite_the_end:
            raise Refusal(f"This {self.competition.words.season} has ended. An organiser can reopen it.")
        self.is_permitted = True

    def require_organiser(self) -> None:
        self.require(self.is_organiser, "Only an organiser can do that.")

    def require_coach(self, entrant: Entrant) -> None:
        self.require(
            self.may_act_for(entrant),
            f"Only the {self.competition.words.coach} of {entrant}, or an organiser, can do that.",
        )

    def unseen(self) -> "models.QuerySet[Action]":
        """What has been done since the page that sent this request was drawn."""
        done, own = self.competition.actions, len(self.recorded)
        # By count and not by place, since a replacement takes an old place.
        return done.filter(pk__in=done.order_by("-id").values("id")[own : own + self.missed])

    def require_seen(self, about: models.Q) -> None:
        """For a button that replaces or removes things. `about` picks the actions that make those."""
        if self.missed and (told := [each.summary for each in self.unseen().filter(about).distinct()]):
            more = f" And {words.count(len(told) - MOST_TOLD, 'other change')}." if told[MOST_TOLD:] else ""
            raise OutOfDate(
                "Nothing was changed, because this happened while you had the page open: "
                f"{' '.join(told[:MOST_TOLD])}{more}"
            )

    def mark_changed(self, entrant: Entrant, *, since: int = 0, state: object = None) -> None:
        """Call this after voiding an action that has entries in the book. `Books` calls it on adding any."""
        if earlier := self.changed_books.get(entrant.pk):
            since, state = min(since, earlier.since), state if state is earlier.state else None
        self.changed_books[entrant.pk] = ChangedBook(entrant, since, state)

    def record(self, summary: str, *about: Entrant, **more: Unpack[Particulars]) -> Action:
        return self.record_all([self.draft(summary, *about, **more)])[0]

    def draft(self, summary: str, *about: Entrant, **more: Unpack[Particulars]) -> Draft:
        """It takes its place now, and must then be given to `record_all`."""
        if not self.is_permitted:
            raise RuntimeError(f"{self.verb} did not check who may do it.")
        acting_for, replacing = more.get("acting_for"), more.get("replacing")
        if more.get("is_step") and not replacing:
            self.require_step_as_shown([each for each in (*about, acting_for) if each])
        self.competition.version += 1
        done = Action(
            competition=self.competition,
            actor=self.user,
            on_behalf_of=None if self.coaches(acting_for) else acting_for,
            verb=more.get("verb") or self.verb,
            summary=summary,
            request_key=self.request_key,
            subject=more.get("subject"),
            place=replacing.place if replacing else more.get("place") or self.competition.version,
            correction=self.correction,
            is_step=more.get("is_step", False),
            is_minor=more.get("is_minor", False),
        )
        if name := more.get("naming"):
            done.name_person(name)
        voids = {each.pk for each in (*more.get("voiding", ()), replacing) if each}
        return Draft(done, {each.pk for each in (*about, acting_for) if each}, voids)

    def require_step_as_shown(self, entrants: Sequence[Entrant]) -> None:
        """A step is taken at the prices that its page showed, and on the book as that had it."""
        by_another = models.Q(entries__entrant__in=entrants) & ~models.Q(actor=self.user)
        self.require_seen(by_another | models.Q(verb__in=self.competition.plays.repricing))

    def record_all(self, drafts: Sequence[Draft]) -> list[Action]:
        """In a few queries however many there are, since a correction can make hundreds."""
        done = Action.objects.bulk_create(each.action for each in drafts)
        concerns, voids = Action.entrants.through, Action.voids.through
        concerns.objects.bulk_create(
            concerns(action_id=each.action.pk, entrant_id=id)
            for each in drafts
            for id in sorted(each.entrants)
        )
        if voided := {id for each in drafts for id in each.voids}:
            # What those had voided must not come back to life with them gone.
            earlier = list(
                voids.objects.filter(from_action__in=voided).values_list("from_action", "to_action")
            )
            voids.objects.bulk_create(
                voids(from_action_id=each.action.pk, to_action_id=id)
                for each in drafts
                for id in sorted(each.voids | {of for by, of in earlier if by in each.voids})
            )
            Action.objects.filter(pk__in=voided | {of for _, of in earlier}).update(is_live=False)
        self.recorded += done
        return done
